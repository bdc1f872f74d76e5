// Keeps a test's attached files readable after Playwright has deleted them. The worker does that without waiting
// for any reporter: under `preserveOutput` when the test ends, and when a test with the same output folder begins.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { FullConfig, TestCase, TestResult } from '@playwright/test/reporter';
import { isInside, linkOrCopy } from '../shared/files.js';
import { type Attachment, outputDirOf } from '../shared/results.js';
import { findOriginalVideo } from './videos.js';

export interface RescueSettings {
  config: Pick<FullConfig, 'preserveOutput'>;
  /** Nothing is deleted under `merge-reports`. */
  merging: boolean;
  wants(attachment: Attachment): boolean;
}

/** Holds files by hard links in the project's `outputDir`, where the next run clears what a killed one left. */
export class Rescue {
  readonly #settings: RescueSettings;
  readonly #links = new Map<Attachment, string>();
  readonly #lookedAt = new WeakMap<TestResult, number>();
  /** By `outputDir`. */
  readonly #folders = new Map<string, string>();
  #linkCount = 0;

  constructor(settings: RescueSettings) {
    this.#settings = settings;
  }

  /** Call it in `onStepEnd`, since by `onTestEnd` the files may be gone. Never throws. */
  stepEnded(test: TestCase, result: TestResult): void {
    const { attachments } = result;
    const lookedAt = this.#lookedAt.get(result) ?? 0;
    if (attachments.length === lookedAt) return;
    this.#lookedAt.set(result, attachments.length);
    for (const attachment of attachments.slice(lookedAt)) this.#hold(attachment, test, () => attachment.path);
  }

  /** Call it first in `onTestEnd`. A file may have been written or replaced since it was attached. Never throws. */
  testEnded(test: TestCase, result: TestResult): void {
    for (const attachment of result.attachments) {
      this.#hold(attachment, test, () => attachment.path);
      if (!this.#links.has(attachment)) this.#hold(attachment, test, () => findOriginalVideo(attachment, test, result));
    }
  }

  /** Where an attachment's file can be read until `release`. A held file has no extension. */
  pathOf(attachment: Attachment): string | undefined {
    return this.#links.get(attachment) ?? attachment.path;
  }

  /** A held file is never written again, so it can be linked to. Another may be: a baseline is updated in place. */
  holds(attachment: Attachment): boolean {
    return this.#links.has(attachment);
  }

  /** Whether `preserveOutput` leaves the file at `attachment.path` in place. */
  staysInPlace(attachment: Attachment, test: TestCase, { status }: TestResult): boolean {
    const { preserveOutput } = this.#settings.config;
    if (preserveOutput === 'always' || !this.#outputDirHolding(attachment, test)) return true;
    return preserveOutput === 'failures-only' && status !== 'skipped' && status !== test.expectedStatus;
  }

  /** Lets go of an attempt's files. Never throws. */
  release({ attachments }: TestResult): void {
    for (const attachment of attachments) this.#drop(attachment);
  }

  /** Lets go of everything, at the end of the run. Never throws. */
  close(): void {
    for (const folder of this.#folders.values()) remove(folder);
    this.#folders.clear();
    this.#links.clear();
  }

  #outputDirHolding({ path }: Attachment, test: TestCase): string | undefined {
    const outputDir = path && !this.#settings.merging ? outputDirOf(test) : undefined;
    return path && outputDir && isInside(outputDir, path) ? outputDir : undefined;
  }

  #hold(attachment: Attachment, test: TestCase, findSource: () => string | undefined): void {
    try {
      const outputDir = this.#settings.wants(attachment) && this.#outputDirHolding(attachment, test);
      const source = outputDir && findSource();
      if (!source) return;
      const folder = this.#folders.get(outputDir) ?? mkdtempSync(join(outputDir, '.stepglass-held-'));
      this.#folders.set(outputDir, folder);
      const link = join(folder, String(++this.#linkCount));
      linkOrCopy(realpathSync.native(source), link);
      this.#drop(attachment);
      this.#links.set(attachment, link);
    } catch {
      // Whoever reads the attachment then tries its own path, and reports that.
    }
  }

  #drop(attachment: Attachment): void {
    const link = this.#links.get(attachment);
    this.#links.delete(attachment);
    if (link) remove(link);
  }
}

function remove(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true });
  } catch {
    // Playwright's next run clears it.
  }
}
