import { describeFault } from '../../shared/fault-text.js';
import { sayOnce } from '../say-once.js';

/** A fault must not reach the test. Each costs one line in a run. */
export function warn(error: unknown, loss = 'some requests carry no test identity'): void {
  sayOnce(`stepglass/test: ${loss}: ${describeFault(error)}`);
}
