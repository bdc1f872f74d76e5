import { readdirSync, rmdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { DEFAULT_RESULTS } from '../results/paths.js';
import { Results } from '../results/results.js';
import { describeFault, printable } from '../shared/fault-text.js';
import { parseCommandLine, UsageError } from './command.js';
import { FROM, resultsFolders } from './from.js';

export const help = `Usage: stepglass prune [--from dir] [--dry-run]

Removes the image baselines that no test uses. It needs the results of a whole, unfiltered run with
import 'stepglass/register' in the config, and keeps whatever a skipped or failed test might use.

  --from dir   the run's results, or a folder with all its shards' (default ${DEFAULT_RESULTS}); may be repeated
  --dry-run    say what would be removed, and change nothing

Exits with 1 if the results prove nothing, or a baseline could not be removed.`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseCommandLine(args, { ...FROM, 'dry-run': { type: 'boolean' } });
  if (positionals.length > 0) throw new UsageError('prune takes its folder as --from');
  const dryRun = values['dry-run'];
  const results = new Results(resultsFolders(values), { withoutRecordings: true });
  results.requireSome();
  const { baselines = [], refusal, spared } = (await results.review({ unused: true })).unused ?? {};
  const doubt = results.problems[0] ?? refusal;
  if (doubt) throw new Error(`nothing was removed: ${doubt}`);

  let removed = 0;
  for (const { path, file, renamedTo } of baselines) {
    try {
      if (!dryRun) remove(file);
      removed++;
      console.log(
        printable(`${dryRun ? 'would remove' : 'removed'} ${path}${renamedTo ? ` · renamed to ${renamedTo}` : ''}`),
      );
    } catch (error) {
      console.error(`stepglass: ${describeFault(error)}`);
    }
  }
  const kept = spared ? ` · ${spared} kept, which a test that was skipped, failed or left out may use` : '';
  console.log(
    `${dryRun ? 'dry run: ' : ''}${removed} unused ${removed === 1 ? 'baseline' : 'baselines'} ${dryRun ? 'would be ' : ''}removed${kept}`,
  );
  return removed < baselines.length ? 1 : 0;
}

function remove(file: string): void {
  rmSync(file);
  if (readdirSync(dirname(file)).length === 0) rmdirSync(dirname(file));
}
