import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeFault } from '../../shared/fault.js';

const said = new Set<string>();
let outputDir: string | undefined;

/** Workers come and go, so they leave a mark for each line in this folder, which every run empties. */
export function shareNoticesIn(folder: string): void {
  outputDir = folder;
}

function saidByAnotherWorker(line: string): boolean {
  if (!outputDir) return false;
  try {
    mkdirSync(outputDir, { recursive: true });
    const mark = `.stepglass-said-${createHash('sha256').update(line).digest('hex').slice(0, 16)}`;
    writeFileSync(join(outputDir, mark), '', { flag: 'wx' });
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EEXIST';
  }
}

/** Says once in a run what is lost, and why. No fault of ours may reach a test. */
export function notice(loss: string, cause: unknown): void {
  const line = `stepglass/register: ${loss}: ${describeFault(cause)}`;
  if (!said.has(line) && !saidByAnotherWorker(line)) console.error(line);
  said.add(line);
}

/** Gives what `work` gives, or nothing if it throws. */
export function tolerate<Result>(loss: string, work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    notice(loss, error);
    return undefined;
  }
}
