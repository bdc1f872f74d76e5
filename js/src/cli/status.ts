import { DEFAULT_RESULTS } from '../results/paths.js';
import { Results } from '../results/results.js';
import { detectTerminal } from '../shared/terminal.js';
import type { review } from '../wasm/operations.generated.js';
import { parseCommandLine, UsageError } from './command.js';
import { FROM, resultsFolders } from './from.js';

export const help = `Usage: stepglass status [--from dir] [--json]

Prints a run's digest again, and lists the snapshots that drifted and the baselines that no test uses.
It changes nothing.

  --from dir   the run's results, or a folder with several shards' (default ${DEFAULT_RESULTS}); may be repeated
  --json       print the causes, the snapshots and the unused baselines as JSON

Exits with 0 when it could read the results, whatever they say.`;

/** What scripts are promised: see docs/review.md. */
function asJson({ causes, snapshots, warnings, unused }: review.Review): object {
  const baselines = unused?.baselines ?? [];
  return {
    causes,
    snapshots: snapshots.map(({ source: _source, index: _index, copy: _copy, ...shown }) => shown),
    unused: baselines.map(({ path }) => path),
    renamed: baselines.flatMap(({ path, renamedTo }) => (renamedTo ? { from: path, to: renamedTo } : [])),
    unusedRefusal: unused?.refusal,
    warnings,
  };
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseCommandLine(args, { ...FROM, json: { type: 'boolean' } });
  if (positionals.length > 0) throw new UsageError('status takes its folder as --from');
  const results = new Results(resultsFolders(values), { withoutRecordings: true });
  results.requireSome();
  const review = await results.review({ unused: true, terminal: detectTerminal() });
  for (const problem of results.problems) console.error(`stepglass: ${problem}`);
  if (values.json) console.log(JSON.stringify(asJson(review)));
  else process.stdout.write((review.digest || '  no snapshot to review\n') + (review.appendix ?? ''));
  return results.problems.length > 0 ? 1 : 0;
}
