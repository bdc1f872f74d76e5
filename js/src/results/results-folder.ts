import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { extname, join } from 'node:path';
import { writeAtomically } from '../shared/files.js';
import { sha256 } from '../shared/sha256.js';
import type { record } from '../wasm/operations.generated.js';
import { COPIES, LIST_NAME, RECORD_NAME, RUNS } from './paths.js';

const namesIn = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder) : []);

/** The files of the runs in a folder. Read them before Playwright empties it. */
export function earlierRuns(folder: string): Buffer[] {
  return namesIn(join(folder, RUNS)).map((name) => readFileSync(join(folder, RUNS, name)));
}

/** One of Playwright's output folders. Records lie at its top, where `preserveOutput` deletes nothing. */
export class ResultsFolder {
  readonly path: string;
  readonly #records = new Set<string>();
  readonly #earlierRecords = new Set<string>();
  #listIsStale = false;

  /** A test run empties the folder first, but `merge-reports` and UI mode do not. */
  constructor(path: string, merging: boolean) {
    this.path = path;
    for (const name of namesIn(path)) {
      const ours = RECORD_NAME.test(name) || LIST_NAME.test(name) || name === COPIES || name === RUNS;
      if (merging && ours) rmSync(join(path, name), { recursive: true });
      else if (RECORD_NAME.test(name)) this.#earlierRecords.add(name);
    }
  }

  /** Saves a copy under its hash, and gives its relative path. */
  keep(bytes: Uint8Array, name: string): string {
    const path = `${COPIES}/${sha256(bytes).slice(0, 20)}${/^\.[a-z0-9]+/i.exec(extname(name))?.[0] ?? ''}`;
    if (!existsSync(join(this.path, path))) writeAtomically(join(this.path, path), bytes);
    return path;
  }

  write(content: record.Record): void {
    const name = recordName(content.package, content.test.id);
    writeAtomically(join(this.path, name), `${JSON.stringify(content)}\n`);
    this.#records.add(name);
  }

  forget(pkg: record.Package, testId: string): void {
    if (this.#records.size + this.#earlierRecords.size === 0) return;
    const name = recordName(pkg, testId);
    if (this.#records.delete(name) || this.#earlierRecords.delete(name)) {
      rmSync(join(this.path, name), { force: true });
      this.#listIsStale = true;
    }
  }

  /** An earlier run's file stays only as long as one of its records may. */
  writeRun(run: record.Run): void {
    const own = `${run.id}.json`;
    writeAtomically(join(this.path, RUNS, own), `${JSON.stringify(run)}\n`);
    if (this.#earlierRecords.size > 0) return;
    for (const name of namesIn(join(this.path, RUNS))) if (name !== own) rmSync(join(this.path, RUNS, name));
  }

  writeList(shard: number | undefined): void {
    const names = new Set([...this.#records, ...this.#earlierRecords]);
    if (names.size === 0 && !this.#listIsStale) return;
    const lines = [...names].sort().map((name) => `${name}\n`);
    writeAtomically(join(this.path, `stepglass-records${shard ? `-${shard}` : ''}.txt`), lines.join(''));
  }
}

// One test can run on several systems, each with its own baselines, and two packages can have a test with one id.
function recordName(pkg: record.Package | undefined, testId: string): string {
  return `stepglass-${sha256(`${pkg?.path} ${testId} ${process.platform}`).slice(0, 20)}.json`;
}
