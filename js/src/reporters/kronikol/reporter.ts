import { join, resolve } from 'node:path';
import type { FullConfig, Reporter, Suite, TestCase, TestResult, TestStep } from '@playwright/test/reporter';
import { Rescue } from '../../playwright/rescue.js';
import { noticeResult, noticeStep, watchSecrets } from '../../playwright/run-secrets.js';
import { Faults, faultLine } from '../../shared/faults.js';
import { portablePath } from '../../shared/files.js';
import type { PlaywrightOptions } from '../../shared/options.js';
import { shell } from '../../shared/package-runner.js';
import { configDirOf, configuredReporters } from '../../shared/reporters.js';
import { outliveReaders, stdoutIsData } from '../../shared/stdio.js';
import { call } from '../../wasm/call.js';
import type { kronikol } from '../../wasm/operations.generated.js';
import { beginRun } from '../../worker/identity/test-id.js';
import { cucumberMessageFiles, gatherRun } from './gather.js';
import { type KronikolReporterOptions, readOptions } from './options.js';
import { Output, TAPS_DIR, TESTS_FILE } from './output.js';
import { Recorder } from './recorder.js';

interface Run {
  output: Output;
  rescue: Rescue;
  recorder: Recorder;
  cucumberMessages: string[];
  stream: 'log' | 'error';
}

/** Writes the records from which `kronikol ingest` draws each test as a sequence diagram. */
export class KronikolReporter implements Reporter {
  readonly #given: KronikolReporterOptions & PlaywrightOptions;
  readonly #options: kronikol.Options;
  #run: Run | undefined;
  readonly #held: [TestCase, TestResult][] = [];
  readonly #faults = new Faults();

  constructor(options: KronikolReporterOptions = {}) {
    this.#given = options;
    this.#options = readOptions(options);
  }

  printsToStdio(): boolean {
    return false;
  }

  onBegin(config: FullConfig, suite: Suite): void {
    // Old versions of Playwright do not pass the mode.
    if (this.#given._mode === 'list' || process.argv.includes('--list')) return;
    beginRun();
    watchSecrets(config, this.#given);
    const faults = this.#faults;
    this.#run = faults.tolerate('nothing was recorded', (): Run => {
      const configDir = configDirOf(config, this.#given);
      const reporters = configuredReporters(config, this.#given);
      const cucumberMessages = cucumberMessageFiles(reporters, configDir);
      const output = new Output(resolve(configDir, this.#given.outputDir ?? 'kronikol-results'));
      const rescue = new Rescue({ config, merging: this.#given._mode === 'merge', wants: () => true });
      const options = { ...this.#options, cucumberMessages: cucumberMessages.length > 0 };
      const recorder = new Recorder({ ...gatherRun(config, suite, configDir), options, output, rescue, faults });
      return { output, rescue, recorder, cucumberMessages, stream: stdoutIsData(reporters) ? 'error' : 'log' };
    });
  }

  onStepEnd(test: TestCase, result: TestResult, step: TestStep): void {
    this.#run?.rescue.stepEnded(test, result);
    noticeStep(result, step);
  }

  onTestEnd(test: TestCase, result: TestResult): void {
    // A merge cannot work out the shards' ids, and must look for them in later attempts too.
    if (this.#given._mode === 'merge') this.#held.push([test, result]);
    else this.#run?.recorder.record(test, result);
    noticeResult(result);
  }

  onEnd(): void {
    outliveReaders();
    const run = this.#run;
    this.#run = undefined;
    if (run) {
      for (const [test, result] of this.#held.splice(0)) run.recorder.record(test, result);
      this.#faults.tolerate('a secret may be left in the records', () => run.recorder.hideLateSecrets());
      run.rescue.close();
      this.#faults.tolerate('the run has no summary', () => finish(run));
    }
    for (const fault of this.#faults.takeUntold()) console.error(`stepglass/kronikol: ${faultLine(fault)}`);
  }
}

function finish({ output, recorder, cucumberMessages, stream }: Run): void {
  output.close();
  if (recorder.testCount === 0) return;
  const typed = (path: string): string => portablePath(process.cwd(), path) || '.';
  const { text } = call('kronikolSummary', {
    tests: recorder.testCount,
    outputDir: typed(output.dir),
    tapsDir: typed(join(output.dir, TAPS_DIR)),
    testsFile: typed(join(output.dir, TESTS_FILE)),
    reportDir: typed(join(output.dir, 'report')),
    cucumberMessages: cucumberMessages.map(typed),
    withheldTraces: recorder.withheldTraces,
    noCalls: !recorder.hasCalls && !output.hasTap(),
    shell,
  });
  console[stream](`\n${text}`);
}
