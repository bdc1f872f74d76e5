// Looks up files for the core, which decides from them. Links are followed first, so that the real place can be checked.
import { lstatSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describeFault } from '../shared/fault-text.js';
import { isInside, slashed } from '../shared/files.js';
import { sha256 } from '../shared/sha256.js';
import type { disk } from '../wasm/operations.generated.js';

const MAX_FILE_BYTES = 256 << 20;
const HEAD_BYTES = 32;

/** A problem continues a sentence that begins with the file's name. */
export interface Found extends Pick<disk.File, 'path' | 'exists' | 'problem'> {
  /** Set only for a regular file. */
  size?: number;
}

/** Where a file is or would be made. Throws for a link that leads nowhere. */
function realPlace(path: string): string {
  if (lstatSync(path, { throwIfNoEntry: false })) return realpathSync.native(path);
  return dirname(path) === path ? path : join(realPlace(dirname(path)), basename(path));
}

const unreadable = (error: unknown): string => `cannot be read (${describeFault(error)})`;

function find(path: string): Found {
  try {
    const real = realPlace(path);
    const stats = statSync(real, { throwIfNoEntry: false });
    if (!stats) return { path: slashed(real) };
    return {
      path: slashed(real),
      exists: true,
      ...(stats.isFile() ? { size: stats.size } : { problem: 'is not a regular file' }),
    };
  } catch (error) {
    const dangling = (error as NodeJS.ErrnoException).code === 'ENOENT';
    return { path: slashed(path), problem: dangling ? 'is a link that leads nowhere' : unreadable(error) };
  }
}

/** Finds a file that a record names, unless it leads out of the folder, which must itself be a real path. */
export function findInside(folder: string, file: string): Found {
  const found = find(join(folder, file));
  return isInside(folder, found.path) ? found : { path: found.path, problem: `leads outside ${folder}` };
}

export function read(found: Found): Found & { bytes?: Buffer } {
  if (found.size === undefined) return found;
  if (found.size > MAX_FILE_BYTES) return { ...found, problem: 'is larger than the limit of 256 MiB' };
  try {
    return { ...found, bytes: readFileSync(found.path) };
  } catch (error) {
    return { ...found, problem: unreadable(error) };
  }
}

export function lookAt(path: string): disk.File & { bytes?: Buffer } {
  const { size: _, bytes, ...found } = read(find(path));
  return bytes ? { ...found, bytes, sha256: sha256(bytes), head: bytes.toString('hex', 0, HEAD_BYTES) } : found;
}

function filesBelow(folder: string): string[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (!entry.isDirectory()) return entry.isFile() ? [entry.name] : [];
    const isOthers = entry.name === '.git' || entry.name === 'node_modules';
    return isOthers ? [] : filesBelow(join(folder, entry.name)).map((file) => `${entry.name}/${file}`);
  });
}

/** Calls an operation until it has all that it needs to know of the disk. */
export async function withDisk<Answer extends { needs?: disk.Needs }>(
  operation: (known: disk.Known, contents: Uint8Array[]) => Answer | Promise<Answer>,
): Promise<Answer> {
  const known: Required<disk.Known> = { files: {}, folders: {}, contents: [] };
  const contents: Uint8Array[] = [];
  for (;;) {
    const answer = await operation(known, contents);
    if (!answer.needs) return answer;
    for (const path of answer.needs.files) {
      const { bytes: _, ...file } = lookAt(path);
      known.files[path] = file;
    }
    for (const path of answer.needs.folders) known.folders[path] = filesBelow(path);
    for (const path of answer.needs.contents) {
      known.contents.push(path);
      contents.push(read(find(path)).bytes ?? new Uint8Array());
    }
  }
}
