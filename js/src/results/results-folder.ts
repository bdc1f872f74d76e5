import { existsSync, readdirSync, rmSync } from 'node:fs';
import { extname, join } from 'node:path';
import { isInside, portablePath, writeAtomically } from '../shared/files.js';
import type { record } from '../wasm/operations.generated.js';
import { LIST_NAME, RECORD_NAME, sha256 } from './paths.js';

const COPIES = 'stepglass-files';

/** One of Playwright's output folders. Records lie at its top, where `preserveOutput` deletes nothing. */
export class ResultsFolder {
  readonly path: string;
  readonly #records = new Set<string>();
  #listIsStale = false;

  /** A test run empties the folder first, but `merge-reports` and UI mode do not. */
  constructor(path: string, merging: boolean) {
    this.path = path;
    for (const name of existsSync(path) ? readdirSync(path) : []) {
      const ours = RECORD_NAME.test(name) || LIST_NAME.test(name) || name === COPIES;
      if (merging && ours) rmSync(join(path, name), { recursive: true });
      else if (RECORD_NAME.test(name)) this.#records.add(name);
    }
  }

  /** The relative path of a file that will be in an upload of this folder, which leaves hidden files out. */
  holds(file: string | undefined): string | undefined {
    const path = file && isInside(this.path, file) ? portablePath(this.path, file) : undefined;
    return path && !/(^|\/)\./.test(path) ? path : undefined;
  }

  /** Saves a copy under its hash, and gives its relative path. */
  keep(bytes: Uint8Array, name: string): string {
    const path = `${COPIES}/${sha256(bytes).slice(0, 20)}${/^\.[a-z0-9]+/i.exec(extname(name))?.[0] ?? ''}`;
    if (!existsSync(join(this.path, path))) writeAtomically(join(this.path, path), bytes);
    return path;
  }

  write(content: record.Record): void {
    const name = recordName(content.test.id);
    writeAtomically(join(this.path, name), `${JSON.stringify(content)}\n`);
    this.#records.add(name);
  }

  forget(testId: string): void {
    if (this.#records.size > 0 && this.#records.delete(recordName(testId))) {
      rmSync(join(this.path, recordName(testId)), { force: true });
      this.#listIsStale = true;
    }
  }

  writeList(shard: number | undefined): void {
    if (this.#records.size === 0 && !this.#listIsStale) return;
    const lines = [...this.#records].sort().map((name) => `${name}\n`);
    writeAtomically(join(this.path, `stepglass-records${shard ? `-${shard}` : ''}.txt`), lines.join(''));
  }
}

// One test can run on several systems, each with its own baselines.
const recordName = (testId: string): string => `stepglass-${sha256(`${testId} ${process.platform}`).slice(0, 20)}.json`;
