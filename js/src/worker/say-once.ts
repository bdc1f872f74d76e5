// Prints a line once in a run, however many workers have it to say.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TestInfo } from '@playwright/test';
import { sha256 } from '../shared/sha256.js';

const said = new Set<string>();
let outputDir: string | undefined;

/** Workers come and go, so they leave a mark for each line in an output folder. Until then, each speaks for itself. */
export function shareWithOtherWorkers({ config, project }: TestInfo): void {
  outputDir = (config.projects[0] ?? project).outputDir;
}

function saidByAnotherWorker(line: string): boolean {
  if (!outputDir) return false;
  try {
    mkdirSync(outputDir, { recursive: true });
    // The runner's id tells runs apart, since one that leaves the first project out does not empty its folder.
    const mark = `.stepglass-said-${sha256(`${process.ppid} ${line}`).slice(0, 16)}`;
    writeFileSync(join(outputDir, mark), '', { flag: 'wx' });
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EEXIST';
  }
}

export function sayOnce(line: string): void {
  if (!said.has(line) && !saidByAnotherWorker(line)) console.error(line);
  said.add(line);
}
