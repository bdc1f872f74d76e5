// Where a package lies: in which repository or workspace, and at which commit.
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { folderHolding, portablePath, slashed } from '../shared/files.js';
import { fromEnvironment } from '../shared/options.js';
import type { outcome, record } from '../wasm/operations.generated.js';
import { nearestPackageDir } from './paths.js';

const WORKSPACE_FILES = ['pnpm-workspace.yaml', 'nx.json', 'lerna.json', 'rush.json'];

function textOf(path: string): string {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path, 'utf8') : '';
}

/** Empty for a file that is missing or is not JSON. */
// biome-ignore lint/suspicious/noExplicitAny: other programs' files
function jsonOf(path: string): any {
  try {
    return JSON.parse(textOf(path).replace(/^\ufeff/, '')) ?? {};
  } catch {
    return {};
  }
}

function workspaceHolding(dir: string): string | undefined {
  const isTop =
    WORKSPACE_FILES.some((name) => existsSync(join(dir, name))) || jsonOf(join(dir, 'package.json')).workspaces;
  if (isTop) return dir;
  return dirname(dir) === dir ? undefined : workspaceHolding(dirname(dir));
}

/** The top of the repository or workspace that a package is in, or else the package. */
export function repositoryOf(root: string): string {
  return folderHolding('.git', root) ?? workspaceHolding(root) ?? root;
}

export function describePackage(root: string): record.Package {
  const { name } = jsonOf(join(root, 'package.json'));
  return { path: portablePath(repositoryOf(root), root) || '.', name: typeof name === 'string' ? name : undefined };
}

/** Read from Git's files, since a reporter starts no process. Unknown for a store of references that is not text. */
function headOf(repository: string): string | undefined {
  const link = /^gitdir: (.*)/.exec(textOf(join(repository, '.git')))?.[1];
  const own = resolve(repository, link ?? '.git');
  const shared = resolve(own, textOf(join(own, 'commondir')).trim());
  const head = textOf(join(own, 'HEAD')).trim();
  const branch = /^ref: (.*)/.exec(head)?.[1];
  const packed = (): string | undefined =>
    textOf(join(shared, 'packed-refs'))
      .split('\n')
      .find((line) => line.endsWith(` ${branch}`));
  return /^[0-9a-f]{40,64}\b/.exec(branch ? textOf(join(shared, branch)) || (packed() ?? '') : head)?.[0];
}

/** For a pull request, GitHub checks out a merge that no one has locally, so the branch's own commit stands for it. */
export function commitOf(root: string): string | undefined {
  const head = headOf(repositoryOf(root));
  const event = head === fromEnvironment('GITHUB_SHA')?.value && fromEnvironment('GITHUB_EVENT_PATH')?.value;
  const branchHead = event ? jsonOf(event).pull_request?.head?.sha : undefined;
  return typeof branchHead === 'string' ? branchHead : head;
}

export function findCheckout(dir = process.cwd(), workingDir = dir): outcome.Checkout {
  const root = realpathSync.native(nearestPackageDir(dir));
  return {
    repository: slashed(repositoryOf(root)),
    package: slashed(root),
    workingDir: slashed(realpathSync.native(workingDir)),
    commit: commitOf(root),
  };
}
