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
import { describeFault, printable } from '../../shared/fault.js';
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

  constructor(options: StepglassOptions = {}) {
    checkOptions('stepglass', options, rules);
    modeFromEnvironment();
    this.#options = options;
    // Under --list, Playwright adds its own listing.
    if (this.#options._mode === 'list') return;
    const list = loadList(options);
    if (typeof list === 'string') this.#whatMoved = list;
    else this.#list = list;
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
    this.#queue.add(() => {
      const reporters = configuredReporters(config, this.#options);
      if (reporters.some(([name]) => TERMINAL_REPORTERS.includes(name))) this.#list = this.#whatMoved = undefined;
      const configDir = configDirOf(config, this.#options);
      this.#inspector = new Inspector({
        config,
        configDir,
        merging: this.#options._mode === 'merge',
        writesBlob: reporters.some(([name]) => name === 'blob'),
        record: this.#options.record ?? true,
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
    this.#send((list) => list.onBegin(suite ?? (configOrSuite as Suite)));
  }

  onTestBegin(test: TestCase, result: TestResult): void {
    this.#send((list) => list.onTestBegin(test, result));
  }

  onStepBegin(test: TestCase, result: TestResult, step: TestStep): void {
    if (step.category === 'test.step') this.#send((list) => list.onStepBegin(test, result, step));
  }

  onStepEnd(test: TestCase, result: TestResult, step: TestStep): void {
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
    this.#send((list) => list.onError(error));
  }

  async onTestPaused(test: TestCase, result: TestResult): Promise<void> {
    await this.#queue.drain();
    await this.#list?.events.onTestPaused?.(test, result);
  }

  onTestEnd(test: TestCase, result: TestResult): void {
    const inspection = this.#inspector?.prepare(test, result);
    const print = (below: string): void => {
      if (this.#list) this.#list.endTest(test, result, below);
      else if (below) this.#heldBack.push(`${heading(test, result)}\n${below}`);
    };
    this.#queue.add(() =>
      inspection
        ? inspection().then(print, (error) => print(`       stepglass: ${describeFault(error)}\n`))
        : print(''),
    );
  }

  async onEnd(result: FullResult): Promise<void> {
    this.#queue.add(() => this.#list?.events.onEnd(result));
    this.#queue.add(() => this.#printClosing());
    await this.#queue.drain();
  }

  async #printClosing(): Promise<void> {
    const notice =
      this.#whatMoved &&
      `  stepglass: ${this.#whatMoved} (the list rows need Playwright 1.62.1 or later), so diffs come at the end\n`;
    for (const block of [notice, ...this.#heldBack]) if (block) process.stdout.write(`\n${block}`);
    const summary = await this.#inspector?.summary();
    // A `line` reporter that comes after this one erases the last line.
    if (summary) process.stdout.write(`\n${summary}${this.#list ? '' : '\n'}`);
  }

  async onExit(): Promise<void> {}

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
