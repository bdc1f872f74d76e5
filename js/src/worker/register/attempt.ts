// What one attempt at a test has to tell the reporters.
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, extname } from 'node:path';
import type { TestInfo } from '@playwright/test';
import { HIDDEN, type ImageRole, NOTES_ATTACHMENT, type Note, type Notes } from '../../playwright/comparison-notes.js';
import type { Attachment, AttemptListener } from '../../playwright/worker-messages.js';
import type { Assertion, Observation } from './assertion.js';

const overwritable: readonly ImageRole[] = ['actual', 'previous', 'diff'];

export class Attempt implements AttemptListener {
  /** In the order in which the assertions began. One that has not ended counts as aborted. */
  readonly #untold: Observation[] = [];
  readonly #hidden: Attachment[] = [];
  #incomplete = false;
  #told = false;

  constructor(readonly testInfo: TestInfo) {}

  add(assertion: Assertion): void {
    const { observation } = assertion;
    this.#saveFromOverwriting(observation.name);
    this.#untold.push(observation);
    assertion.onDrift = (expected, actual) => {
      this.#hide(observation, 'expected', expected, observation.baseline);
      this.#hide(observation, 'actual', actual);
    };
  }

  addUncompared(baseline: string): void {
    this.#untold.push({ baseline, name: basename(baseline), result: 'aborted', images: {} });
  }

  markIncomplete(): void {
    this.#incomplete = true;
    this.#told = false;
  }

  hooksEnded(annotations: { type: string; description: string }[]): void {
    const description = this.#takeNotes();
    if (description) annotations.push({ type: HIDDEN, description });
  }

  ended(): Attachment[] {
    const neverRan = this.testInfo.status === 'skipped' && this.#untold.length === 0;
    const notes = neverRan ? undefined : this.#takeNotes();
    if (!notes) return this.#hidden;
    return [...this.#hidden, { name: NOTES_ATTACHMENT, contentType: 'application/json', body: Buffer.from(notes) }];
  }

  /** `a.png`, `a-1.png` and `a.png` again: Playwright gives the last two the same files. */
  #saveFromOverwriting(name: string): void {
    for (const earlier of this.#untold.filter((one) => one.name.toLowerCase() === name.toLowerCase())) {
      for (const role of overwritable) {
        const image = earlier.images[role];
        if (image?.path && !this.#hidden.includes(image)) this.#hide(earlier, role, readFileSync(image.path));
      }
    }
  }

  /** `path` is a file that already holds the bytes. */
  #hide(observation: Observation, role: ImageRole, bytes: Buffer, path?: string): void {
    const { config } = this.testInfo;
    const extension = extname(observation.baseline).toLowerCase();
    const number = this.#hidden.length + 1;
    const name = `${HIDDEN}-image-${number}`;
    const attachment: Attachment = { name, contentType: CONTENT_TYPES[extension] ?? 'application/octet-stream' };
    // A file keeps the runner's memory small. But JUnit lists every file, and `preserveOutput` deletes them.
    if (config.preserveOutput !== 'always' || config.reporter.some(([reporter]) => reporter === 'junit')) {
      attachment.body = bytes;
    } else {
      // The terminal links to this file.
      const stem = basename(observation.name, extname(observation.name));
      attachment.path = path ?? this.testInfo.outputPath(`${stem}-${role}-${number}${extension}`);
      if (!path) writeFileSync(attachment.path, bytes);
    }
    this.#hidden.push(attachment);
    observation.images[role] = attachment;
  }

  #takeNotes(): string | undefined {
    if (this.#told && this.#untold.length === 0) return undefined;
    this.#told = true;
    const comparisons = this.#untold.splice(0).map((observation) => this.#note(observation));
    return JSON.stringify({ comparisons, ...(this.#incomplete && { incomplete: true }) } satisfies Notes);
  }

  #note({ images, ...facts }: Observation): Note {
    const references = Object.entries(images).map(([role, image]) => {
      const namesakes: Attachment[] = this.testInfo.attachments.filter(({ name }) => name === image.name);
      return [role, [image.name, Math.max(0, namesakes.indexOf(image))]];
    });
    return { ...facts, images: Object.fromEntries(references) };
  }
}

const CONTENT_TYPES: Record<string, string> = {
  '.png': 'image/png',
  '.webp': 'image/webp',
  '.jpg': 'image/jpeg',
  '.jpeg': 'image/jpeg',
};
