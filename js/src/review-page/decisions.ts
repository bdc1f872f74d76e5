// Accept and Undo for a served page. What each Accept replaced is kept in memory while the server runs.
import { rmSync } from 'node:fs';
import { type Acceptance, accept } from '../results/accept.js';
import { lookAt } from '../results/disk.js';
import { describeFault } from '../shared/fault-text.js';
import { writeAtomically } from '../shared/files.js';
import type { outcome } from '../wasm/operations.generated.js';

interface Overwritten {
  copy: outcome.Copy;
  replaced: Buffer | undefined;
  batch: number;
}

export class Decisions {
  /** By selector, which no snapshot with other images shares. */
  readonly #overwritten = new Map<string, Overwritten>();
  #batches = 0;

  batchOf(selector = ''): number | undefined {
    return this.#overwritten.get(selector)?.batch;
  }

  accept(snapshots: outcome.Snapshot[]): Acceptance[] {
    const batch = ++this.#batches;
    return snapshots.map((snapshot) => {
      const { selector, copy } = snapshot;
      const done = accept(snapshot);
      if (done.action === 'written' && copy) this.#overwritten.set(selector, { copy, replaced: done.replaced, batch });
      return done;
    });
  }

  undo(snapshots: outcome.Snapshot[]): Acceptance[] {
    return snapshots.map(({ selector }) => {
      const overwritten = this.#overwritten.get(selector);
      if (!overwritten) return { action: 'kept' };
      const done = restore(overwritten);
      if (done.action === 'written') this.#overwritten.delete(selector);
      return done;
    });
  }
}

function restore({ copy, replaced }: Overwritten): Acceptance {
  const now = lookAt(copy.to);
  if (now.path !== copy.to || now.sha256 !== copy.fromSha256) {
    return { action: 'refused', reason: 'its baseline has changed since it was accepted' };
  }
  try {
    if (replaced) writeAtomically(copy.to, replaced);
    else rmSync(copy.to);
    return { action: 'written' };
  } catch (error) {
    return { action: 'refused', reason: `its baseline could not be restored: ${describeFault(error)}` };
  }
}
