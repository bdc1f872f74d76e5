// What `diff` compares when it is not given one pair: the images of two folders, by name.
import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { read } from '../results/disk.js';
import { slashed } from '../shared/files.js';

export interface Image {
  path: string;
  /** Where the user would look for it. */
  shown: string;
}

/** One name, with its image in each folder that has it. */
export interface Pair {
  name: string;
  expected?: Image | undefined;
  actual?: Image | undefined;
}

export interface Folders {
  title: string;
  pairs: Pair[];
  /** Counts the images that are known to be equal, and so are not among the pairs. */
  equal: number;
  warnings: string[];
}

/** The last holds the images of a review page, which may have been written into one of the folders. */
export const OTHERS_FOLDERS = ['.git', 'node_modules', 'stepglass-page'];

export const isImageName = (name: string): boolean => /\.(png|webp|jpe?g)$/i.test(name);

export function readImage({ path, shown }: Image): Buffer {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile())
    throw new Error(`${shown} ${stats ? 'is not a regular file' : 'is missing, or is a broken link'}`);
  const { bytes, problem } = read({ path, size: stats.size });
  if (!bytes) throw new Error(`${shown} ${problem}`);
  return bytes;
}

/** Follows links, except to a folder that it is already in. */
function imagesBelow(folder: string, above: readonly string[] = []): string[] {
  const real = realpathSync.native(folder);
  if (above.includes(real)) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const { name } = entry;
    const target = entry.isSymbolicLink() ? statSync(join(folder, name), { throwIfNoEntry: false }) : entry;
    if (!target?.isDirectory()) return isImageName(name) ? [name] : [];
    if (OTHERS_FOLDERS.includes(name)) return [];
    return imagesBelow(join(folder, name), [...above, real]).map((below) => `${name}/${below}`);
  });
}

export function twoFolders(expected: string, actual: string): Folders {
  const pairs = new Map<string, Pair>();
  for (const [side, folder] of Object.entries({ expected, actual })) {
    for (const name of imagesBelow(folder)) {
      const path = join(folder, name);
      pairs.set(name, { ...pairs.get(name), name, [side]: { path, shown: slashed(path) } });
    }
  }
  if (pairs.size === 0) throw new Error(`neither ${expected} nor ${actual} has a PNG, WebP or JPEG file`);
  return { title: `${expected} → ${actual}`, pairs: [...pairs.values()], equal: 0, warnings: [] };
}
