// Carries each attempt's snapshots and videos to the core, and keeps what it says for the end of the run.
import { relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { FullConfig, TestCase, TestResult, TestStep } from '@playwright/test/reporter';
import { gatherTest } from '../../playwright/steps.js';
import { nearestPackageDir } from '../../results/paths.js';
import { Recorder } from '../../results/recorder.js';
import { describeFault } from '../../shared/fault.js';
import { commandFor } from '../../shared/package-runner.js';
import { BackgroundCore } from '../../wasm/background.js';
import type { snapshot, step, term } from '../../wasm/operations.generated.js';
import { BaselineSearch } from './baseline-search.js';
import { ImageReader } from './image-reader.js';
import { describeInputs, type Images, mayBeSnapshot, missesBaseline } from './images.js';
import { guessOrigin, leaveNote, type Origin, originFromNotes, originHere } from './origin.js';
import { RelatedTests } from './related.js';

export interface InspectorSettings {
  config: FullConfig;
  configDir: string;
  merging: boolean;
  writesBlob: boolean;
  record: boolean;
  stepSummary: boolean;
  maxImages: number;
  terminal(): term.Terminal;
  reportUrl(test: TestCase): string | undefined;
}

/** Does an attempt's image work, and gives the text to print under its test. Call them in order, one at a time. */
export type Inspection = () => Promise<string>;

const TEST_INDENT = ' '.repeat(7);

export class Inspector {
  readonly #settings: InspectorSettings;
  readonly #root: string;
  readonly #core = new BackgroundCore();
  readonly #recorder: Recorder | undefined;
  readonly #search: BaselineSearch;
  readonly #attempts = new Map<TestCase, snapshot.Attempt[]>();
  readonly #images: ImageReader;
  readonly #related = new RelatedTests();
  readonly #toldFaults = new Set<string>();
  #gallery: snapshot.Gallery = { drawn: [] };

  constructor(settings: InspectorSettings) {
    this.#settings = settings;
    this.#root = nearestPackageDir(settings.configDir);
    this.#recorder = settings.record ? new Recorder({ ...settings, root: this.#root }, this.#core) : undefined;
    this.#images = new ImageReader(settings.merging);
    this.#search = new BaselineSearch(this.#root, settings.merging);
  }

  stepEnded(test: TestCase, result: TestResult, step: TestStep): void {
    this.#related.stepEnded(test, step);
    if (result.attachments.length > 0) this.#noticeAttachments(test, result);
  }

  /** By `onTestEnd` the files may be going, and a `blob` reporter may have had its turn. */
  #noticeAttachments(test: TestCase, result: TestResult): void {
    const { config, merging, writesBlob } = this.#settings;
    if (writesBlob && !merging) leaveNote(this.#root, test, result);
    if (config.preserveOutput === 'never' && !merging) this.#images.rescue(result);
  }

  /** Call it in `onTestEnd`. Gives nothing for a test that has no video and never had a snapshot. */
  prepare(test: TestCase, result: TestResult): Inspection | undefined {
    const { config, merging } = this.#settings;
    this.#noticeAttachments(test, result);
    const failed = result.status !== 'skipped' && result.status !== test.expectedStatus;
    const filesStay = merging || config.preserveOutput === 'always' || (config.preserveOutput !== 'never' && failed);
    if (!filesStay) this.#images.rescue(result);
    this.#related.testEnded(test, result);
    if (result.retry === 0) this.#recorder?.forget(test);

    if (result.attachments.some(mayBeSnapshot) || result.errors.some(missesBaseline)) {
      this.#attempts.set(test, this.#attempts.get(test) ?? []);
    }
    const attempts = this.#attempts.get(test);
    const recorder = filesStay && result.attachments.some(({ name }) => name === 'video') ? this.#recorder : undefined;
    if (!attempts && !recorder) return undefined;
    const { expectedStatus } = test;

    return async () => {
      this.#recorder?.forget(test);
      const gathered = gatherTest(result, config);
      const origin = this.#originOf(test, result);
      let text = '';
      if (attempts) {
        try {
          // In a serial group, a test can pass and then fail when the group is retried.
          for (const earlier of test.results.slice(attempts.length, test.results.indexOf(result))) {
            attempts.push(await this.#find(earlier, gatherTest(earlier, config), expectedStatus, origin));
          }
          attempts.push(await this.#find(result, gathered, expectedStatus, origin));
          text = await this.#inspect(test, result, origin, attempts.at(-1) as snapshot.Attempt);
        } finally {
          this.#images.release(result);
        }
      }
      text += await this.#tolerate(() => recorder?.addVideos(test, result, gathered));
      return text + (await this.#tolerate(() => this.#recorder?.write(test, origin, attempts ?? [])));
    };
  }

  #originOf(test: TestCase, result: TestResult): Origin {
    if (!this.#settings.merging) return originHere(this.#root, test, result.attachments);
    const noted = [result, ...test.results].map(({ attachments }) => originFromNotes(attachments));
    const origin = noted.find(Boolean) ?? guessOrigin(this.#root, test, this.#settings.config.rootDir);
    return { ...origin, paths: noted[0]?.paths ?? {} };
  }

  #find(result: TestResult, test: step.Test, expectedStatus: string, origin: Origin): Promise<snapshot.Attempt> {
    const attachments = result.attachments.map(({ name }, i) => ({ name, path: origin.paths[i] }));
    const { outputDir } = origin;
    return this.#core.call('findSnapshots', { test, status: result.status, expectedStatus, attachments, outputDir });
  }

  async #inspect(test: TestCase, result: TestResult, origin: Origin, attempt: snapshot.Attempt): Promise<string> {
    let text = '';
    for (const found of attempt.outcome === 'failed-as-expected' ? [] : attempt.snapshots) {
      const images = this.#images.read(found, result.attachments);
      text += await this.#tolerate(() => {
        const known = found.state === 'new' ? images.actual : images.expected;
        if (known.bytes.length > 0) found.baseline ??= this.#search.find(test, origin, found.name, known.bytes);
        if (found.state !== 'superseded') found.files = this.#recorder?.keepImages(test, origin, found, images);
      });
      if (attempt.outcome !== 'failed' || found.state === 'superseded') continue;
      const path = result.attachments[found.diff ?? found.actual ?? -1]?.path ?? found.baseline;
      text += await this.#describe(test, found, images, path).catch(
        (error) => `${TEST_INDENT}stepglass: ${describeFault(error)}\n`,
      );
    }
    return text;
  }

  async #describe(test: TestCase, found: snapshot.Snapshot, images: Images, path: string | undefined): Promise<string> {
    const url = this.#settings.reportUrl(test);
    const { maxImages } = this.#settings;
    const { inputs, unreadable } = describeInputs(images, found.state === 'unstable');
    const { text, finding, gallery } = await this.#core.call(
      'describeSnapshot',
      {
        state: found.state,
        terminal: this.#settings.terminal(),
        unreadable,
        file: path ? { text: relative(process.cwd(), path), url: pathToFileURL(path).href } : { text: found.name },
        report: url ? { text: 'report', url } : undefined,
        label: found.name,
        testId: test.id,
        maxImages: Number.isSafeInteger(maxImages) ? maxImages : undefined,
        gallery: this.#gallery,
      },
      inputs,
    );
    found.finding = finding;
    this.#gallery = gallery;
    return text;
  }

  /** Gives a line on a fault, once for each cause: a full disk would otherwise be named under every test. */
  async #tolerate(work: () => unknown, what = 'the run record', indent = TEST_INDENT): Promise<string> {
    try {
      await work();
      return '';
    } catch (error) {
      const cause = `${what} ${(error as NodeJS.ErrnoException).code}`;
      if (this.#toldFaults.has(cause)) return '';
      this.#toldFaults.add(cause);
      return `${indent}stepglass: could not write ${what}: ${describeFault(error)}\n`;
    }
  }

  /** Rewrites the records that other tests bear on. A test's repeats count as attempts, on the last one's record. */
  async #weighRelated(): Promise<void> {
    const passed: snapshot.Attempt = { outcome: 'passed', snapshots: [], passedAssertions: [] };
    const weighed = new Set<TestCase>();
    for (const test of this.#attempts.keys()) {
      if (weighed.has(test)) continue;
      const repeats = this.#related.repeatsOf(test);
      const nearby = this.#related.passedNearby(test);
      if (repeats.length === 1 && nearby.length === 0) continue;
      const seen = repeats.filter((repeat) => this.#attempts.has(repeat));
      const attempts = seen.flatMap((repeat) => this.#attempts.get(repeat) ?? []);
      if (repeats.some((repeat) => !this.#attempts.has(repeat) && repeat.outcome() === 'expected'))
        attempts.unshift(passed);
      for (const repeat of seen) {
        const own = repeat === seen.at(-1) ? attempts : [];
        weighed.add(repeat);
        this.#attempts.set(repeat, own);
        this.#recorder?.forget(repeat);
        await this.#recorder?.write(repeat, this.#originOf(repeat, repeat.results[0] as TestResult), own, nearby);
      }
    }
  }

  /** Finishes the records, and gives the lines that close the run. */
  async summary(): Promise<string> {
    const faults =
      (await this.#tolerate(() => this.#weighRelated(), 'the run record', '  ')) +
      (await this.#tolerate(() => this.#recorder?.writeLists(), 'the run record', '  ')) +
      (await this.#tolerate(() => this.#recorder?.appendStepSummary(), 'the step summary', '  '));
    if (this.#attempts.size === 0) return faults;
    const { text } = await this.#core.call('summarizeSnapshots', {
      tests: [...this.#attempts].map(([test, attempts]) => ({
        id: test.id,
        attempts,
        recorded: this.#recorder?.statesOf(test),
      })),
      terminal: this.#settings.terminal(),
      playwright: commandFor('playwright'),
      accept: this.#recorder?.accept,
    });
    return faults + text;
  }
}
