import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { describeFault, printable } from '../shared/fault.js';
import { call } from '../wasm/call.js';
import type { record } from '../wasm/operations.generated.js';
import { readInside } from './confined.js';
import { LIST_NAME, RECORD_NAME } from './paths.js';

export interface Loaded {
  record: record.Record;
  /** The real path of the folder that the record lies in. */
  folder: string;
  /** The real path of the folder that the user named. */
  from: string;
}

/** Every record in these folders and below, and a line for each that is missing or cannot be read. */
export function loadRecords(
  dirs: readonly string[],
  request: record.ReadRequest,
): { records: Loaded[]; problems: string[] } {
  const records: Loaded[] = [];
  const problems: string[] = [];
  const visited = new Set<string>();

  function visit(folder: string, from: string): void {
    if (visited.has(folder)) return;
    visited.add(folder);
    const complain = (name: string, problem = 'is missing'): void =>
      void problems.push(printable(`${relative(process.cwd(), join(folder, name))} ${problem}`));
    const names = new Set<string>();
    try {
      for (const entry of readdirSync(folder, { withFileTypes: true })) {
        if (RECORD_NAME.test(entry.name)) names.add(entry.name);
        else if (LIST_NAME.test(entry.name)) for (const name of listed(folder, entry.name)) names.add(name);
        else if (entry.isDirectory() && entry.name !== 'node_modules') visit(join(folder, entry.name), from);
      }
    } catch (error) {
      complain('', `cannot be read (${describeFault(error)})`);
    }
    for (const name of [...names].sort()) {
      const { bytes, problem } = readInside(folder, name);
      try {
        if (bytes) records.push({ record: call('readRecord', request, [bytes]), folder, from });
        else complain(name, problem);
      } catch (error) {
        complain(name, describeFault(error));
      }
    }
  }

  for (const dir of dirs) {
    const stats = statSync(dir, { throwIfNoEntry: false });
    if (!stats) throw new Error(`there is no folder ${dir}; run the tests, or name the folder that has their results`);
    if (!stats.isDirectory()) throw new Error(`${dir} is not a folder; an archive must be unpacked first`);
    const real = realpathSync.native(dir);
    visit(real, real);
  }
  return { records, problems };
}

function listed(folder: string, list: string): string[] {
  return String(readInside(folder, list).bytes ?? '')
    .split(/\s+/)
    .filter((name) => RECORD_NAME.test(name));
}
