// The review page of two folders.
import { extname } from 'node:path';
import { writeComparisonPage } from '../review-page/comparison.js';
import { callWithOutputs } from '../wasm/call.js';
import type { folders } from '../wasm/operations.generated.js';
import type { Folders, Image } from './folders.js';
import { readImage } from './study-files.js';

/** Gives the page's URL. */
export function writePage(
  out: string,
  { title, pairs }: Folders,
  { outline, snapshots }: folders.Comparison,
  threshold: number | undefined,
): Promise<string> {
  const byName = new Map(pairs.map((pair) => [pair.name, pair]));
  return writeComparisonPage(out, { title, outline, snapshots, problems: [] }, (index, view) => {
    const { name, state, marks } = snapshots[index] as folders.Snapshot;
    const pair = byName.get(name);
    // What is not an image stays out of a page that others will open.
    if (!pair || state === 'unreadable') return undefined;
    if (view !== 'diff') {
      const image = pair[view];
      return image && { bytes: readImage(image), extension: extname(name).toLowerCase() };
    }
    if (!marks) return undefined;
    const images = ([pair.expected, pair.actual] as Image[]).map(readImage);
    return { bytes: callWithOutputs('drawDiff', { threshold }, images).outputs[0] as Buffer, extension: '.png' };
  });
}
