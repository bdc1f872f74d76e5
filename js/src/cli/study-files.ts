// Has the core look at every pair whose bytes differ.
import { describeFault } from '../shared/fault-text.js';
import type { folders } from '../wasm/operations.generated.js';
import { type Pair, readImage } from './folders.js';
import { onAllThreads } from './threads.js';

/** Leaves out the pairs with equal bytes. A file that cannot be read or compared has a problem, and stops nothing. */
export async function studyFiles(pairs: Pair[], request: folders.StudyRequest): Promise<folders.File[]> {
  const files: folders.File[] = [];
  await onAllThreads(pairs, async ({ name, expected, actual }, core) => {
    const file = { name, expected: expected?.shown, actual: actual?.shown };
    try {
      const images = [expected, actual].flatMap((image) => (image ? [readImage(image)] : []));
      if (images[1]?.equals(images[0] as Buffer)) return;
      files.push({ ...file, study: (await core.callWithOutputs('studyFile', request, images)).response });
    } catch (error) {
      files.push({ ...file, problem: describeFault(error) });
    }
  });
  return files;
}
