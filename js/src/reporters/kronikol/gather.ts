// Copies what the core needs from Playwright's objects.
import { resolve } from 'node:path';
import type { FullConfig, Suite, TestCase, TestResult } from '@playwright/test/reporter';
import { gatherTest, type RunConfig, relativeFile } from '../../playwright/steps.js';
import { folderHolding } from '../../shared/files.js';
import type { ConfiguredReporter } from '../../shared/reporters.js';
import type { kronikol } from '../../wasm/operations.generated.js';
import { TEST_ID_ATTACHMENT, traceIdOf } from '../../worker/identity/test-id.js';

/** What is the same for every test of a run. */
export interface RunFacts {
  config: FullConfig;
  repository: RunConfig;
  hasSeveralProjects: boolean;
}

export function gatherRun(config: FullConfig, suite: Suite, configDir: string): RunFacts {
  return {
    config,
    repository: { version: config.version, rootDir: folderHolding('.git', configDir) ?? configDir },
    // In a merge, the configuration lists no projects or lists them once for each shard.
    hasSeveralProjects:
      new Set([...config.projects.map(({ name }) => name), ...suite.suites.map(({ title }) => title)]).size > 1,
  };
}

export function gatherAttempt(
  test: TestCase,
  result: TestResult,
  { config, repository, hasSeveralProjects }: RunFacts,
): Omit<kronikol.Attempt, 'attachments' | 'filePrefix' | 'options'> {
  const [, project, , ...titles] = test.titlePath();
  return {
    testId: testIdOf(test),
    playwrightTestId: test.id,
    file: relativeFile(config, specFileOf(test.parent) ?? test.location.file),
    sourceFile: relativeFile(repository, test.location.file),
    sourceLine: test.location.line,
    titles: titles.filter(Boolean),
    project: hasSeveralProjects ? project : undefined,
    repeat: test.repeatEachIndex,
    retry: result.retry,
    tags: test.tags,
    baseURL: baseURLOf(test),
    status: result.status,
    expectedStatus: test.expectedStatus,
    test: gatherTest(result, config),
  };
}

/** An attempt whose worker crashed may have lost its attachment, so any attempt's will do. */
function testIdOf(test: TestCase): string {
  const attached = test.results
    .flatMap(({ attachments }) => attachments)
    .findLast(({ name }) => name.toLowerCase() === TEST_ID_ATTACHMENT);
  return attached?.body?.toString().trim() || traceIdOf(test.id);
}

/** A test declared by a shared helper is located in the helper, but belongs to the file that called it. */
function specFileOf(suite: Suite): string | undefined {
  return suite.parent?.location ? specFileOf(suite.parent) : suite.location?.file;
}

function baseURLOf(test: TestCase): string | undefined {
  const baseURL = test.parent.project()?.use?.baseURL;
  return typeof baseURL === 'string' ? baseURL : undefined;
}

/** The files of playwright-bdd's `cucumberReporter('message', { outputFile })`. */
export function cucumberMessageFiles(reporters: readonly ConfiguredReporter[], configDir: string): string[] {
  return reporters.flatMap(([, options]) =>
    options?.$type === 'message' && typeof options.outputFile === 'string'
      ? [resolve(configDir, options.outputFile)]
      : [],
  );
}
