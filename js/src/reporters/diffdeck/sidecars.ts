// Asks the core for the sidecars of videos.
import { statSync } from 'node:fs';
import type { FullConfig, TestCase, TestResult } from '@playwright/test/reporter';
import { gatherTest, relativeFile } from '../../playwright/steps.js';
import { callWithOutputs } from '../../wasm/call.js';
import type { timeline } from '../../wasm/operations.generated.js';
import type { RunSettings } from './settings.js';

const { version } = require('../../../package.json');

export interface Attempt {
  test: TestCase;
  result: TestResult;
  videos: timeline.Video[];
}

/** One for each of the attempt's videos, in their order. */
export function sidecarsOf({ test, result, videos }: Attempt, config: FullConfig, settings: RunSettings): Buffer[] {
  const { options, token, branch, commit } = settings;
  const { align, revealInput, stepCategories: categories } = options;
  return callWithOutputs('diffdeckSidecars', {
    timeline: { test: gatherTest(result, config), videos, align, categories, revealInput },
    title: test.title,
    file: relativeFile(config, test.location.file),
    testId: test.id,
    status: result.status,
    retry: result.retry,
    branch,
    commit,
    version,
    token,
  }).outputs;
}

/** For a video that was saved when no sidecar could be. */
export function sidecarOfUnknownTest(videoPath: string): Buffer {
  const test = { playwright: '', startTime: statSync(videoPath).mtimeMs, durationMs: 0, steps: [] };
  return callWithOutputs('diffdeckSidecars', {
    timeline: { test, videos: [{ attachment: 0, fileName: '', head: '' }] },
    title: 'Unknown test',
    testId: '',
    status: '',
    retry: 0,
    version,
  }).outputs[0] as Buffer;
}
