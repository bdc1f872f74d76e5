// Spreads a command's image work over the machine's cores.
import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { BackgroundCore } from '../wasm/background.js';
import { callWithOutputs } from '../wasm/call.js';
import { compiledModule } from '../wasm/compile.js';

// Each thread has an instance of the module, with memory of its own.
const MAX_THREADS = 8;
// A thread gets more work only between two of the main thread's calls, so it needs some in hand.
const QUEUED_PER_THREAD = 3;

type Core = Pick<BackgroundCore, 'callWithOutputs'>;

const mainThread: Core = {
  async callWithOutputs(name, request, inputs) {
    await setImmediate();
    return callWithOutputs(name, request, inputs);
  },
};

/** Each starts with its first call, so one changed image starts none. */
const others = Array.from({ length: Math.min(availableParallelism(), MAX_THREADS) - 1 }, () => new BackgroundCore());

/** Works through the items in no fixed order. */
export async function onAllThreads<Item>(
  items: Item[],
  work: (item: Item, core: Core) => Promise<void>,
): Promise<void> {
  // This can set V8's flags, which must not change under a running thread.
  compiledModule();
  const waiting = items.values();
  const lanes = [mainThread, ...Array.from({ length: QUEUED_PER_THREAD }, () => others).flat()];
  await Promise.all(
    lanes.map(async (core) => {
      for (const item of waiting) await work(item, core);
    }),
  );
}
