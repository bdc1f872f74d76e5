// GitHub's step summary, which every step of a job may add to.
import { statSync } from 'node:fs';
import { fromEnvironment } from './options.js';

export interface StepSummary {
  file: string;
  /** How much of its size limit is already used. */
  bytes: number;
}

export function findStepSummary(): StepSummary | undefined {
  const file = fromEnvironment('GITHUB_STEP_SUMMARY')?.value;
  return file ? { file, bytes: statSync(file, { throwIfNoEntry: false })?.size ?? 0 } : undefined;
}
