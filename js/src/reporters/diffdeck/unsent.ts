// The folder in which a video waits until the server confirms it, so that no crash or clean-up can lose it.
import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, realpathSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { linkOrCopy, writeAtomically } from '../../shared/files.js';

export const UNSENT = 'stepglass-unsent';

/** Each video has a folder of its own, so that it keeps its name: `stepglass-unsent/<id>/video.webm`. */
export function unsentFolderOf(videoPath: string): string {
  return dirname(dirname(videoPath));
}

export function isUnsent(videoPath: string): boolean {
  return basename(unsentFolderOf(videoPath)) === UNSENT;
}

let spare: string | undefined;

function spareFolder(): string {
  spare ??= mkdtempSync(join(tmpdir(), 'stepglass-'));
  return join(spare, UNSENT);
}

/** Keeps a file, or bytes, and gives the new path. Falls back on the system's temporary folder. */
export function keep(source: string | Buffer, fileName: string): string {
  const file = typeof source === 'string' ? realpathSync.native(source) : source;
  try {
    return keepIn(resolve(UNSENT), file, fileName);
  } catch (error) {
    if (isMissing(error) && (error as NodeJS.ErrnoException).path === file) throw error;
    return keepIn(spareFolder(), file, fileName);
  }
}

/** For a video beside which there is no room for its sidecar. Gives its new path. */
export function moveToSpare(videoPath: string, sidecar: Buffer): string {
  const path = keepIn(spareFolder(), videoPath, basename(videoPath));
  try {
    writeAtomically(`${path}.json`, sidecar);
  } catch (error) {
    discard(path);
    throw error;
  }
  if (isUnsent(videoPath)) discard(videoPath);
  return path;
}

function keepIn(folder: string, source: string | Buffer, fileName: string): string {
  // The time comes first, so that videos are later sent in the order in which they were made.
  const path = join(folder, `${Date.now()}-${randomUUID().slice(0, 8)}`, fileName);
  mkdirSync(dirname(path), { recursive: true });
  try {
    if (typeof source === 'string') linkOrCopy(source, path);
    else writeFileSync(path, source);
    return path;
  } catch (error) {
    discard(path);
    throw error;
  }
}

/** Removes a kept video with its sidecar, and the folders that this leaves empty. */
export function discard(videoPath: string): void {
  rmSync(`${videoPath}.json`, { force: true });
  rmSync(videoPath, { force: true });
  try {
    rmdirSync(dirname(videoPath));
    rmdirSync(unsentFolderOf(videoPath));
  } catch {
    // Other videos are still waiting.
  }
}

export function isMissing(error: unknown): boolean {
  return (error as NodeJS.ErrnoException).code === 'ENOENT';
}
