// The fixture and the reporter run in different processes and must arrive at the same id for a test.
import { createHash, randomUUID } from 'node:crypto';

export const TEST_ID_ATTACHMENT = 'kronikol-test-id';

/** Workers inherit the runner's environment, so call this in the runner before they start. */
export function beginRun(): void {
  process.env.STEPGLASS_RUN = randomUUID();
}

/** Playwright's id differs by project and repeat, and not by retry. The run's nonce adds the rest. */
export function traceIdOf(playwrightTestId: string): string {
  return createHash('sha256').update(`${process.env.STEPGLASS_RUN} ${playwrightTestId}`).digest('hex').slice(0, 32);
}
