import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { folderHolding, portablePath } from '../shared/files.js';
import { commandFor, shell } from '../shared/package-runner.js';
import type { snapshot } from '../wasm/operations.generated.js';

export const DEFAULT_RESULTS = 'test-results';
export const RECORD_NAME = /^stepglass-[0-9a-f]{20}\.json$/;
/** Each run lists its records in one of these, so that a lost one is noticed. */
export const LIST_NAME = /^stepglass-records(-\d+)?\.txt$/;

export const sha256 = (content: string | Uint8Array): string => createHash('sha256').update(content).digest('hex');

/** The project's folder, found as Playwright finds the place for `test-results`. */
export function nearestPackageDir(dir: string): string {
  return folderHolding('package.json', dir) ?? process.cwd();
}

/** `test-results` here or, failing that, in the project that this folder is part of. */
export function defaultResults(): string {
  if (existsSync(DEFAULT_RESULTS)) return DEFAULT_RESULTS;
  return relative('.', join(nearestPackageDir(process.cwd()), DEFAULT_RESULTS));
}

export function acceptCommand(folders: Iterable<string>): snapshot.AcceptCommand {
  return {
    stepglass: commandFor('stepglass'),
    from: Array.from(folders, (folder) => portablePath(process.cwd(), folder) || '.'),
    shell,
  };
}
