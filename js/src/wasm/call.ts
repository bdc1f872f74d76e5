// Typed calls into the core. The module loads on first need, once per thread.
import { compiledModule } from './compile.js';
import { Instance } from './instance.js';
import type { fault, Operations } from './operations.generated.js';

export type OperationName = keyof Operations;
export type Request<Name extends OperationName> = Operations[Name]['request'];
export type Response<Name extends OperationName> = Operations[Name]['response'];

/** The core refused its input, or failed. `message` names the cause in one line. */
export class CoreError extends Error {
  override readonly name = 'CoreError';
  readonly code: fault.Code;

  constructor({ code, message }: fault.Error) {
    super(message);
    this.code = code;
  }
}

// Wasm memory never shrinks, so an instance that grew past this is dropped.
const KEPT_MEMORY_BYTES = 128 << 20;
const MAX_REQUEST_BYTES = 1 << 30;

let instance: Instance | undefined;

/** One operation, bytes in and bytes out. The answer's parts are its status, its JSON, then raw outputs. */
export function exchange(name: string, json: Uint8Array, inputs: readonly Uint8Array[]): Buffer[] {
  if (inputs.reduce((sum, input) => sum + input.length, json.length) > MAX_REQUEST_BYTES) {
    throw new CoreError({ code: 'too-large', message: 'the input is larger than the limit of 1 GiB' });
  }
  // Taken out while it runs: after a trap the Go runtime is dead and must not be called again.
  let running = instance;
  instance = undefined;
  try {
    running ??= new Instance(compiledModule());
    const parts = running.exchange([Buffer.from(name), json, ...inputs]);
    if (running.memoryBytes <= KEPT_MEMORY_BYTES) instance = running;
    return parts;
  } catch (error) {
    throw new CoreError({
      code: 'internal',
      message: `the core stopped: ${running?.lastWords || (error as Error).message}`,
    });
  }
}

export function callWithOutputs<Name extends OperationName>(
  name: Name,
  request: Request<Name>,
  inputs: readonly Uint8Array[] = [],
): { response: Response<Name>; outputs: Buffer[] } {
  const [status, json, ...outputs] = exchange(name, Buffer.from(JSON.stringify(request)), inputs);
  const response = JSON.parse(String(json));
  if (String(status) !== 'ok') throw new CoreError(response);
  return { response, outputs };
}

export function call<Name extends OperationName>(
  name: Name,
  request: Request<Name>,
  inputs?: readonly Uint8Array[],
): Response<Name> {
  return callWithOutputs(name, request, inputs).response;
}
