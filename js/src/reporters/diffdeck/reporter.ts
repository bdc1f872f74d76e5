import type { FullConfig, FullResult, Reporter, TestCase, TestResult, TestStep } from '@playwright/test/reporter';
import { noticeResult, noticeStep, watchSecrets } from '../../playwright/run-secrets.js';
import { describeFault } from '../../shared/fault-text.js';
import type { PlaywrightOptions } from '../../shared/options.js';
import { configuredReporters } from '../../shared/reporters.js';
import { outliveReaders, stdoutIsData } from '../../shared/stdio.js';
import { Run } from './run.js';
import { checkedOptions, findDestination, type RunSettings, setting } from './settings.js';
import type { DiffDeckReporterOptions } from './types.js';

/** Sends each test's videos to DiffDeck with their step timelines, or writes sidecars for a later upload. */
export class DiffDeckReporter implements Reporter {
  readonly #settings: RunSettings;
  readonly #quiet: boolean;
  /** Why this reporter does nothing, if so. */
  readonly #idleBecause: string | undefined;
  #run: Run | undefined;
  readonly #merged: [TestCase, TestResult][] = [];
  #sawTest = false;
  #stdoutHoldsReport = false;

  constructor(given: DiffDeckReporterOptions & PlaywrightOptions = {}) {
    const options = checkedOptions(given);
    const mode = setting(options, 'mode');
    const destination = mode === 'write' ? undefined : findDestination(options);
    this.#quiet = options.quiet ?? false;
    this.#settings = {
      options,
      destination,
      token: options.token?.trim() ?? process.env.DIFFDECK_TOKEN?.trim(),
      branch: setting(options, 'branch'),
      commit: setting(options, 'commitSha'),
    };
    if (options._mode === 'merge' && !mode) {
      this.#idleBecause =
        "nothing is sent under merge-reports, since the shards usually sent their own. To send from here, set mode: 'upload' or DIFFDECK_MODE=upload";
    } else if (mode !== 'write' && !destination) {
      this.#idleBecause = 'there is no token, so no video was sent. Set DIFFDECK_TOKEN or the token option';
    }
  }

  printsToStdio(): boolean {
    return false;
  }

  onBegin(config: FullConfig): void {
    this.#run = this.#idleBecause ? undefined : new Run(this.#settings, config);
    if (this.#run) watchSecrets(config, this.#settings.options);
    this.#sawTest = false;
    this.#stdoutHoldsReport = stdoutIsData(configuredReporters(config, this.#settings.options));
  }

  onStepEnd(test: TestCase, result: TestResult, step: TestStep): void {
    if (!this.#run) return;
    this.#run.stepEnded(test, result);
    noticeStep(result, step);
  }

  onTestEnd(test: TestCase, result: TestResult): void {
    this.#sawTest = true;
    if (!this.#run) return;
    noticeResult(result);
    // A shard tells of its secrets in notes that can come after the text that shows them.
    if (this.#settings.options._mode === 'merge') this.#merged.push([test, result]);
    else this.#run.testEnded(test, result);
  }

  /** All output waits until here: a line printed among the tests would corrupt the list reporter's live rows. */
  async onEnd(result?: FullResult): Promise<void> {
    const warn = (line: string) => this.#quiet || console.error(line);
    const say = this.#stdoutHoldsReport ? warn : (line: string) => this.#quiet || console.log(line);
    outliveReaders();
    try {
      for (const ended of this.#merged.splice(0)) this.#run?.testEnded(...ended);
      const summary = await this.#run?.end(result?.status === 'interrupted', say);
      if (!this.#sawTest) return;
      if (this.#idleBecause) warn(`DiffDeck: ${this.#idleBecause}`);
      for (const line of summary?.warnings ?? []) warn(line);
      for (const line of summary?.closing ?? []) say(line);
    } catch (error) {
      warn(`DiffDeck: ${describeFault(error)}. Any video that was not sent is in stepglass-unsent`);
    }
  }
}
