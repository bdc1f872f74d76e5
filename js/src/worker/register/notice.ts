import { describeFault } from '../../shared/fault-text.js';
import { sayOnce } from '../say-once.js';

/** Says once in a run what is lost, and why. No fault of ours may reach a test. */
export function notice(loss: string, cause: unknown): void {
  sayOnce(`stepglass/register: ${loss}: ${describeFault(cause)}`);
}

/** Gives what `work` gives, or nothing if it throws. */
export function tolerate<Result>(loss: string, work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    notice(loss, error);
    return undefined;
  }
}
