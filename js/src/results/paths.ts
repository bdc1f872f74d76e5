import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { folderHolding } from '../shared/files.js';

export const DEFAULT_RESULTS = 'test-results';
export const RECORD_NAME = /^stepglass-[0-9a-f]{20}\.json$/;
/** Each run lists its records in one of these, so that a lost one is noticed. */
export const LIST_NAME = /^stepglass-records(-\d+)?\.txt$/;
export const RUNS = 'stepglass-runs';
export const COPIES = 'stepglass-files';

export const sha256 = (content: string | Uint8Array): string => createHash('sha256').update(content).digest('hex');

/** An absolute path as the core takes it. */
export const slashed = (path: string): string => path.split(sep).join('/');

/** The package's folder, found as Playwright finds the place for `test-results`. */
export function nearestPackageDir(dir: string): string {
  return folderHolding('package.json', dir) ?? process.cwd();
}

/** `test-results` here or, failing that, in the package that this folder is part of. */
export function defaultResults(): string {
  if (existsSync(DEFAULT_RESULTS)) return DEFAULT_RESULTS;
  return relative('.', join(nearestPackageDir(process.cwd()), DEFAULT_RESULTS));
}
