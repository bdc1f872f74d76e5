import {
  chmodSync,
  constants,
  copyFileSync,
  existsSync,
  linkSync,
  mkdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';

/** Readers see the old file or the whole new one, never a part, also on a full disk. Makes the folder, and keeps the file's mode. */
export function writeAtomically(path: string, content: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  const partial = join(dirname(path), `stepglass-${process.pid}-${Math.random().toString(36).slice(2)}.partial`);
  try {
    writeFileSync(partial, content, { flag: 'wx' });
    const mode = statSync(path, { throwIfNoEntry: false })?.mode;
    if (mode !== undefined) chmodSync(partial, mode);
    renameSync(partial, path);
  } catch (error) {
    rmSync(partial, { force: true });
    // The system's message names the temporary file, or none.
    const fault = error as Error;
    throw Object.assign(fault, { message: `${fault.message.split(', ', 1)[0]}, writing '${path}'` });
  }
}

/** A copy, which takes no room where the file system can share blocks. */
export function clone(source: string, path: string): void {
  copyFileSync(source, path, constants.COPYFILE_FICLONE);
}

/** A link takes no room on the disk. It suits a file that may be deleted, but is never written again. */
export function linkOrCopy(source: string, path: string): void {
  try {
    linkSync(source, path);
  } catch {
    copyFileSync(source, path);
  }
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep, 1)[0] !== '..' && !isAbsolute(way);
}

export const slashed = (path: string): string => path.split(sep).join('/');

/** A relative path with forward slashes on every system. */
export function portablePath(from: string, to: string): string {
  return slashed(relative(from, to));
}

/** The nearest folder, from `dir` upwards, that holds `name`. */
export function folderHolding(name: string, dir: string): string | undefined {
  if (existsSync(join(dir, name))) return dir;
  return dirname(dir) === dir ? undefined : folderHolding(name, dirname(dir));
}
