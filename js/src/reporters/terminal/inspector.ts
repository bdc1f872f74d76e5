// Carries each attempt's snapshots and videos to the core, and what it says to the terminal and the records.
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { FullResult, Suite, TestCase, TestError, TestResult, TestStep } from '@playwright/test/reporter';
import { Attempts, endingOf } from '../../playwright/attempts.js';
import { type Comparison, HIDDEN, type Seen, seenIn } from '../../playwright/comparison-notes.js';
import { ABSENT, describeInputs, hashOf, ImageReader, mayBeSnapshot, missesBaseline } from '../../playwright/images.js';
import { noteOrigin, whereaboutsOf } from '../../playwright/origin.js';
import { Rescue } from '../../playwright/rescue.js';
import { runSecrets } from '../../playwright/run-secrets.js';
import { gatherTest } from '../../playwright/steps.js';
import { isVideo } from '../../playwright/videos.js';
import { LOCATOR, userDir } from '../../results/commands.js';
import { withDisk } from '../../results/disk.js';
import { describeFault, printable } from '../../shared/fault-text.js';
import { Faults, faultLine } from '../../shared/faults.js';
import { slashed } from '../../shared/files.js';
import { BackgroundCore } from '../../wasm/background.js';
import type { failure, observe, playwright } from '../../wasm/operations.generated.js';
import { Closing, type ClosingSettings, RECORD_LOSS } from './closing.js';
import { Recorder, type RecorderSettings } from './recorder.js';
import { RunLog } from './run-log.js';

interface InspectorSettings extends RecorderSettings, ClosingSettings {
  writesBlob: boolean;
  maxImages: number;
  reportUrl(test: TestCase): string | undefined;
}

/** Does an attempt's image work, and gives the text to print under its test. Call them in order, one at a time. */
type Inspection = () => Promise<string>;

const TEST_INDENT = ' '.repeat(7);

const isPlain = ({ result, actual }: Comparison): boolean => result !== 'missing' && actual === undefined;

export class Inspector {
  readonly #settings: InspectorSettings;
  readonly #core = new BackgroundCore();
  readonly #faults = new Faults();
  readonly #attempts: Attempts;
  readonly #rescue: Rescue;
  readonly #images: ImageReader;
  readonly #closing: Closing;
  /** The tests whose every later attempt goes to the core too. */
  readonly #inspected = new Set<TestCase>();
  readonly #explained = new WeakSet<TestResult>();
  #run: { log: RunLog; recorder: Recorder } | undefined;
  #gallery: failure.Gallery = {};

  constructor(settings: InspectorSettings) {
    this.#settings = settings;
    this.#attempts = new Attempts(settings.root, settings.revealInput);
    this.#rescue = new Rescue({
      ...settings,
      wants: (one) => mayBeSnapshot(one) || one.name.startsWith(HIDDEN) || (settings.record && isVideo(one)),
    });
    this.#images = new ImageReader(this.#rescue);
    this.#closing = new Closing(settings, this.#core, this.#faults);
  }

  begin(suite: Suite): void {
    this.#faults.tolerate(RECORD_LOSS, () => {
      const log = new RunLog(this.#settings, suite, this.#attempts);
      this.#run = { log, recorder: new Recorder(this.#settings, this.#core, log) };
    });
  }

  noteError(): void {
    this.#run?.log.noteError();
  }

  /** By `onTestEnd` the files may be going, and a `blob` reporter may have had its turn. */
  stepEnded(test: TestCase, result: TestResult, step: TestStep): void {
    this.#attempts.stepEnded(result, step);
    this.#noteOrigin(test, result);
    if (result.attachments.length === 0 || this.#settings.merging) return;
    this.#rescue.stepEnded(test, result);
    this.#images.stepEnded(result);
  }

  #noteOrigin(test: TestCase, result: TestResult): void {
    const { root, merging, writesBlob } = this.#settings;
    if (!writesBlob || merging) return;
    noteOrigin(root, test, result, this.#attempts.compares(result) || result.errors.some(missesBaseline));
  }

  /** Call it in `onTestEnd`. Gives nothing for a test that has no video and whose snapshots simply passed. */
  prepare(test: TestCase, result: TestResult): Inspection | undefined {
    if (!this.#run) return undefined;
    const { log, recorder } = this.#run;
    const { merging, record } = this.#settings;
    this.#noteOrigin(test, result);
    this.#rescue.testEnded(test, result);
    if (result.retry === 0) recorder.forget(test);

    const seen = seenIn(result);
    const { comparisons } = seen;
    const compares = comparisons.length > 0 || this.#attempts.compares(result);
    const needsCore =
      this.#inspected.has(test) ||
      // A merge has paths from other machines.
      merging ||
      (compares && endingOf(test, result) === 'failed') ||
      !comparisons.every(isPlain) ||
      result.attachments.some(mayBeSnapshot) ||
      result.errors.some(missesBaseline);
    const hasVideo = record && result.attachments.some(isVideo);
    if (!needsCore) log.add(test, result, this.#attempts.plain(test, result, seen));
    if (!needsCore && !hasVideo) return undefined;
    this.#inspected.add(test);

    return async () => {
      try {
        recorder.forget(test);
        const text = needsCore ? await this.#inspect(test, result, seen) : '';
        if (hasVideo)
          await this.#faults.tolerateAsync(RECORD_LOSS, () => recorder.addVideos(test, result, this.#rescue));
        await this.#faults.tolerateAsync(RECORD_LOSS, () => recorder.write(test, result));
        return text + this.#untoldFaults(TEST_INDENT);
      } finally {
        this.#images.release(result);
        this.#rescue.release(result);
      }
    };
  }

  async #inspect(test: TestCase, result: TestResult, { observed, comparisons }: Seen): Promise<string> {
    const { config, root, merging } = this.#settings;
    const { origin, paths, platform } = whereaboutsOf(test, result, root, merging);
    const request: playwright.Request = {
      attempt: this.#attempts.bare(test, result, observed, platform),
      test: gatherTest(result, config),
      attachments: result.attachments.map((attachment, i) => {
        const image = mayBeSnapshot(attachment) ? this.#images.attachment(attachment, test, result) : ABSENT;
        return { name: attachment.name, path: paths[i], sha256: hashOf(image) };
      }),
      comparisons,
      origin,
      package: slashed(root),
      projects: this.#run?.log.projects,
    };
    const answer = await withDisk((known, contents) =>
      this.#core.call('observePlaywright', { ...request, known }, contents),
    );
    const attempt = answer.attempt as observe.Attempt;
    this.#run?.log.add(test, result, attempt);
    let text = '';
    for (const [i, observation] of attempt.observations?.entries() ?? []) {
      if (observation.overtaken) continue;
      text += await this.#describe(observation, answer.sources[i] as playwright.Source, test, result).catch(
        (error) => `${TEST_INDENT}stepglass: ${describeFault(error)}\n`,
      );
    }
    return text + (answer.notes ?? []).map((note) => `${TEST_INDENT}${printable(note)}\n`).join('');
  }

  /** Adds to the observation its files and its finding. */
  async #describe(
    observation: observe.Observation,
    source: playwright.Source,
    test: TestCase,
    result: TestResult,
  ): Promise<string> {
    const { root, maxImages, terminal, reportUrl, revealInput } = this.#settings;
    const baseline = observation.baseline && join(root, observation.baseline);
    const images = this.#images.observation(observation, source, { test, result, baseline });
    if (observation.result === 'missing') images.expected = ABSENT;
    const keep = (): unknown =>
      Object.assign(
        observation,
        { baselineSha256: hashOf(images.expected), actualSha256: hashOf(images.actual) },
        this.#faults.tolerate(RECORD_LOSS, () => this.#run?.recorder.keepImages(test, observation.name, images)),
      );
    if (observation.witness) {
      keep();
      return '';
    }

    const isTold = observation.result === 'tolerated' || endingOf(test, result) === 'failed';
    // A file that a later snapshot wrote over would show the wrong picture.
    const path = observation.filesReused
      ? undefined
      : (result.attachments[source.diff ?? source.actual ?? -1]?.path ?? baseline);
    const url = reportUrl(test);
    const { bytes, inputs } = describeInputs(images, observation.result === 'unstable');
    const request: failure.Request = {
      observation,
      terminal: isTold ? terminal() : undefined,
      inputs,
      file: path ? { text: relative(userDir(), path), url: pathToFileURL(path).href } : { text: observation.name },
      report: url ? { text: 'report', url } : undefined,
      locator: LOCATOR,
      secrets: revealInput ? undefined : runSecrets(),
      gallery: this.#gallery,
      maxImages: Number.isSafeInteger(maxImages) ? maxImages : undefined,
    };
    const { text, finding, harmless, gallery } = await this.#core.call('describeComparison', request, bytes);
    Object.assign(observation, finding);
    this.#gallery = gallery;
    if (!harmless) keep();
    if (finding.causes?.length && observation.result === 'differs') this.#explained.add(result);
    return text;
  }

  /** Whether the causes of a failed screenshot were named under this result, and the error is a screenshot's. */
  explained(result: TestResult, { message = '' }: TestError): boolean {
    return this.#explained.has(result) && /\d pixels \(ratio|Expected an image/.test(message);
  }

  #untoldFaults(indent: string): string {
    return this.#faults
      .takeUntold()
      .map((fault) => `${indent}stepglass: ${faultLine(fault)}\n`)
      .join('');
  }

  /** Finishes the records, and gives the lines that close the run. */
  async close(ending: FullResult): Promise<string> {
    this.#rescue.close();
    const run = this.#run;
    await this.#faults.tolerateAsync(RECORD_LOSS, () => run?.recorder.maskAgain());
    const digest =
      run &&
      (await this.#faults.tolerateAsync('could not sum the run up', () =>
        this.#closing.close(run.log.describe(ending), run.recorder),
      ));
    return this.#untoldFaults('  ') + (digest ?? '');
  }
}
