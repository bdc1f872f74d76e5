import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { writeAtomically } from '../shared/files.js';
import { detectTerminal } from '../shared/terminal.js';
import { callWithOutputs } from '../wasm/call.js';
import { expectShortRun } from '../wasm/compile.js';
import { parseCommandLine, UsageError } from './command.js';
import type { Options } from './diff-folders.js';

export const help = `Usage: stepglass diff <expected> <actual> [--threshold n] [--out diff.png] [--json]
       stepglass diff <folder> <folder> [--threshold n] [--out dir] [--json]
       stepglass diff --since <git ref> [path...] [--threshold n] [--out dir] [--json]

Says what changed between two PNG, WebP or JPEG images, and shows it.
For two folders, it lists the images that were added, removed, renamed and changed, and sums them up by cause.

  --since ref     compare the images in the working tree with those of a commit; paths narrow it
  --threshold n   how far two colours may be apart, from 0 to 1 (default 0.2)
  --out path      for two images, write the diff as a PNG; otherwise write a review page into this folder
  --json          print the answer as JSON

Exits with 1 where Playwright would fail a pair, and where an image was added, removed, renamed or cannot be read.
STEPGLASS_MODE chooses the picture: auto, blocks, kitty, iterm, sixel or off.`;

function diffPair({ paths, threshold, out, json }: Options): number {
  const images = paths.map((path) => readFileSync(path));
  if (out && existsSync(out) && paths.some((path) => realpathSync(path) === realpathSync(out))) {
    throw new UsageError(`--out would overwrite ${out}, which is one of the two images`);
  }
  expectShortRun(images.reduce((sum, image) => sum + image.length, 0));
  const { response, outputs } = callWithOutputs(
    'explain',
    { threshold, diffImage: out !== undefined, terminal: json ? undefined : detectTerminal() },
    images,
  );
  if (out && outputs[0]) writeAtomically(out, outputs[0]);
  process.stdout.write(response.text ?? `${JSON.stringify(response)}\n`);
  return response.fails ? 1 : 0;
}

function areFolders(paths: string[]): boolean {
  const folders = paths.filter((path) => statSync(path).isDirectory());
  if (folders.length === 1)
    throw new UsageError(`diff takes two images or two folders, but only ${folders[0]} is a folder`);
  return folders.length > 0;
}

export function run(args: string[]): number | Promise<number> {
  const { values, positionals: paths } = parseCommandLine(args, {
    since: { type: 'string' },
    threshold: { type: 'string' },
    out: { type: 'string' },
    json: { type: 'boolean' },
  });
  const { since, out, json } = values;
  if (since === '') throw new UsageError('--since needs a branch, tag or commit');
  if (!since && paths.length !== 2) {
    throw new UsageError(`diff takes two images, got ${paths.length}; or give it two folders, or --since`);
  }
  const threshold = values.threshold === undefined ? undefined : Number(values.threshold.trim() || Number.NaN);
  if (threshold !== undefined && !(threshold >= 0 && threshold <= 1)) {
    throw new UsageError(`--threshold must be a number from 0 to 1, got "${values.threshold}"`);
  }
  if (out === '') throw new UsageError('--out needs a name');

  const options = { paths, since, threshold, out, json, args };
  if (!since && !areFolders(paths)) return diffPair(options);
  // Loaded only here, so that one pair starts fast.
  return (require('./diff-folders.js') as typeof import('./diff-folders.js')).diffFolders(options);
}
