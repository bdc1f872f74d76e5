// Puts attachments into the output folder, also those that `preserveOutput` is about to delete.
// The worker does that as soon as it has reported a test's end, without waiting for the reporter.
import { constants, copyFileSync, mkdirSync, readFileSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { TestCase, TestResult } from '@playwright/test/reporter';
import { isInside, linkOrCopy, writeAtomically } from '../../shared/files.js';
import { type Attachment, outputDirOf } from '../../shared/results.js';
import { ATTACHMENTS_DIR } from './output.js';

const READ_BY_THE_CORE = /^(_?error-context|_prompt|kronikol-bypass)[-\d]*$/i;

/** Playwright never writes a test's own files again, so they can be linked. A baseline is updated in place. */
function isOwnFile(test: TestCase, path: string): boolean {
  const outputDir = outputDirOf(test);
  return outputDir !== undefined && isInside(outputDir, path);
}

export class Attachments {
  readonly #dir: string;
  readonly #links = new Map<Attachment, string>();
  readonly #texts = new WeakMap<Attachment, string>();
  readonly #lookedAt = new WeakMap<TestResult, number>();
  #linkCount = 0;

  constructor(outputDir: string) {
    this.#dir = outputDir;
  }

  /** Gets hold of the files that a test has attached since the last call. */
  hold(test: TestCase, result: TestResult): void {
    for (const attachment of result.attachments.slice(this.#lookedAt.get(result))) {
      try {
        // Text that has yet to be masked stays out of the folder.
        if (this.textOf(attachment) !== undefined || !attachment.path || !isOwnFile(test, attachment.path)) continue;
        const link = this.#place(`${ATTACHMENTS_DIR}/held-${++this.#linkCount}`);
        linkOrCopy(realpathSync.native(attachment.path), link);
        this.#links.set(attachment, link);
      } catch {
        // Saving it tries again, and reports it.
      }
    }
    this.#lookedAt.set(result, result.attachments.length);
  }

  /** The content of an attachment that the core reads. */
  textOf(attachment: Attachment): string | undefined {
    const { name, path, body } = attachment;
    if (!READ_BY_THE_CORE.test(name)) return undefined;
    const text = this.#texts.get(attachment) ?? (path ? readFileSync(path) : body)?.toString();
    if (text !== undefined) this.#texts.set(attachment, text);
    return text;
  }

  /** Under `path` it outlives Playwright's clean-ups, and moves with the folder to wherever Kronikol runs. */
  save(attachment: Attachment, path: string, text: string | undefined): void {
    const content = text ?? attachment.body;
    const link = this.#links.get(attachment);
    if (content !== undefined) writeAtomically(join(this.#dir, path), content);
    else if (link) renameSync(link, this.#place(path));
    else copyFileSync(attachment.path as string, this.#place(path), constants.COPYFILE_FICLONE);
  }

  /** Drops what was held and not saved. */
  release({ attachments }: TestResult): void {
    for (const attachment of attachments) {
      const link = this.#links.get(attachment);
      this.#links.delete(attachment);
      this.#texts.delete(attachment);
      if (link) rmSync(link, { force: true });
    }
  }

  #place(path: string): string {
    mkdirSync(join(this.#dir, ATTACHMENTS_DIR), { recursive: true });
    return join(this.#dir, path);
  }
}
