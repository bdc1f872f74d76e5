// Writes one baseline.
import { describeFault } from '../shared/fault-text.js';
import { writeAtomically } from '../shared/files.js';
import type { outcome } from '../wasm/operations.generated.js';
import { lookAt } from './disk.js';

export type Acceptance =
  /** `replaced` is what the baseline held before, if there was one. */
  { action: 'written'; replaced?: Buffer | undefined } | { action: 'kept' } | { action: 'refused'; reason: string };

/** Does what the outcome says. It writes the very bytes that it checked, and only over those that the outcome saw. */
export function accept({ copy, refusal }: outcome.Snapshot, dryRun = false): Acceptance {
  if (!copy) return refusal ? { action: 'refused', reason: refusal } : { action: 'kept' };
  if (dryRun) return { action: 'written' };
  const [from, to] = [lookAt(copy.from), lookAt(copy.to)];
  if (to.sha256 === copy.fromSha256) return { action: 'kept' };
  if (!from.bytes || from.sha256 !== copy.fromSha256 || to.sha256 !== copy.toSha256 || to.path !== copy.to) {
    return { action: 'refused', reason: 'its baseline or its actual image has changed just now' };
  }
  try {
    writeAtomically(copy.to, from.bytes);
    return { action: 'written', replaced: to.bytes };
  } catch (error) {
    return { action: 'refused', reason: `its baseline could not be written: ${describeFault(error)}` };
  }
}
