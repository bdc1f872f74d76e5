// The stored results of a run, laid against the checkout that a command runs in.
import { resolve } from 'node:path';
import { call } from '../wasm/call.js';
import type { outcome, record, review } from '../wasm/operations.generated.js';
import { findCheckout } from './checkout.js';
import { commandsFor } from './commands.js';
import { withDisk } from './disk.js';
import { type Loaded, loadResults, type Source } from './load.js';

type Wanted = Pick<review.Request, 'terminal' | 'commands' | 'choice' | 'list' | 'outline' | 'unused' | 'summaryBytes'>;

export class Results implements Loaded {
  readonly sources: Source[];
  readonly runs: record.Run[];
  readonly problems: string[];
  readonly dirs: readonly string[];

  constructor(dirs: readonly string[], request: record.ReadRequest = {}) {
    ({ sources: this.sources, runs: this.runs, problems: this.problems } = loadResults(dirs, request));
    this.dirs = dirs;
  }

  /** Throws where the folders have nothing of stepglass's, since that is more likely a wrong folder than a green run. */
  requireSome(): void {
    if (this.sources.length + this.runs.length + this.problems.length > 0) return;
    throw new Error(`${this.dirs.join(', ')} has no run record; the stepglass reporter writes them`);
  }

  /** Looks at the disk afresh each time. */
  review(wanted: Wanted = {}): Promise<review.Review> {
    const request: review.Request = {
      sources: this.sources.map(({ folder, record }) => ({ folder, record: withoutSteps(record) })),
      runs: this.runs,
      checkout: findCheckout(),
      commands: commandsFor(this.dirs.map((dir) => resolve(dir))),
      ...wanted,
    };
    return withDisk((known, contents) => call('reviewResults', { ...request, known }, contents));
  }

  /** A snapshot as its record has it, with the folder that its images are relative to. */
  stored({ source, index }: outcome.Snapshot): { snapshot: record.Snapshot; folder: string } {
    const { record, folder } = this.sources[source] as Source;
    return { snapshot: record.snapshots[index] as record.Snapshot, folder };
  }
}

export const withoutSteps = (record: record.Record): record.Record => ({
  ...record,
  recordings: record.recordings.map((recording) => ({ ...recording, steps: [] })),
});
