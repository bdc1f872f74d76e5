import { describeFault } from '../../shared/fault.js';

const said = new Set<string>();

/** A fault must not reach the test. Each costs one line in a worker. */
export function warn(error: unknown, loss = 'some requests carry no test identity'): void {
  const line = `stepglass/test: ${loss}: ${describeFault(error)}`;
  if (!said.has(line)) console.error(line);
  said.add(line);
}
