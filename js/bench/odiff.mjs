// The native peer. Only benchmarks need it, so it is installed here and is not in the lock file.
import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { root } from '../scripts/browser.mjs';

const prefix = join(root, '.cache/odiff');
execFileSync('npm', ['install', '--prefix', prefix, '--no-save', '--ignore-scripts', '--silent', 'odiff-bin@4.5.0']);
export const command = join(prefix, 'node_modules', `@odiff/${process.platform}-${process.arch}/odiff`);

const PIXELS_DIFFER = 22;

/** Counts only. Its server cannot do that: it always writes a diff. */
export function odiff(expected, actual) {
  const { status, stderr } = spawnSync(command, [expected, actual, '--aa', '--threshold=0.2']);
  if (status !== 0 && status !== PIXELS_DIFFER) throw new Error(`odiff: ${stderr}`);
}

export const startOdiff = () => spawnSync(command, ['--version']);
