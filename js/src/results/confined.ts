// File access on a record's say-so. Links are followed first, so that the real place can be checked.
import { lstatSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describeFault } from '../shared/fault.js';
import { isInside, portablePath } from '../shared/files.js';
import type { review } from '../wasm/operations.generated.js';
import { sha256 } from './paths.js';

const MAX_FILE_BYTES = 256 << 20;

/** A problem continues a sentence that begins with the file's name. */
export interface Located extends review.Found {
  absolute: string;
  /** Set only for a regular file inside the folder. */
  size?: number;
}

/** Where a file is or would be made. Throws for a link that leads nowhere. */
function realPlace(path: string): string {
  if (lstatSync(path, { throwIfNoEntry: false })) return realpathSync.native(path);
  return dirname(path) === path ? path : join(realPlace(dirname(path)), basename(path));
}

/** `folder` must itself be a real path. */
export function locate(folder: string, file: string): Located {
  try {
    const absolute = realPlace(join(folder, file));
    const place = { absolute, path: portablePath(folder, absolute) };
    if (!isInside(folder, absolute)) return { ...place, problem: `leads outside ${folder}` };
    const stats = statSync(absolute, { throwIfNoEntry: false });
    if (!stats) return place;
    if (!stats.isFile()) return { ...place, problem: 'is not a regular file' };
    return { ...place, size: stats.size };
  } catch (error) {
    const dangling = (error as NodeJS.ErrnoException).code === 'ENOENT';
    return { absolute: '', path: file, problem: dangling ? 'is a link that leads nowhere' : unreadable(error) };
  }
}

const unreadable = (error: unknown): string => `cannot be read (${describeFault(error)})`;

export function readInside(folder: string, file: string): Located & { bytes?: Buffer } {
  const located = locate(folder, file);
  if (located.size === undefined) return located;
  if (located.size > MAX_FILE_BYTES) return { ...located, problem: 'is larger than the limit of 256 MiB' };
  try {
    const bytes = readFileSync(located.absolute);
    return { ...located, bytes, sha256: sha256(bytes) };
  } catch (error) {
    return { ...located, problem: unreadable(error) };
  }
}
