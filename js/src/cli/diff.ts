import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { writeAtomically } from '../shared/files.js';
import { detectTerminal } from '../shared/terminal.js';
import { callWithOutputs } from '../wasm/call.js';
import { parseCommandLine, UsageError } from './command.js';

export const help = `Usage: stepglass diff <expected> <actual> [--threshold n] [--out diff.png] [--json]

Says what changed between two PNG, WebP or JPEG images, and shows it.
Exits with 1 where Playwright would fail them.

  --threshold n   how far two colours may be apart, from 0 to 1 (default 0.2)
  --out file      write the diff as a PNG
  --json          print the counts, verdict, regions and shifts as JSON

STEPGLASS_MODE chooses the picture: auto, blocks, kitty, iterm, sixel or off.`;

export function run(args: string[]): number {
  const { values, positionals } = parseCommandLine(args, {
    threshold: { type: 'string' },
    out: { type: 'string' },
    json: { type: 'boolean' },
  });
  if (positionals.length !== 2) throw new UsageError(`diff takes two images, got ${positionals.length}`);
  const threshold = values.threshold === undefined ? undefined : Number(values.threshold.trim() || Number.NaN);
  if (threshold !== undefined && !(threshold >= 0 && threshold <= 1)) {
    throw new UsageError(`--threshold must be a number from 0 to 1, got "${values.threshold}"`);
  }
  const images = positionals.map((path) => readFileSync(path));
  const { out, json } = values;
  if (out === '') throw new UsageError('--out needs a file name');
  if (out && existsSync(out) && positionals.some((path) => realpathSync(path) === realpathSync(out))) {
    throw new UsageError(`--out would overwrite ${out}, which is one of the two images`);
  }

  const { response, outputs } = callWithOutputs(
    'explain',
    { threshold, diffImage: out !== undefined, terminal: json ? undefined : detectTerminal() },
    images,
  );
  if (out && outputs[0]) writeAtomically(out, outputs[0]);
  process.stdout.write(response.text ?? `${JSON.stringify(response)}\n`);
  return response.fails ? 1 : 0;
}
