// How to write the commands that we offer, so that each works where the user reads it.
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { folderHolding, isInside, portablePath } from '../shared/files.js';
import { fromEnvironment } from '../shared/options.js';
import { commandFor, shell } from '../shared/package-runner.js';
import type { digest } from '../wasm/operations.generated.js';
import { repositoryOf } from './checkout.js';
import { nearestPackageDir } from './paths.js';

export const LOCATOR = 'page.locator';

/** A package manager runs a script in its package's folder, wherever in the workspace the user is. */
export function userDir(): string {
  const started = fromEnvironment('INIT_CWD')?.value;
  const isNear = started && existsSync(started) && isInside(repositoryOf(nearestPackageDir(process.cwd())), started);
  return isNear ? started : process.cwd();
}

/** `folders` hold the results. `configFile` is Playwright's, where a run tells it. */
export function commandsFor(folders: readonly string[], configFile?: string): digest.Commands {
  const user = userDir();
  // A workspace need not have its packages' programs at its top.
  const candidates = [user, process.cwd(), dirname(configFile ?? '')];
  const place = candidates.find((dir) => folderHolding(join('node_modules', 'stepglass'), dir)) ?? user;
  const isFound =
    !configFile || (dirname(configFile) === place && basename(configFile).startsWith('playwright.config.'));
  return {
    stepglass: folders.length > 0 ? commandFor('stepglass') : undefined,
    folder: portablePath(user, place),
    from: folders.map((folder) => portablePath(place, folder) || '.'),
    shell,
    runner: commandFor('playwright'),
    update: ['test', ...(isFound ? [] : ['--config', portablePath(place, configFile)]), '--update-snapshots'],
    locator: LOCATOR,
  };
}
