// Installs other versions of Node and Playwright for `make matrix`.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

/** Outside the checkout, so that nothing resolves to the checkout's own Playwright. */
export const cache = join(homedir(), '.cache/stepglass');

function installPackage(folder, spec) {
  const prefix = join(cache, folder);
  execFileSync('npm', ['install', '--prefix', prefix, '--no-save', '--ignore-scripts', '--silent', spec], {
    stdio: 'inherit',
  });
  return prefix;
}

/** Gives the folder whose `node_modules` has it. */
export const installPlaywright = (version) => installPackage(`playwright-${version}`, `@playwright/test@${version}`);

export const playwrightIn = (dir) =>
  JSON.parse(readFileSync(join(dir, 'node_modules/@playwright/test/package.json'), 'utf8')).version;

/** Gives the path of `program` in a conda-forge package, or nothing where micromamba cannot install it. */
export function fromCondaForge(folder, program, ...args) {
  const prefix = join(cache, folder);
  if (!existsSync(join(prefix, program))) {
    spawnSync('micromamba', ['create', '-qy', '-p', prefix, '-c', 'conda-forge', ...args], { stdio: 'inherit' });
  }
  return [join(prefix, program)].find(existsSync);
}

export function installNode(version) {
  if (version === 'current') return process.execPath;
  const name = `node-${process.platform === 'darwin' && process.arch === 'arm64' ? 'bin-' : ''}${process.platform}-${process.arch}`;
  return (
    fromCondaForge(`nodejs-${version}`, 'bin/node', `nodejs=${version}`) ??
    join(installPackage(`node-${version}`, `${name}@${version}`), 'node_modules', name, 'bin/node')
  );
}
