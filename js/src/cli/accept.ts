import { relative } from 'node:path';
import { DEFAULT_RESULTS, defaultResults } from '../results/paths.js';
import { Review } from '../results/review.js';
import { printable } from '../shared/fault.js';
import { detectTerminal } from '../shared/terminal.js';
import { call } from '../wasm/call.js';
import type { review } from '../wasm/operations.generated.js';
import { parseCommandLine, UsageError } from './command.js';
import { stepThrough } from './step-through.js';

export const help = `Usage: stepglass accept [pattern…] [--all] [--from dir] [--dry-run]

Makes the screenshots of a finished run the new baselines, without running it again.
A pattern is a part of a snapshot's name or of a test's title, a test file, a baseline, or [project].
With no pattern and no --all, a terminal steps through the changes, and a pipe lists them.

  --all        accept every snapshot that can be accepted
  --from dir   the run's results, or a folder with several shards' (default ${DEFAULT_RESULTS}); may be repeated
  --dry-run    say what would happen, and change nothing

Exits with 1 if a snapshot is refused, a pattern matches nothing, or a record cannot be read.`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals: patterns } = parseCommandLine(args, {
    all: { type: 'boolean' },
    from: { type: 'string', multiple: true },
    'dry-run': { type: 'boolean' },
  });
  const { all, from = [defaultResults()], 'dry-run': dryRun = false } = values;
  if (all && patterns.length > 0) throw new UsageError('give patterns or --all, not both');
  if (patterns.some((pattern) => !pattern.trim())) throw new UsageError('a pattern is empty');
  if (from.includes('')) throw new UsageError('--from needs a folder');
  const chosen = all || patterns.length > 0;
  const onlyLists = !chosen && !(process.stdin.isTTY && process.stdout.isTTY);

  const results = new Review(from, { withoutRecordings: true });
  const { groups, unmatched, text } = results.list(patterns, onlyLists ? detectTerminal() : undefined);
  const problems = [...results.problems, ...unmatched.map((pattern) => printable(`no snapshot matches "${pattern}"`))];
  for (const problem of problems) console.error(`stepglass: ${problem}`);

  const tally = { written: 0, kept: 0, refused: 0, skipped: 0, dryRun };
  const settle = (entry: review.Entry): void => {
    const { action, reason, target = '' } = results.accept(entry, dryRun);
    tally[({ write: 'written', keep: 'kept', refuse: 'refused' } as const)[action]]++;
    if (action === 'refuse') console.error(`refused ${entry.label}\n  ${reason}`);
    if (action !== 'write') return;
    process.stdout.write(
      `${dryRun ? 'would accept' : 'accepted'} ${entry.label}\n  ${printable(relative('', target))}\n`,
    );
  };

  if (groups.length === 0) {
    const hint = results.subjects.length === 0 ? ', and no run record; the stepglass reporter writes them' : '';
    if (problems.length === 0)
      console.log(printable(`Nothing to accept: ${from.join(', ')} has no changed snapshot${hint}.`));
  } else if (onlyLists) {
    process.stdout.write(text ?? '');
  } else {
    if (chosen) groups.flatMap(({ entries }) => entries).forEach(settle);
    else tally.skipped = await stepThrough(results, groups, settle);
    process.stdout.write(call('tallyAccept', tally).text);
  }
  return problems.length + tally.refused > 0 ? 1 : 0;
}
