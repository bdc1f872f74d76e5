// The thread behind BackgroundCore.
import { parentPort } from 'node:worker_threads';
import type { Job, Reply } from './background.js';
import { type CoreError, callWithOutputs } from './call.js';

parentPort?.on('message', ({ name, request, inputs }: Job) => {
  let reply: Reply;
  try {
    reply = callWithOutputs(name, JSON.parse(request), inputs);
  } catch (error) {
    const { code, message } = error as CoreError;
    reply = { error: { code, message } };
  }
  parentPort?.postMessage(reply);
});
