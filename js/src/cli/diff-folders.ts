// `diff` on two folders, or on the working tree and a commit.
import { appendFileSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DEFAULT_RESULTS } from '../results/paths.js';
import { describeFault } from '../shared/fault-text.js';
import { slashed } from '../shared/files.js';
import { commandFor, shell } from '../shared/package-runner.js';
import { findStepSummary } from '../shared/step-summary.js';
import { detectTerminal } from '../shared/terminal.js';
import { call } from '../wasm/call.js';
import type { folders } from '../wasm/operations.generated.js';
import { UsageError } from './command.js';
import { type Folders, type Pair, twoFolders } from './folders.js';
import { studyFiles } from './study-files.js';

export interface Options {
  /** The two folders, or with `since` the paths to look in. */
  paths: string[];
  since: string | undefined;
  threshold: number | undefined;
  out: string | undefined;
  json: boolean | undefined;
  /** As the user gave them. */
  args: string[];
}

/** What scripts are promised: see docs/pull-requests.md. */
function asJson({ causes, snapshots, unchanged, warnings, fails }: folders.Comparison): object {
  const named = (wanted: folders.State): string[] =>
    snapshots.flatMap(({ name, state }) => (state === wanted ? name : []));
  const renamed = snapshots.flatMap(({ name, renamedFrom }) => (renamedFrom ? { from: renamedFrom, to: name } : []));
  return { causes, snapshots, added: named('added'), removed: named('removed'), renamed, unchanged, warnings, fails };
}

async function compare(
  { pairs, equal, warnings }: Folders,
  threshold: number | undefined,
  wanted: Partial<folders.Request>,
): Promise<folders.Comparison> {
  let files = await studyFiles(pairs, { threshold });
  const request = { ...wanted, equal: equal + pairs.length - files.length, warnings };
  for (;;) {
    const comparison = call('compareFolders', { ...request, files });
    if (!comparison.needsPixels) return comparison;
    const names = new Set(comparison.needsPixels.map((index) => files[index]?.name));
    const isNeeded = ({ name }: Pair | folders.File): boolean => names.has(name);
    files = [
      ...files.filter((file) => !isNeeded(file)),
      ...(await studyFiles(pairs.filter(isNeeded), { pixels: true })),
    ];
  }
}

/** A folder that goes when the process does. */
function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'stepglass-'));
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  process.once('exit', remove);
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.once(signal, () => {
      remove();
      process.kill(process.pid, signal);
    });
  }
  return folder;
}

function appendSummary(file: string, markdown: string): void {
  try {
    appendFileSync(file, markdown);
  } catch (error) {
    console.error(`stepglass: could not write the step summary: ${describeFault(error)}`);
  }
}

export async function diffFolders({ paths, since, threshold, out, json, args }: Options): Promise<number> {
  if (out && statSync(out, { throwIfNoEntry: false })?.isFile()) {
    throw new UsageError(`--out takes a folder for the review page here, and ${out} is a file`);
  }
  const terminal = detectTerminal();
  const compared =
    since === undefined
      ? twoFolders(...(paths as [string, string]))
      : await (require('./git.js') as typeof import('./git.js')).sinceCommit(since, paths, scratchFolder());
  const summary = findStepSummary();
  const comparison = await compare(compared, threshold, {
    terminal,
    commands: { stepglass: commandFor('stepglass'), shell },
    // No quoting of a final backslash suits both cmd and PowerShell.
    review: out ? undefined : ['diff', '--out', `${DEFAULT_RESULTS}/diff`, ...args.map(slashed)],
    summaryBytes: summary?.bytes,
  });
  process.stdout.write(json ? `${JSON.stringify(asJson(comparison))}\n` : comparison.digest);
  if (summary && comparison.markdown) appendSummary(summary.file, comparison.markdown);
  if (out) {
    const { writePage } = require('./diff-page.js') as typeof import('./diff-page.js');
    const url = await writePage(out, compared, comparison, threshold);
    if (!json) console.log(`  review: ${url}`);
  }
  return comparison.fails ? 1 : 0;
}
