// The images of a commit beside those of the working tree, through the user's git.
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { portablePath } from '../shared/files.js';
import { UsageError } from './command.js';
import { type Folders, isImageName, OTHERS_FOLDERS, type Pair } from './folders.js';

/** A run's own images are no baselines, even in a repository that does not ignore them. */
const OUTPUT_FOLDERS = ['test-results', 'playwright-report'];
const SUBMODULE_MODE = '160000';
const SHORT_COMMIT = 10;

interface Output {
  stdout: string;
  stderr: string;
}

function git(args: string[], { input = '', env = {} } = {}): Promise<Output> {
  // Without optional locks, git does not rewrite the user's index as it looks.
  const options = { env: { ...process.env, GIT_OPTIONAL_LOCKS: '0', ...env }, maxBuffer: Number.POSITIVE_INFINITY };
  return new Promise((resolve, reject) => {
    const child = execFile('git', args, options, (error, stdout, stderr) => {
      if (!error) resolve({ stdout, stderr });
      else if (error.code === 'ENOENT') reject(new Error('--since needs git, which is not on the PATH'));
      else reject(new Error(`git says: ${stderr.trim() || error.message}`));
    });
    // A git that stops reading says why as it exits.
    child.stdin?.on('error', () => {}).end(input);
  });
}

const fields = ({ stdout }: Output): string[] => stdout.split('\0').slice(0, -1);

const liesIn = (folders: string[], name: string): boolean => name.split('/').some((part) => folders.includes(part));

const isOurs = (name: string): boolean => isImageName(name) && !liesIn(OTHERS_FOLDERS, name);

/** The ref goes in as input, where nothing is an option. */
async function commitOf(ref: string): Promise<string> {
  const { stdout } = await git(['cat-file', '--batch-check'], { input: `${ref}^{commit}\n` });
  const commit = /^([0-9a-f]{40,64}) commit \d+\n$/.exec(stdout)?.[1];
  if (commit) return commit;
  throw new UsageError(`git knows no commit "${ref}"; a shallow clone may have to fetch it first`);
}

/**
 * Writes files as a checkout of the commit would: by that commit's attributes, and with one request to Git LFS for
 * all that it lacks. The index and the tree are ours, so the user's are not touched. Gives what git complained of.
 */
async function checkOut(commit: string, names: string[], tree: string): Promise<string[]> {
  mkdirSync(tree);
  const settings = ['sparseCheckout=false', 'splitIndex=false', 'fsmonitor=', 'longpaths=true'];
  const ours = [...settings.flatMap((setting) => ['-c', `core.${setting}`]), `--work-tree=${tree}`];
  // An object that LFS cannot fetch stays a pointer, and costs only its own image.
  const env = { GIT_INDEX_FILE: `${tree}.index`, GIT_LFS_SKIP_SMUDGE: '0', GIT_LFS_SKIP_DOWNLOAD_ERRORS: '1' };
  await git([...ours, 'read-tree', commit], { env });
  const input = names.map((name) => `${name}\0`).join('');
  const { stderr } = await git([...ours, 'checkout-index', '-z', '--stdin'], { env, input });
  const complaint = /^error\b.*/im.exec(stderr)?.[0];
  return complaint ? [`git says: ${complaint}`] : [];
}

/** `paths` are git's pathspecs; without any it is the whole repository. The commit's images are written into `scratch`. */
export async function sinceCommit(ref: string, paths: string[], scratch: string): Promise<Folders> {
  const top = (await git(['rev-parse', '--show-toplevel'])).stdout.replace(/\n$/, '');
  const commit = await commitOf(ref);
  const scope = ['--', ...(paths.length > 0 ? paths : [':/'])];
  const listing = ['ls-files', '-z', '-t', '--full-name', '--cached', '--others', '--exclude-standard'];
  const [changed, listed] = await Promise.all([
    git(['-c', 'diff.relative=false', 'diff', '-z', '--raw', '--no-renames', commit, ...scope]).then(fields),
    git([...listing, `--with-tree=${commit}`, ...(paths.length > 0 ? ['--error-unmatch'] : []), ...scope]).then(fields),
  ]);

  const [statuses, all] = [new Map<string, string>(), new Set<string>()];
  for (const line of listed) {
    const [isUntracked, name] = [line.startsWith('?'), line.slice(2)];
    if (!isOurs(name) || (isUntracked && liesIn(OUTPUT_FOLDERS, name))) continue;
    all.add(name);
    if (isUntracked) statuses.set(name, 'A');
  }
  const warnings: string[] = [];
  for (let i = 0; i < changed.length; i += 2) {
    const [change, name] = changed.slice(i, i + 2) as [string, string];
    const [, newMode, , , status] = change.split(' ');
    if (newMode === SUBMODULE_MODE)
      warnings.push(`the submodule ${name} changed; to compare its images, run this inside it`);
    else if (all.has(name)) statuses.set(name, status as string);
  }

  const tree = join(scratch, 'tree');
  const pairs = [...statuses].map(([name, status]): Pair => {
    const path = join(top, name);
    const inCommit = { path: join(tree, name), shown: `${commit.slice(0, SHORT_COMMIT)}:${name}` };
    // To git, a file that was only taken out of the index is deleted too.
    const isGone = status === 'D' && !existsSync(path);
    return {
      name,
      expected: status === 'A' ? undefined : inCommit,
      actual: isGone ? undefined : { path, shown: portablePath('.', path) },
    };
  });
  const wanted = pairs.flatMap(({ name, expected }) => (expected ? [name] : []));
  if (wanted.length > 0) warnings.push(...(await checkOut(commit, wanted, tree)));
  return { title: `${ref} → working tree`, pairs, equal: all.size - pairs.length, warnings };
}
