// The only file that touches Playwright's private ListReporter.
//
// That reporter redraws a running test's row by counting the lines printed since. Pictures and wrapped
// output cannot be counted, so the rows of running tests are taken off the screen and put back below them.
import { createRequire } from 'node:module';
import type {
  FullConfig,
  FullResult,
  Suite,
  TestCase,
  TestError,
  TestResult,
  TestStep,
} from '@playwright/test/reporter';
import { describeFault } from '../shared/fault-text.js';
import { TEST_ID_ATTACHMENT } from '../worker/identity/test-id.js';
import { COLOUR, disarm } from './disarm.js';
import { cutError, editMessage } from './errors.js';
import { maskFailure, maskLive } from './terminal-mask.js';

interface Screen {
  isTTY: boolean;
  ttyWidth: number;
  ttyHeight: number;
  stdout: NodeJS.WritableStream;
}

/** The events that pass straight through. */
export interface ListEvents {
  onConfigure(config: FullConfig): void;
  onBegin(suite: Suite): void;
  onTestBegin(test: TestCase, result: TestResult): void;
  onStepBegin(test: TestCase, result: TestResult, step: TestStep): void;
  onStepEnd(test: TestCase, result: TestResult, step: TestStep): void;
  onStdOut(chunk: string | Buffer, test?: TestCase, result?: TestResult): void;
  onStdErr(chunk: string | Buffer, test?: TestCase, result?: TestResult): void;
  onError(error: TestError): void;
  onTestPaused?(test: TestCase, result: TestResult): Promise<void>;
  onEnd(result: FullResult): Promise<void>;
}

interface PrivateList extends ListEvents {
  screen: Screen;
  _lastRow: number;
  _needNewLine: boolean;
  _testRows: Map<object, number>;
  _stepRows: Map<object, number>;
  onTestEnd(test: TestCase, result: TestResult): void;
  formatFailure(test: TestCase, index: number): string;
  formatError(error: TestError): { message: string };
  writeLine(line?: string): void;
  _appendLine(text: string, prefix: string): void;
  _updateLine(row: number, text: string, prefix: string): void;
  _updateLineCountAndNewLineFlagForOutput(text: string): void;
}

const NEEDED: (keyof PrivateList)[] = [
  ...([
    'onConfigure',
    'onBegin',
    'onTestBegin',
    'onStepBegin',
    'onStepEnd',
    'onStdOut',
    'onStdErr',
    'onError',
  ] as const),
  ...(['onTestEnd', 'onEnd', 'formatFailure', 'writeLine', 'screen', '_lastRow', '_needNewLine'] as const),
  ...(['_testRows', '_stepRows', '_appendLine', '_updateLine'] as const),
  '_updateLineCountAndNewLineFlagForOutput',
  'formatError',
];

export interface List {
  /** Every event goes through here, so that the rows of running tests stay right. */
  send(event: (list: ListEvents) => void): void;
  /** Prints the test's row with `below` under it. */
  endTest(test: TestCase, result: TestResult, below: string): void;
  events: ListEvents;
  /** Says which errors to show without their call logs. */
  foldCallLog?: (result: TestResult, error: TestError) => boolean;
}

type ListOptions = object & { revealInput?: boolean };

/** Gives the reporter, or says what has moved. */
export function loadList(options: ListOptions): List | string {
  let Base: new (options: object) => PrivateList;
  try {
    Base = createRequire(require.resolve('@playwright/test'))('playwright/lib/runner').ListReporter;
    if (typeof Base !== 'function') return 'playwright/lib/runner has no ListReporter';
    const probe = new Base(options);
    const moved = NEEDED.filter((name) => probe[name] === undefined);
    if (moved.length > 0) return `Playwright's ListReporter has no ${moved.join(', ')}`;
  } catch (error) {
    const hidden = /NOT_EXPORTED|NOT_FOUND/.test(String((error as NodeJS.ErrnoException).code));
    return hidden ? 'playwright/lib/runner is not exported' : `playwright/lib/runner failed: ${describeFault(error)}`;
  }
  return new (withLiveRows(Base))(options);
}

const withoutCallLog = (message: string): string => message.replace(/\n+Call log:.*/s, '');

/** The fixture's id looks like a token, but is what the user looks the test up by in a backend's log. */
function maskBesideTestId(text: string, id: string | undefined, mask: (text: string) => string): string {
  return (id ? text.split(id) : [text]).map((part) => mask(part)).join(id);
}

const bytesWritten = (): number => process.stdout.bytesWritten + process.stderr.bytesWritten;

function withLiveRows(Base: new (options: object) => PrivateList): new (options: ListOptions) => List {
  return class extends Base implements List {
    readonly events: ListEvents = this;
    readonly #lines = new Map<object, [text: string, prefix: string]>();
    /** In a finished line, their colour codes could not be told from Playwright's own. */
    readonly #colouredTitles = new Set<string>();
    #written = bytesWritten();
    #ending: TestResult | undefined;

    /** That of the failure that was last formatted, which is the next to be written. */
    #lastTestId: string | undefined;
    readonly #reveals: boolean;
    foldCallLog: List['foldCallLog'];

    constructor(options: ListOptions) {
      super(options);
      this.#reveals = options.revealInput ?? false;
      // With colours off, Playwright strips its own cursor movements too, and would pile up redrawn rows.
      if (this.screen.stdout !== process.stdout) this.screen = { ...this.screen, isTTY: false };
    }

    send(event: (list: ListEvents) => void): void {
      // Someone else has printed, so no row is where it was counted.
      if (this.screen.isTTY && (bytesWritten() || 0) !== (this.#written || 0)) {
        this._testRows.clear();
        this._stepRows.clear();
      }
      event(this);
      if (!this.screen.isTTY) return;
      if (this.#wouldScrollAway(2)) this.#lift();
      this.#restore();
      this.#written = bytesWritten();
    }

    endTest(test: TestCase, result: TestResult, below: string): void {
      this.send(() => {
        if (below) this.#lift();
        this.#ending = result;
        this.onTestEnd(test, result);
        this.#ending = undefined;
        this._testRows.delete(test);
        this.#lines.delete(test);
        if (below) process.stdout.write(below);
      });
    }

    override onBegin(suite: Suite): void {
      for (const test of suite.allTests()) this.#noteTitles(test.titlePath());
      super.onBegin(suite);
    }

    override onStepBegin(test: TestCase, result: TestResult, step: TestStep): void {
      this.#noteTitles([step.title]);
      super.onStepBegin(test, result, step);
    }

    #noteTitles(titles: string[]): void {
      for (const title of titles) if (title.includes('\x1b')) this.#colouredTitles.add(title);
    }

    override onStepEnd(test: TestCase, result: TestResult, step: TestStep): void {
      super.onStepEnd(test, result, step);
      this._stepRows.delete(step);
    }

    override formatFailure(test: TestCase, index: number): string {
      // By the time that an attempt's pictures are ready, the next attempt may have begun.
      const results = this.#ending ? test.results.slice(0, test.results.indexOf(this.#ending) + 1) : test.results;
      // Copies, since other reporters must see each error whole.
      const shown = results.map((result) => {
        const errors = result.errors.map((error) =>
          cutError(this.foldCallLog?.(result, error) ? editMessage(error, withoutCallLog) : error),
        );
        return Object.create(result, { errors: { value: errors } });
      });
      const text = super.formatFailure(Object.create(test, { results: { value: shown } }), index);
      const id = results.flatMap(({ attachments }) => attachments).find(({ name }) => name === TEST_ID_ATTACHMENT);
      this.#lastTestId = id?.body?.toString();
      return disarm(this.#reveals ? text : maskBesideTestId(text, this.#lastTestId, maskFailure), this.#colouredTitles);
    }

    override formatError(error: TestError): { message: string } {
      const { message } = super.formatError(cutError(error));
      return { message: this.#reveals ? message : maskFailure(message, error) };
    }

    override onStdOut(chunk: string | Buffer, test?: TestCase, result?: TestResult): void {
      super.onStdOut(this.#masked(chunk), test, result);
    }

    override onStdErr(chunk: string | Buffer, test?: TestCase, result?: TestResult): void {
      super.onStdErr(this.#masked(chunk), test, result);
    }

    /** Output without a secret keeps its bytes, which need not be text. */
    #masked<Chunk extends string | Buffer>(chunk: Chunk): Chunk | string {
      const text = chunk.toString();
      const masked = this.#reveals ? text : maskLive(text);
      return masked === text ? chunk : masked;
    }

    override writeLine(line = ''): void {
      const masked = maskBesideTestId(line, this.#lastTestId, (part) => this.#masked(part));
      super.writeLine(disarm(masked, this.#colouredTitles));
    }

    override _appendLine(text: string, prefix: string): void {
      super._appendLine(this.#remember(this._lastRow, text, prefix), prefix);
    }

    override _updateLine(row: number, text: string, prefix: string): void {
      super._updateLine(row, this.#remember(row, text, prefix), prefix);
    }

    /** Called just before any output but a row. */
    override _updateLineCountAndNewLineFlagForOutput(text: string): void {
      if (this.screen.isTTY) {
        const lines = text.split('\n');
        const countable = (line: string): boolean =>
          line.length * (/^[ -~]*$/.test(line) ? 1 : 2) < this.screen.ttyWidth &&
          !/\p{Cc}/u.test(line.replace(COLOUR, ''));
        if (lines.at(-1) || !lines.every(countable) || this.#wouldScrollAway(lines.length)) this.#lift();
      }
      super._updateLineCountAndNewLineFlagForOutput(text);
    }

    #remember(row: number, text: string, prefix: string): string {
      const line = disarm(this.#masked(text), this.#colouredTitles).replace(/[\r\n\t]/g, ' ');
      for (const [test, at] of this._testRows) if (at === row) this.#lines.set(test, [line, prefix]);
      return line;
    }

    #wouldScrollAway(newLines: number): boolean {
      const oldest = Math.min(...this._testRows.values(), ...this._stepRows.values());
      return this._lastRow + newLines - oldest >= this.screen.ttyHeight;
    }

    #lift(): void {
      const rows = [...this._testRows.values(), ...this._stepRows.values()].sort((a, b) => b - a);
      this._testRows.clear();
      this._stepRows.clear();
      if (!this.screen.isTTY) return;
      // What has scrolled off stays off, however many lines are deleted below it.
      const top = this._lastRow - this.screen.ttyHeight;
      for (const row of rows.filter((row) => row > top)) {
        const up = this._lastRow-- - row;
        process.stdout.write(`\x1b[${up}A\x1b[M${up > 1 ? `\x1b[${up - 1}E` : '\r'}`);
      }
    }

    #restore(): void {
      for (const [test, line] of this.#lines) {
        // An unfinished line of output is left for its test to finish.
        if (this._testRows.has(test) || this._needNewLine || this._testRows.size >= this.screen.ttyHeight - 3) continue;
        this._testRows.set(test, this._lastRow);
        this._appendLine(...line);
      }
    }
  };
}
