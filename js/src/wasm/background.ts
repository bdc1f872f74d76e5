import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { CoreError, type OperationName, type Request, type Response } from './call.js';
import type { fault } from './operations.generated.js';

export interface Job {
  name: OperationName;
  request: string;
  inputs: readonly Uint8Array[];
}

export type Reply = { response: unknown; outputs: Uint8Array[] } | { error: fault.Error };

/** Runs operations in order on a thread of its own, so that image work never stalls Playwright's runner. */
export class BackgroundCore {
  #worker: Worker | undefined;
  #waiting: ((reply: Reply) => void)[] = [];

  async call<Name extends OperationName>(
    name: Name,
    request: Request<Name>,
    inputs: readonly Uint8Array[] = [],
  ): Promise<Response<Name>> {
    return (await this.callWithOutputs(name, request, inputs)).response;
  }

  async callWithOutputs<Name extends OperationName>(
    name: Name,
    request: Request<Name>,
    inputs: readonly Uint8Array[],
  ): Promise<{ response: Response<Name>; outputs: Uint8Array[] }> {
    this.#worker ??= this.#start();
    this.#worker.postMessage({ name, request: JSON.stringify(request), inputs } satisfies Job);
    this.#worker.ref();
    const reply = await new Promise<Reply>((resolve) => this.#waiting.push(resolve));
    if ('error' in reply) throw new CoreError(reply.error);
    return { response: reply.response as Response<Name>, outputs: reply.outputs };
  }

  #start(): Worker {
    // The runner's own flags, such as Playwright's TypeScript loader, would only slow the start.
    const worker = new Worker(join(__dirname, 'worker.js'), { execArgv: [] });
    let cause = 'it exited';
    worker.on('message', (reply: Reply) => {
      this.#waiting.shift()?.(reply);
      if (this.#waiting.length === 0) worker.unref();
    });
    worker.on('error', (error) => {
      cause = error.message;
    });
    worker.on('exit', () => {
      this.#worker = undefined;
      const error: fault.Error = { code: 'internal', message: `the core's thread stopped: ${cause}` };
      for (const resolve of this.#waiting.splice(0)) resolve({ error });
    });
    return worker;
  }
}
