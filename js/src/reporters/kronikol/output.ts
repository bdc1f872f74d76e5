// The output folder. Taps may write to it too, so only the three things named here are ever replaced.
import { closeSync, ftruncateSync, mkdirSync, openSync, rmSync, writeSync } from 'node:fs';
import { join } from 'node:path';

export const TAPS_DIR = 'taps';
export const TESTS_FILE = 'taps/tests.jsonl';
const UI_FILE = 'taps/ui.ndjson';
export const ATTACHMENTS_DIR = 'stepglass-attachments';

export class Output {
  readonly dir: string;
  readonly #files: { descriptor: number; size: number }[];

  constructor(dir: string) {
    this.dir = dir;
    mkdirSync(join(dir, TAPS_DIR), { recursive: true });
    this.#files = [TESTS_FILE, UI_FILE].map((name) => ({ descriptor: openSync(join(dir, name), 'w'), size: 0 }));
    rmSync(join(dir, ATTACHMENTS_DIR), { recursive: true, force: true });
  }

  /** Adds a test's lines to the tests file and the capture file: all of them or, on a full disk, none. */
  append(lines: readonly Buffer[]): void {
    try {
      this.#files.forEach(({ descriptor, size }, i) => {
        const bytes = lines[i] as Buffer;
        for (let done = 0; done < bytes.length; ) {
          done += writeSync(descriptor, bytes, done, bytes.length - done, size + done);
        }
      });
    } catch (error) {
      for (const { descriptor, size } of this.#files) ftruncateSync(descriptor, size);
      throw error;
    }
    this.#files.forEach((file, i) => {
      file.size += (lines[i] as Buffer).length;
    });
  }

  close(): void {
    for (const { descriptor } of this.#files) closeSync(descriptor);
  }
}
