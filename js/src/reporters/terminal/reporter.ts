import { relative } from 'node:path';
import type {
  FullConfig,
  FullResult,
  Reporter,
  Suite,
  TestCase,
  TestError,
  TestResult,
  TestStep,
} from '@playwright/test/reporter';
import { htmlReportUrl } from '../../playwright/html-report.js';
import { type List, type ListEvents, loadList } from '../../playwright/list-reporter.js';
import { noticeResult, noticeStep, watchSecrets } from '../../playwright/run-secrets.js';
import { maskLive } from '../../playwright/terminal-mask.js';
import { nearestPackageDir } from '../../results/paths.js';
import { describeFault, printable } from '../../shared/fault-text.js';
import { checkOptions, type PlaywrightOptions } from '../../shared/options.js';
import { configDirOf, configuredReporters } from '../../shared/reporters.js';
import { outliveReaders } from '../../shared/stdio.js';
import { detectTerminal } from '../../shared/terminal.js';
import { Inspector } from './inspector.js';
import { DEFAULT_MAX_IMAGES, modeFromEnvironment, rules, type StepglassOptions } from './options.js';
import { Queue } from './queue.js';

const TERMINAL_REPORTERS = ['list', 'line', 'dot', 'failures'];

/** Playwright's `list` reporter, with each screenshot diff under its failing test. */
export class StepglassReporter implements Reporter {
  readonly #options: StepglassOptions & PlaywrightOptions;
  readonly #queue = new Queue((error) => process.stdout.write(`stepglass: ${describeFault(error)}\n`));
  /** Unset while another reporter prints the progress. */
  #list: List | undefined;
  #whatMoved: string | undefined;
  #inspector: Inspector | undefined;
  /** Without a list, the diffs wait here for the end of the run. */
  readonly #heldBack: string[] = [];
  #config: FullConfig | undefined;
  #endMerge: (() => void) | undefined;

  constructor(options: StepglassOptions = {}) {
    checkOptions('stepglass', options, rules);
    modeFromEnvironment();
    this.#options = options;
    // Under --list, Playwright adds its own listing.
    if (this.#options._mode === 'list') return;
    const list = loadList(options);
    if (typeof list === 'string') this.#whatMoved = list;
    else this.#list = list;
    if (this.#list && options.foldCallLogs) {
      this.#list.foldCallLog = (result, error) => this.#inspector?.explained(result, error) ?? false;
    }
    outliveReaders();
  }

  /** This generation of Playwright's interface also passes on what a web server prints before the run begins. */
  version(): 'v2' {
    return 'v2';
  }

  printsToStdio(): boolean {
    return this.#list !== undefined;
  }

  onConfigure(config: FullConfig): void {
    this.#config = config;
    this.#queue.add(() => {
      const reporters = configuredReporters(config, this.#options);
      if (reporters.some(([name]) => TERMINAL_REPORTERS.includes(name))) this.#list = this.#whatMoved = undefined;
      const configDir = configDirOf(config, this.#options);
      this.#inspector = new Inspector({
        config,
        configDir,
        root: nearestPackageDir(configDir),
        merging: this.#options._mode === 'merge',
        writesBlob: reporters.some(([name]) => name === 'blob'),
        record: this.#options.record ?? true,
        revealInput: this.#options.revealInput ?? false,
        stepSummary: this.#options.stepSummary ?? true,
        maxImages: this.#options.maxImages ?? DEFAULT_MAX_IMAGES,
        terminal: () => detectTerminal(this.#options),
        reportUrl: (test) => htmlReportUrl(reporters, configDir, test.id),
      });
    });
    this.#send((list) => list.onConfigure(config));
  }

  onBegin(configOrSuite: FullConfig | Suite, suite?: Suite): void {
    // Old versions have no onConfigure.
    if (suite) this.onConfigure(configOrSuite as FullConfig);
    if (this.#config) watchSecrets(this.#config, this.#options);
    // A shard tells of its secrets after the text that holds them, so a merge prints nothing until it has read all.
    if (this.#options._mode === 'merge') {
      const ended = new Promise<void>((resolve) => {
        this.#endMerge = resolve;
      });
      this.#queue.add(() => ended);
    }
    if (this.#options._mode !== 'list') this.#inspector?.begin(suite ?? (configOrSuite as Suite));
    this.#send((list) => list.onBegin(suite ?? (configOrSuite as Suite)));
  }

  onTestBegin(test: TestCase, result: TestResult): void {
    this.#send((list) => list.onTestBegin(test, result));
  }

  onStepBegin(test: TestCase, result: TestResult, step: TestStep): void {
    if (step.category === 'test.step') this.#send((list) => list.onStepBegin(test, result, step));
  }

  onStepEnd(test: TestCase, result: TestResult, step: TestStep): void {
    noticeStep(result, step);
    this.#inspector?.stepEnded(test, result, step);
    if (step.category === 'test.step') this.#send((list) => list.onStepEnd(test, result, step));
  }

  onStdOut(chunk: string | Buffer, test?: TestCase, result?: TestResult): void {
    this.#send((list) => list.onStdOut(chunk, test, result));
  }

  onStdErr(chunk: string | Buffer, test?: TestCase, result?: TestResult): void {
    this.#send((list) => list.onStdErr(chunk, test, result));
  }

  onError(error: TestError): void {
    this.#inspector?.noteError();
    this.#send((list) => list.onError(error));
  }

  async onTestPaused(test: TestCase, result: TestResult): Promise<void> {
    await this.#queue.drain();
    await this.#list?.events.onTestPaused?.(test, result);
  }

  onTestEnd(test: TestCase, result: TestResult): void {
    noticeResult(result);
    const inspection = this.#inspector?.prepare(test, result);
    const print = (below: string): void => {
      if (this.#list) this.#list.endTest(test, result, below);
      else if (below) this.#heldBack.push(`${this.#masked(heading(test, result))}\n${below}`);
    };
    this.#queue.add(() =>
      inspection
        ? inspection().then(print, (error) => print(`       stepglass: ${describeFault(error)}\n`))
        : print(''),
    );
  }

  async onEnd(result: FullResult): Promise<void> {
    this.#endMerge?.();
    this.#queue.add(() => this.#list?.events.onEnd(result));
    this.#queue.add(() => this.#printClosing(result));
    await this.#queue.drain();
  }

  async #printClosing(result: FullResult): Promise<void> {
    const notice =
      this.#whatMoved &&
      `  stepglass: ${this.#whatMoved} (the list rows need Playwright 1.62.1 or later), so diffs come at the end\n`;
    for (const block of [notice, ...this.#heldBack]) if (block) process.stdout.write(`\n${block}`);
    const summary = await this.#inspector?.close(result);
    // A `line` reporter that comes after this one erases the last line.
    if (summary) process.stdout.write(`\n${summary}${this.#list ? '' : '\n'}`);
  }

  async onExit(): Promise<void> {}

  #masked(text: string): string {
    return this.#options.revealInput ? text : maskLive(text);
  }

  #send(event: (list: ListEvents) => void): void {
    this.#queue.add(() => this.#list?.send(event));
  }
}

function heading(test: TestCase, { retry }: TestResult): string {
  const [, project, , ...titles] = test.titlePath();
  const { file, line, column } = test.location;
  const parts = [...(project ? [`[${project}]`] : []), `${relative(process.cwd(), file)}:${line}:${column}`, ...titles];
  return printable(`  ✘  ${parts.join(' › ')}${retry ? ` (retry #${retry})` : ''}`);
}
