// The fixture and the reporter run in different processes and must arrive at the same id for a test.
import { randomUUID } from 'node:crypto';
import { sha256 } from '../../shared/sha256.js';

export const TEST_ID_ATTACHMENT = 'kronikol-test-id';

/** Workers inherit the runner's environment, so call this in the runner before they start. */
export function beginRun(): void {
  process.env.STEPGLASS_RUN = randomUUID();
}

/** Playwright's id differs by project and repeat, and not by retry. The run's nonce adds the rest. */
export function traceIdOf(playwrightTestId: string): string {
  return sha256(`${process.env.STEPGLASS_RUN} ${playwrightTestId}`).slice(0, 32);
}
