import { join, resolve } from 'node:path';
import type { FullConfig, Reporter, Suite, TestCase, TestResult } from '@playwright/test/reporter';
import { Rescue } from '../../playwright/rescue.js';
import { Faults, faultLine } from '../../shared/faults.js';
import { portablePath } from '../../shared/files.js';
import type { PlaywrightOptions } from '../../shared/options.js';
import { shell } from '../../shared/package-runner.js';
import { configDirOf, configuredReporters } from '../../shared/reporters.js';
import type { Attachment } from '../../shared/results.js';
import { outliveReaders, stdoutIsData } from '../../shared/stdio.js';
import { call, callWithOutputs } from '../../wasm/call.js';
import type { kronikol } from '../../wasm/operations.generated.js';
import { beginRun } from '../../worker/identity/test-id.js';
import { readText, saveAttachment } from './attachments.js';
import { cucumberMessageFiles, gatherAttempt, gatherRun, type RunFacts } from './gather.js';
import { type KronikolReporterOptions, readOptions } from './options.js';
import { ATTACHMENTS_DIR, Output, TAPS_DIR, TESTS_FILE } from './output.js';

const LOST_ATTACHMENT = 'an attachment was not saved';

interface Run extends RunFacts {
  configDir: string;
  output: Output;
  rescue: Rescue;
}

/** Writes the records from which `kronikol ingest` draws each test as a sequence diagram. */
export class KronikolReporter implements Reporter {
  readonly #given: KronikolReporterOptions & PlaywrightOptions;
  readonly #options: kronikol.Options;
  #run: Run | undefined;
  #attempts = 0;
  readonly #recorded = new Set<TestCase>();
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
    this.#faults.tolerate('nothing was recorded', () => {
      const configDir = configDirOf(config, this.#given);
      const output = new Output(resolve(configDir, this.#given.outputDir ?? 'kronikol-results'));
      this.#run = {
        ...gatherRun(config, suite, configDir),
        configDir,
        output,
        rescue: new Rescue({ config, merging: this.#given._mode === 'merge', wants: () => true }),
      };
    });
  }

  onStepEnd(test: TestCase, result: TestResult): void {
    this.#run?.rescue.stepEnded(test, result);
  }

  onTestEnd(test: TestCase, result: TestResult): void {
    // A merge cannot work out the shards' ids, and must look for them in later attempts too.
    if (this.#given._mode === 'merge') this.#held.push([test, result]);
    else this.#record(test, result);
  }

  onEnd(): void {
    outliveReaders();
    for (const [test, result] of this.#held) this.#record(test, result);
    this.#faults.tolerate('the run has no summary', () => this.#finish());
    for (const fault of this.#faults.takeUntold()) console.error(`stepglass/kronikol: ${faultLine(fault)}`);
  }

  #record(test: TestCase, result: TestResult): void {
    const run = this.#run;
    if (!run) return;
    const { rescue, output } = run;
    rescue.testEnded(test, result);
    const textOf = (attachment: Attachment) =>
      this.#faults.tolerate(LOST_ATTACHMENT, () => readText(attachment, rescue));
    const save = ({ attachment, path, text }: kronikol.File) =>
      this.#faults.tolerate(LOST_ATTACHMENT, () => {
        saveAttachment(result.attachments[attachment] as Attachment, join(output.dir, path), text, rescue);
        return true;
      });
    this.#faults.tolerate('a test was not recorded', () => {
      const attempt = {
        ...gatherAttempt(test, result, run, textOf),
        filePrefix: `${ATTACHMENTS_DIR}/${++this.#attempts}-`,
        options: this.#options,
      };
      let records = callWithOutputs('kronikolRecords', attempt);
      const lost = records.response.files.filter((file) => !save(file));
      if (lost.length > 0) {
        for (const { attachment } of lost) Object.assign(attempt.attachments?.[attachment] ?? {}, { empty: true });
        records = callWithOutputs('kronikolRecords', attempt);
      }
      output.append(records.outputs);
      this.#recorded.add(test);
    });
    rescue.release(result);
  }

  #finish(): void {
    if (!this.#run) return;
    const { config, configDir, output, rescue } = this.#run;
    this.#run = undefined;
    rescue.close();
    output.close();
    if (this.#recorded.size === 0) return;
    const reporters = configuredReporters(config, this.#given);
    const typed = (path: string): string => portablePath(process.cwd(), path) || '.';
    const { text } = call('kronikolSummary', {
      tests: this.#recorded.size,
      outputDir: typed(output.dir),
      tapsDir: typed(join(output.dir, TAPS_DIR)),
      testsFile: typed(join(output.dir, TESTS_FILE)),
      reportDir: typed(join(output.dir, 'report')),
      cucumberMessages: cucumberMessageFiles(reporters, configDir).map(typed),
      shell,
    });
    console[stdoutIsData(reporters) ? 'error' : 'log'](`\n${text}`);
  }
}
