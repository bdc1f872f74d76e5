// The page for two sets of images, which has no records and nothing to accept.

import { sha256 } from '../shared/sha256.js';
import type { digest } from '../wasm/operations.generated.js';
import type { Images, Snapshot } from './data.js';
import { PageFolder } from './page-folder.js';

type Compared = Pick<Snapshot, 'name' | 'state' | 'causes' | 'details' | 'marks' | 'change' | 'test' | 'note'>;

interface Comparison {
  title: string;
  outline: digest.Outline;
  snapshots: Compared[];
  problems: string[];
}

type Image = { bytes: Uint8Array; extension: string } | undefined;
type ReadImage = (index: number, role: keyof Images) => Image | Promise<Image>;

/** Gives the page's link. Images are read one at a time. */
export async function writeComparisonPage(out: string, comparison: Comparison, readImage: ReadImage): Promise<string> {
  const folder = new PageFolder(out);
  const snapshots: Snapshot[] = [];
  for (const [index, compared] of comparison.snapshots.entries()) {
    const images: Images = {};
    for (const role of ['expected', 'actual', 'diff'] as const) {
      const image = await readImage(index, role);
      if (image) images[role] = folder.add(image.bytes, image.extension);
    }
    const { name, state, causes, details, marks, change, test, note } = compared;
    snapshots.push({ name, state, causes, details, marks, change, test, note, images });
  }
  folder.write({ ...comparison, snapshots, recordings: [], identity: sha256(JSON.stringify(snapshots)) });
  return folder.href;
}
