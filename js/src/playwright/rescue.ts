// Keeps a test's attached files readable after Playwright has deleted them. The worker does that without waiting
// for any reporter: under `preserveOutput` when the test ends, and when a test with the same output folder begins.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { FullConfig, TestCase, TestResult } from '@playwright/test/reporter';
import { clone, isInside, linkOrCopy } from '../shared/files.js';
import { type Attachment, outputDirOf } from '../shared/results.js';
import { sharesOutputFolder } from './output-folder.js';
import { findOriginalVideo } from './videos.js';

interface RescueSettings {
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
    for (const attachment of attachments.slice(lookedAt)) this.#holdAttached(attachment, test);
  }

  /** Call it first in `onTestEnd`. Never throws. */
  testEnded(test: TestCase, result: TestResult): void {
    for (const attachment of result.attachments) {
      if (!this.#wants(attachment, test)) continue;
      const holdOriginal = () =>
        this.#hold(attachment, test, () => findOriginalVideo(attachment, test, result), linkOrCopy);
      if (sharesOutputFolder(test)) {
        // By now the file may be the other test's.
        if (!holdOriginal() && !this.holds(attachment)) this.#holdAttached(attachment, test);
      } else {
        // The file may have been written or replaced since it was attached.
        this.#holdAttached(attachment, test);
        if (!this.holds(attachment)) holdOriginal();
      }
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

  /** Puts an attachment's file at `path`, as a link where that is safe. */
  copy(attachment: Attachment, path: string): void {
    const source = this.pathOf(attachment) as string;
    if (this.holds(attachment)) linkOrCopy(source, path);
    else clone(source, path);
  }

  /** False for a file that the user's `preserveOutput` asks to have deleted. */
  isPreserved(attachment: Attachment, test: TestCase, { status }: TestResult): boolean {
    const { preserveOutput } = this.#settings.config;
    if (preserveOutput === 'always' || !this.#isInOutputDir(attachment, test)) return true;
    return preserveOutput === 'failures-only' && status !== 'skipped' && status !== test.expectedStatus;
  }

  /** Whether the file at `attachment.path` will still be this one when the run is over. */
  staysInPlace(attachment: Attachment, test: TestCase, result: TestResult): boolean {
    if (!this.#isInOutputDir(attachment, test)) return true;
    return this.isPreserved(attachment, test, result) && !sharesOutputFolder(test);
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

  #isInOutputDir({ path }: Attachment, test: TestCase): boolean {
    if (!path || this.#settings.merging) return false;
    const outputDir = outputDirOf(test);
    return outputDir !== undefined && isInside(outputDir, path);
  }

  #wants(attachment: Attachment, test: TestCase): boolean {
    return this.#settings.wants(attachment) && this.#isInOutputDir(attachment, test);
  }

  #holdAttached(attachment: Attachment, test: TestCase): void {
    if (!this.#wants(attachment, test)) return;
    // A link would change when the other test writes over the file.
    this.#hold(attachment, test, () => attachment.path, sharesOutputFolder(test) ? clone : linkOrCopy);
  }

  #hold(attachment: Attachment, test: TestCase, findSource: () => string | undefined, put: typeof clone): boolean {
    try {
      const source = findSource();
      if (!source) return false;
      const outputDir = outputDirOf(test) as string;
      const folder = this.#folders.get(outputDir) ?? mkdtempSync(join(outputDir, '.stepglass-held-'));
      this.#folders.set(outputDir, folder);
      const link = join(folder, String(++this.#linkCount));
      put(realpathSync.native(source), link);
      this.#drop(attachment);
      this.#links.set(attachment, link);
      return true;
    } catch {
      // Whoever reads the attachment then tries its own path, and reports that.
      return false;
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
