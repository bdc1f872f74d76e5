// The records of a run, laid against the project that the command runs in.
import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describeFault } from '../shared/fault.js';
import { isInside, writeAtomically } from '../shared/files.js';
import { call } from '../wasm/call.js';
import type { record, review, term } from '../wasm/operations.generated.js';
import { locate, readInside } from './confined.js';
import { type Loaded, loadRecords } from './load.js';
import { acceptCommand, nearestPackageDir } from './paths.js';

export interface Subject extends Loaded {
  /** The real path of the project that the record's baselines are in. */
  root: string;
}

export interface Outcome extends review.Decision {
  /** The file that was or would be written. */
  target?: string;
}

export class Review {
  readonly subjects: Subject[];
  readonly problems: string[];
  readonly #dirs: readonly string[];

  constructor(dirs: readonly string[], request: record.ReadRequest = {}) {
    const { records, problems } = loadRecords(dirs, request);
    const home = realpathSync.native(nearestPackageDir(process.cwd()));
    const owners = new Map(
      [...new Set(records.map(({ from }) => from))].map((from) => [from, nearestPackageDir(dirname(from))]),
    );
    this.subjects = records.map((loaded) => {
      // At the top of a monorepo, the results may be those of one of its packages.
      const owner = owners.get(loaded.from) ?? home;
      const has = (root: string): boolean => existsSync(join(root, loaded.record.test.file));
      return { ...loaded, root: owner !== home && isInside(home, owner) && !has(home) && has(owner) ? owner : home };
    });
    this.problems = problems;
    this.#dirs = dirs;
  }

  list(patterns: string[] = [], terminal?: term.Terminal): review.Listing {
    const sources = this.subjects.map(({ record, root }) => ({
      record: { ...record, recordings: record.recordings.map((recording) => ({ ...recording, steps: [] })) },
      targets: record.snapshots.map(({ baseline }) => (baseline ? locate(root, baseline).absolute : '')),
    }));
    return call('listSnapshots', { sources, patterns, accept: acceptCommand(this.#dirs), terminal });
  }

  open({ source, snapshot }: review.Entry): Subject & { snapshot: record.Snapshot } {
    const subject = this.subjects[source] as Subject;
    return { ...subject, snapshot: subject.record.snapshots[snapshot] as record.Snapshot };
  }

  /** Looks at the disk afresh each time, and writes the very bytes that it checked. */
  accept(entry: review.Entry, dryRun: boolean): Outcome {
    if (entry.refusal) return { action: 'refuse', reason: entry.refusal };
    const { snapshot, record, folder, root } = this.open(entry);
    const { bytes, ...actual } = readInside(folder, snapshot.actual ?? '');
    const { bytes: _, ...baseline } = readInside(root, snapshot.baseline ?? '');
    const familiar =
      existsSync(dirname(baseline.absolute)) || (!baseline.sha256 && locate(root, record.test.file).size !== undefined);
    const head = bytes?.subarray(0, 12) ?? new Uint8Array();
    const decision = call('decideAccept', { snapshot, baseline, actual, familiar }, [head]);
    try {
      if (decision.action === 'write' && bytes && !dryRun) writeAtomically(baseline.absolute, bytes);
    } catch (error) {
      return { action: 'refuse', reason: `its baseline could not be written: ${describeFault(error)}` };
    }
    return { ...decision, target: baseline.absolute };
  }
}
