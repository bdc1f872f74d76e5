// Has the core look at every pair whose bytes differ, on all the machine's cores.
import { statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { read } from '../results/disk.js';
import { describeFault } from '../shared/fault.js';
import { BackgroundCore } from '../wasm/background.js';
import { call } from '../wasm/call.js';
import type { folders } from '../wasm/operations.generated.js';
import type { Image, Pair } from './folders.js';

// Each thread has an instance of the module, with memory of its own.
const MAX_THREADS = 8;
// A thread gets its next pair only between two of the main thread's, so it needs some in hand.
const QUEUED_PER_THREAD = 3;

type Studier = (request: folders.StudyRequest, images: Buffer[]) => Promise<folders.Study>;

const onThisThread: Studier = async (request, images) => {
  try {
    return call('studyFile', request, images);
  } finally {
    await setImmediate();
  }
};

/** A thread starts with its first pair, so one changed image starts none. */
const studiers: Studier[] = [
  onThisThread,
  ...Array.from({ length: Math.min(availableParallelism(), MAX_THREADS) - 1 }, () => new BackgroundCore()).flatMap(
    (core) => Array<Studier>(QUEUED_PER_THREAD).fill((request, images) => core.call('studyFile', request, images)),
  ),
];

export function readImage({ path, shown }: Image): Buffer {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile())
    throw new Error(`${shown} ${stats ? 'is not a regular file' : 'is missing, or is a broken link'}`);
  const { bytes, problem } = read({ path, size: stats.size });
  if (!bytes) throw new Error(`${shown} ${problem}`);
  return bytes;
}

/** Leaves out the pairs with equal bytes. A file that cannot be read or compared has a problem, and stops nothing. */
export async function studyFiles(pairs: Pair[], request: folders.StudyRequest): Promise<folders.File[]> {
  const files: folders.File[] = [];
  const waiting = pairs.values();
  const work = async (study: Studier): Promise<void> => {
    for (const { name, expected, actual } of waiting) {
      const file = { name, expected: expected?.shown, actual: actual?.shown };
      try {
        const images = [expected, actual].flatMap((image) => (image ? [readImage(image)] : []));
        if (!images[1]?.equals(images[0] as Buffer)) files.push({ ...file, study: await study(request, images) });
      } catch (error) {
        files.push({ ...file, problem: describeFault(error) });
      }
    }
  };
  await Promise.all(studiers.map(work));
  return files;
}
