import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { describeFault, printable } from '../shared/fault-text.js';
import { slashed } from '../shared/files.js';
import { call } from '../wasm/call.js';
import type { record } from '../wasm/operations.generated.js';
import { findInside, read } from './disk.js';
import { LIST_NAME, RECORD_NAME, RUNS } from './paths.js';

export interface Source {
  record: record.Record;
  /** The real path of the folder that the record lies in. */
  folder: string;
}

export interface Loaded {
  sources: Source[];
  runs: record.Run[];
  /** A line for each file that is missing or cannot be read. */
  problems: string[];
}

/** Every record and every run's file in these folders and below. */
export function loadResults(dirs: readonly string[], request: record.ReadRequest): Loaded {
  const loaded: Loaded = { sources: [], runs: [], problems: [] };
  const visited = new Set<string>();

  function open(folder: string, name: string, take: (bytes: Buffer) => void): void {
    try {
      const { bytes, problem = 'is missing' } = read(findInside(folder, name));
      if (!bytes) throw new Error(problem);
      take(bytes);
    } catch (error) {
      loaded.problems.push(printable(`${relative(process.cwd(), join(folder, name))} ${describeFault(error)}`));
    }
  }

  function visit(folder: string): void {
    if (visited.has(folder)) return;
    visited.add(folder);
    const records = new Set<string>();
    try {
      for (const entry of readdirSync(folder, { withFileTypes: true })) {
        const { name } = entry;
        if (RECORD_NAME.test(name)) records.add(name);
        else if (LIST_NAME.test(name)) open(folder, name, (list) => addListed(records, list));
        else if (name === RUNS && entry.isDirectory()) visitRuns(join(folder, name));
        else if (entry.isDirectory() && name !== 'node_modules') visit(join(folder, name));
      }
    } catch (error) {
      loaded.problems.push(printable(`${relative(process.cwd(), folder)} cannot be read (${describeFault(error)})`));
    }
    for (const name of [...records].sort()) {
      open(folder, name, (bytes) => {
        loaded.sources.push({ record: call('readRecord', request, [bytes]), folder: slashed(folder) });
      });
    }
  }

  function visitRuns(folder: string): void {
    for (const name of readdirSync(folder).filter((name) => /^\w+\.json$/.test(name))) {
      open(folder, name, (bytes) => loaded.runs.push(call('readRun', {}, [bytes])));
    }
  }

  for (const dir of dirs) {
    const stats = statSync(dir, { throwIfNoEntry: false });
    if (!stats) throw new Error(`there is no folder ${dir}; run the tests, or name the folder that has their results`);
    if (!stats.isDirectory()) throw new Error(`${dir} is not a folder; an archive must be unpacked first`);
    visit(realpathSync.native(dir));
  }
  return loaded;
}

function addListed(records: Set<string>, list: Buffer): void {
  for (const name of String(list).split(/\s+/)) if (RECORD_NAME.test(name)) records.add(name);
}
