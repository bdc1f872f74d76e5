// Copies a result's steps into the shape that the core reads. Nothing is interpreted or masked here.
import type { FullConfig, Location, TestResult, TestStep } from '@playwright/test/reporter';
import { portablePath } from '../shared/files.js';
import type { step } from '../wasm/operations.generated.js';
import { copyError } from './errors.js';
import { learnedSoFar, noticeResult } from './run-secrets.js';
import { copyStep, forEachStep } from './step-tree.js';

export type RunConfig = Pick<FullConfig, 'rootDir' | 'version'>;

const relativeFiles = new WeakMap<RunConfig, Map<string, string>>();

/** A source file relative to `rootDir`. Remembered, since working it out costs more than the rest of a step. */
export function relativeFile(config: RunConfig, file: string): string {
  const known = relativeFiles.get(config) ?? new Map<string, string>();
  let relative = known.get(file);
  if (relative === undefined) {
    relative = portablePath(config.rootDir, file);
    relativeFiles.set(config, known.set(file, relative));
  }
  return relative;
}

export const describeLocation = (config: RunConfig, location: Location | undefined): string | undefined =>
  location && `${relativeFile(config, location.file)}:${location.line}:${location.column}`;

/** The test comes with the secrets that the run has shown so far, so this may load the core. */
export function gatherTest(result: TestResult, config: RunConfig): step.Test {
  noticeResult(result);
  const startTime = result.startTime.getTime();
  const steps: step.Reported[] = [];
  let hasErrors = result.errors.length > 0;
  forEachStep(result, (current, depth) => {
    const { location, attachments } = current;
    const copy = copyStep(current);
    copy.depth = depth || undefined;
    copy.startMs = current.startTime.getTime() - startTime;
    copy.location = describeLocation(config, location);
    copy.skipped = current.annotations?.some(({ type }) => type === 'skip') || undefined;
    copy.attachments = attachments?.length ? indexesOf(attachments, result) : undefined;
    hasErrors ||= copy.error !== undefined;
    steps.push(copy);
  });
  return {
    playwright: config.version,
    startTime,
    durationMs: result.duration,
    steps,
    errors: result.errors.map(copyError),
    known: learnedSoFar(config.version, hasErrors),
  };
}

function indexesOf(attachments: TestStep['attachments'], result: TestResult): number[] {
  return attachments.map((attachment) => result.attachments.indexOf(attachment)).filter((index) => index >= 0);
}
