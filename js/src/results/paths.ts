// Where results lie, and what their files are called.
import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { folderHolding, isInside, portablePath } from '../shared/files.js';

export const DEFAULT_RESULTS = 'test-results';
export const RECORD_NAME = /^stepglass-[0-9a-f]{20}\.json$/;
/** Each run lists its records in one of these, so that a lost one is noticed. */
export const LIST_NAME = /^stepglass-records(-\d+)?\.txt$/;
export const RUNS = 'stepglass-runs';
export const COPIES = 'stepglass-files';

/** The package's folder, found as Playwright finds the place for `test-results`. */
export function nearestPackageDir(dir: string): string {
  return folderHolding('package.json', dir) ?? process.cwd();
}

/** `test-results` here or, failing that, in the package that this folder is part of. */
export function defaultResults(): string {
  if (existsSync(DEFAULT_RESULTS)) return DEFAULT_RESULTS;
  return relative('.', join(nearestPackageDir(process.cwd()), DEFAULT_RESULTS));
}

/** The relative path of a file that will be in an upload of the folder, which leaves hidden files out. */
export function pathInUpload(folder: string, file: string | undefined): string | undefined {
  const path = file && isInside(folder, file) ? portablePath(folder, file) : undefined;
  return path && !/(^|\/)\./.test(path) ? path : undefined;
}
