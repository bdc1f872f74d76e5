// The review page of two folders.
import { posix } from 'node:path';
import { writeComparisonPage } from '../review-page/comparison.js';
import type { folders } from '../wasm/operations.generated.js';
import { type Folders, type Image, type Pair, readImage } from './folders.js';
import { onAllThreads } from './threads.js';

// Enough to keep every thread busy, and few enough to hold in memory.
const DIFFS_AT_ONCE = 64;

/** Gives the page's URL. */
export function writePage(
  out: string,
  { title, pairs }: Folders,
  { outline, snapshots }: folders.Comparison,
  threshold: number | undefined,
): Promise<string> {
  const byName = new Map(pairs.map((pair) => [pair.name, pair]));
  const diffs = new Map<string, Uint8Array | undefined>();
  const drawFrom = (index: number): Promise<void> => {
    diffs.clear();
    const changed = snapshots.slice(index, index + DIFFS_AT_ONCE).filter(({ marks }) => marks);
    return onAllThreads(changed, async ({ name }, core) => {
      const { expected, actual } = byName.get(name) as Pair;
      const images = ([expected, actual] as Image[]).map(readImage);
      diffs.set(name, (await core.callWithOutputs('drawDiff', { threshold }, images)).outputs[0]);
    });
  };

  // The page cuts a long name at its end, which is the part that tells two paths apart.
  const shown = snapshots.map((snapshot) => {
    const { base, dir } = posix.parse(snapshot.name);
    return { ...snapshot, name: base, test: dir };
  });
  return writeComparisonPage(out, { title, outline, snapshots: shown, problems: [] }, async (index, role) => {
    const { name, marks, problem } = snapshots[index] as folders.Snapshot;
    if (role === 'diff') {
      if (marks && !diffs.has(name)) await drawFrom(index);
      const bytes = diffs.get(name);
      return bytes && { bytes, extension: '.png' };
    }
    const image = byName.get(name)?.[role];
    // What is not an image stays out of a page that others will open.
    return image && !problem ? { bytes: readImage(image), extension: posix.extname(name).toLowerCase() } : undefined;
  });
}
