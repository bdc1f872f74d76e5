import { DEFAULT_RESULTS } from '../results/paths.js';
import { Results } from '../results/results.js';
import { writeRunPage } from '../review-page/run-page.js';
import { servePage } from '../review-page/server.js';
import { describeFault } from '../shared/fault-text.js';
import { parseCommandLine, UsageError } from './command.js';
import { FROM, resultsFolders } from './from.js';

export const help = `Usage: stepglass show [dir] [--from dir] [--serve | --out dir]

Prints the link to a page with a run's causes, its changed snapshots, and each video with its steps.
By default the page is stepglass.html in the results folder. It needs no server, and moves with its folder.

  --from dir   the run's results, or a folder with several shards' (default ${DEFAULT_RESULTS}); may be repeated
  --serve      serve the page on this machine until Ctrl-C, with Accept and Undo
  --out dir    write the page there, with copies of its images and videos

Exits with 1 if the folder has no run record, or one cannot be read. The page then has the others.`;

const READ_ONLY = ['EACCES', 'EPERM', 'EROFS'];

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseCommandLine(args, {
    ...FROM,
    serve: { type: 'boolean' },
    out: { type: 'string' },
  });
  const { serve, out } = values;
  if (positionals.length > 1 || positionals[0] === '') {
    throw new UsageError('show takes one folder, and reads those inside it too; name others with --from');
  }
  if (out === '') throw new UsageError('--out needs a folder');
  if (serve && out) throw new UsageError('--serve writes no page, so it goes with no --out');
  const named = [...positionals, ...(values.from ?? [])];
  const dirs = resultsFolders(named.length > 0 ? { from: named } : {});

  const results = new Results(dirs, { withoutRecordings: serve });
  results.requireSome();
  for (const problem of results.problems) console.error(`stepglass: ${problem}`);
  if (serve) {
    console.log(await servePage(dirs));
    if (process.stderr.isTTY) console.error('Open this link. Ctrl-C stops the server, and Undo with it.');
  } else {
    console.log(await writeRunPage(results, out ?? (dirs[0] as string)).catch(out ? undefined : suggestOut));
  }
  return results.problems.length > 0 ? 1 : 0;
}

function suggestOut(error: NodeJS.ErrnoException): never {
  if (!READ_ONLY.includes(error.code ?? '')) throw error;
  throw new Error(`${describeFault(error)}; use --serve, or name another folder for the page with --out`);
}
