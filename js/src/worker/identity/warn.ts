import { describeFault } from '../../shared/fault.js';

const said = new Set<string>();

/** A fault must not reach the test. Each costs one line in a worker. */
export function warn(error: unknown): void {
  const line = `stepglass/test: some requests carry no test identity: ${describeFault(error)}`;
  if (!said.has(line)) console.error(line);
  said.add(line);
}
