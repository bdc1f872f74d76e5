// The folder in which a video waits until the server confirms it, so that no crash or clean-up can lose it.
import { randomUUID } from 'node:crypto';
import { linkSync, mkdirSync, mkdtempSync, renameSync, rmdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { clone, writeAtomically } from '../../shared/files.js';
import { filesOf } from './claim.js';

export const UNSENT = 'stepglass-unsent';

/** A video's bytes, or its file. One that is `settled` is never written again, and so can be linked to. */
export type VideoSource = { fileName: string } & ({ bytes: Buffer } | { path: string; settled: boolean });

/** Each video has a folder of its own, so that it keeps its name: `stepglass-unsent/<id>/video.webm`. */
export function unsentFolderOf(videoPath: string): string {
  return dirname(dirname(videoPath));
}

export function isUnsent(videoPath: string): boolean {
  return basename(unsentFolderOf(resolve(videoPath))) === UNSENT;
}

let spare: string | undefined;

/** Gives the video's new path. Falls back on the system's temporary folder. */
export function keepUnsent(source: VideoSource, sidecar?: Buffer): string {
  try {
    return keepIn(resolve(UNSENT), source, sidecar);
  } catch {
    spare ??= mkdtempSync(join(tmpdir(), 'stepglass-'));
    return keepIn(join(spare, UNSENT), source, sidecar);
  }
}

/** The video comes last and all at once, so that a kill leaves none without its sidecar, and none cut short. */
export function keepIn(folder: string, source: VideoSource, sidecar?: Buffer): string {
  // The time comes first, so that videos are later sent in the order in which they were made.
  const path = join(folder, `${Date.now()}-${randomUUID().slice(0, 8)}`, source.fileName);
  mkdirSync(dirname(path), { recursive: true });
  try {
    if (sidecar) writeAtomically(filesOf(path).waiting, sidecar);
    if ('bytes' in source) writeAtomically(path, source.bytes);
    else if (!source.settled || !tryToLink(source.path, path)) {
      clone(source.path, `${path}.partial`);
      renameSync(`${path}.partial`, path);
    }
    return path;
  } catch (error) {
    discard(path);
    throw error;
  }
}

function tryToLink(source: string, path: string): boolean {
  try {
    linkSync(source, path);
    return true;
  } catch {
    return false;
  }
}

/** Removes a kept video, then its other files, and the folders that this leaves empty. */
export function discard(videoPath: string): void {
  const { waiting, unconfirmed, claim } = filesOf(videoPath);
  for (const path of [videoPath, `${videoPath}.partial`, waiting, unconfirmed, claim]) rmSync(path, { force: true });
  try {
    rmdirSync(dirname(resolve(videoPath)));
    rmdirSync(unsentFolderOf(resolve(videoPath)));
  } catch {
    // Other videos are still waiting.
  }
}
