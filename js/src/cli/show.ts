import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { DEFAULT_RESULTS, defaultResults } from '../results/paths.js';
import { Results } from '../results/results.js';
import { gatherPage, renderPage } from '../review-page/render.js';
import { writeAtomically } from '../shared/files.js';
import { parseCommandLine, UsageError } from './command.js';

export const help = `Usage: stepglass show [dir]

Writes stepglass.html into a run's results (default ${DEFAULT_RESULTS}) and prints its link.
The page shows each changed snapshot, and each video with its steps. It needs no server, and moves with its folder.

Exits with 1 if a record cannot be read. The page then has the others.`;

export async function run(args: string[]): Promise<number> {
  const { positionals } = parseCommandLine(args, {});
  const [dir = defaultResults(), ...more] = positionals;
  if (more.length > 0 || dir === '') throw new UsageError('show takes one folder; it also reads the folders inside it');
  const results = new Results([dir]);
  results.requireSome();
  for (const problem of results.problems) console.error(`stepglass: ${problem}`);
  const path = join(resolve(dir), 'stepglass.html');
  const { href } = pathToFileURL(path);
  writeAtomically(path, renderPage(await gatherPage(results, href)));
  console.log(href);
  return results.problems.length > 0 ? 1 : 0;
}
