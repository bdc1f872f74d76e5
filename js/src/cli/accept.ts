import { relative } from 'node:path';
import { accept } from '../results/accept.js';
import { DEFAULT_RESULTS } from '../results/paths.js';
import { Results } from '../results/results.js';
import { printable } from '../shared/fault-text.js';
import { detectTerminal } from '../shared/terminal.js';
import { call } from '../wasm/call.js';
import type { outcome } from '../wasm/operations.generated.js';
import { parseCommandLine, UsageError } from './command.js';
import { FROM, resultsFolders } from './from.js';
import { labelOf, stepThrough } from './step-through.js';

export const help = `Usage: stepglass accept [pattern…] [--cause id] [--all] [--from dir] [--dry-run]

Makes the screenshots of a finished run the new baselines, without running it again.
A pattern is a part of a snapshot's name or of a test's title, a test file, a baseline, or [project].
With nothing chosen, a terminal steps through the changes cause by cause, and a pipe lists them.

  --cause id   accept the snapshots that have no cause but these; may be repeated
  --all        accept every snapshot that failed; one that passed with drift needs its name or cause
  --from dir   the run's results, or a folder with several shards' (default ${DEFAULT_RESULTS}); may be repeated
  --dry-run    say what would happen, and change nothing

Exits with 1 if a snapshot is refused, a pattern or cause matches nothing, or a record cannot be read.`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals: patterns } = parseCommandLine(args, {
    all: { type: 'boolean' },
    cause: { type: 'string', multiple: true },
    ...FROM,
    'dry-run': { type: 'boolean' },
  });
  const { all = false, cause: causes = [], 'dry-run': dryRun = false } = values;
  const named = [...patterns, ...causes];
  if (all && named.length > 0) throw new UsageError('--all goes with no pattern and no --cause');
  if (named.some((name) => !name.trim())) throw new UsageError('a pattern or cause is empty');
  const choice = all || named.length > 0 ? { all, patterns, causes } : undefined;
  const list = !choice && !(process.stdin.isTTY && process.stdout.isTTY);

  const results = new Results(resultsFolders(values), { withoutRecordings: true });
  const review = await results.review({ choice, list, terminal: detectTerminal() });
  const { snapshots, chosen, warnings } = review;
  const problems = [...results.problems, ...(chosen?.problems ?? [])];
  for (const line of [...warnings, ...problems]) console.error(`stepglass: ${line}`);

  const tally = { written: 0, kept: 0, refused: 0, skipped: 0, dryRun };
  const settle = (snapshot: outcome.Snapshot): void => {
    const done = accept(snapshot, dryRun);
    tally[done.action]++;
    if (done.action === 'refused') console.error(`refused ${labelOf(snapshot)}\n  ${done.reason}`);
    if (done.action !== 'written') return;
    const target = printable(relative('', snapshot.copy?.to ?? ''));
    process.stdout.write(`${dryRun ? 'would accept' : 'accepted'} ${labelOf(snapshot)}\n  ${target}\n`);
  };

  if (snapshots.length === 0) {
    const isEmpty = results.sources.length + results.runs.length === 0;
    const hint = isEmpty ? ', and no run record; the stepglass reporter writes them' : '';
    if (problems.length === 0) {
      console.log(printable(`Nothing to accept: ${results.dirs.join(', ')} has no changed snapshot${hint}.`));
    }
  } else if (list) {
    process.stdout.write(review.list ?? '');
  } else if (chosen?.snapshots.length !== 0 || problems.length === 0) {
    if (chosen) for (const index of chosen.snapshots) settle(snapshots[index] as outcome.Snapshot);
    else tally.skipped = await stepThrough(results, review, settle);
    for (const note of chosen?.notes ?? []) console.log(note);
    process.stdout.write(call('tallyAccept', tally).text);
  }
  return problems.length + tally.refused > 0 ? 1 : 0;
}
