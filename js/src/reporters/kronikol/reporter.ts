import { join, resolve } from 'node:path';
import type { FullConfig, Reporter, Suite, TestCase, TestResult } from '@playwright/test/reporter';
import { describeFault } from '../../shared/fault.js';
import { portablePath } from '../../shared/files.js';
import type { PlaywrightOptions } from '../../shared/options.js';
import { shell } from '../../shared/package-runner.js';
import { configDirOf, configuredReporters } from '../../shared/reporters.js';
import type { Attachment } from '../../shared/results.js';
import { outliveReaders, stdoutIsData } from '../../shared/stdio.js';
import { call, callWithOutputs } from '../../wasm/call.js';
import type { kronikol } from '../../wasm/operations.generated.js';
import { beginRun } from '../../worker/identity/test-id.js';
import { Attachments } from './attachments.js';
import { cucumberMessageFiles, gatherAttempt, gatherRun, type RunFacts } from './gather.js';
import { type KronikolReporterOptions, readOptions } from './options.js';
import { ATTACHMENTS_DIR, Output, TAPS_DIR, TESTS_FILE } from './output.js';

const LOST_ATTACHMENT = 'an attachment was not saved';

interface Run extends RunFacts {
  configDir: string;
  output: Output;
  attachments: Attachments;
}

/** Writes the records from which `kronikol ingest` draws each test as a sequence diagram. */
export class KronikolReporter implements Reporter {
  readonly #given: KronikolReporterOptions & PlaywrightOptions;
  readonly #options: kronikol.Options;
  #run: Run | undefined;
  #attempts = 0;
  readonly #recorded = new Set<TestCase>();
  readonly #held: [TestCase, TestResult][] = [];
  /** By what was lost, the first cause and how often. Told at the end, where it spoils no live display. */
  readonly #faults = new Map<string, { cause: string; count: number }>();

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
    this.#guard('nothing was recorded', () => {
      const configDir = configDirOf(config, this.#given);
      const output = new Output(resolve(configDir, this.#given.outputDir ?? 'kronikol-results'));
      this.#run = {
        ...gatherRun(config, suite, configDir),
        configDir,
        output,
        attachments: new Attachments(output.dir),
      };
    });
  }

  onStepEnd(test: TestCase, result: TestResult): void {
    const run = this.#run;
    if (run && run.config.preserveOutput !== 'always' && this.#given._mode !== 'merge')
      run.attachments.hold(test, result);
  }

  onTestEnd(test: TestCase, result: TestResult): void {
    // A merge cannot work out the shards' ids, and must look for them in later attempts too.
    if (this.#given._mode === 'merge') this.#held.push([test, result]);
    else this.#record(test, result);
  }

  onEnd(): void {
    outliveReaders();
    for (const [test, result] of this.#held) this.#record(test, result);
    this.#guard('the run has no summary', () => this.#finish());
    for (const [loss, { cause, count }] of this.#faults) {
      console.error(`stepglass/kronikol: ${loss}: ${cause}${count > 1 ? ` (and ${count - 1} more)` : ''}`);
    }
  }

  #record(test: TestCase, result: TestResult): void {
    const run = this.#run;
    if (!run) return;
    const { attachments } = run;
    attachments.hold(test, result);
    const textOf = (attachment: Attachment): string | undefined => {
      try {
        return attachments.textOf(attachment);
      } catch (error) {
        return void this.#note(LOST_ATTACHMENT, error);
      }
    };
    const save = ({ attachment, path, text }: kronikol.File): boolean =>
      this.#guard(LOST_ATTACHMENT, () => attachments.save(result.attachments[attachment] as Attachment, path, text));
    this.#guard('a test was not recorded', () => {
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
      run.output.append(records.outputs);
      this.#recorded.add(test);
    });
    this.#guard('a temporary file was left', () => attachments.release(result));
  }

  #finish(): void {
    if (!this.#run) return;
    const { config, configDir, output } = this.#run;
    this.#run = undefined;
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

  #guard(loss: string, work: () => void): boolean {
    try {
      work();
      return true;
    } catch (error) {
      this.#note(loss, error);
      return false;
    }
  }

  #note(loss: string, error: unknown): void {
    const { cause = describeFault(error), count = 0 } = this.#faults.get(loss) ?? {};
    this.#faults.set(loss, { cause, count: count + 1 });
  }
}
