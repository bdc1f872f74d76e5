// One `toHaveScreenshot` or `toMatchSnapshot`, from its start to what is observed of it.
import { existsSync, readFileSync } from 'node:fs';
import { basename, extname } from 'node:path';
import type { TestInfo } from '@playwright/test';
import { type Comparison, IMAGE_ROLES, type ImageRole } from '../../playwright/comparison-notes.js';
import type { ScreenshotAnswer, ScreenshotCall } from '../../playwright/screenshot-calls.js';
import type { MatcherEnd, MatcherStart } from '../../playwright/snapshot-matchers.js';
import type { Attachment } from '../../playwright/worker-messages.js';
import { Comparer } from './comparer.js';
import { tolerate } from './notice.js';
import { Screenshot } from './screenshot.js';

export type Observation = Omit<Comparison, ImageRole> & { images: Partial<Record<ImageRole, Attachment>> };

const suffixed = (path: string, suffix: string): string =>
  `${path.slice(0, path.length - extname(path).length)}-${suffix}${extname(path)}`;

export class Assertion {
  readonly observation: Observation;
  /** The baseline as it was, if this run may rewrite it. */
  #replaceable: Buffer | undefined;
  /** Both hold images, and are dropped at the end: the test's asynchronous context keeps an assertion alive. */
  comparer: Comparer | undefined = new Comparer();
  screenshot: Screenshot | undefined;
  onDrift: ((expected: Buffer, actual: Buffer) => void) | undefined;
  readonly #hadBaseline: boolean;
  readonly #earlierAttachments: number;

  constructor(
    readonly testInfo: TestInfo,
    { baseline, name, location }: MatcherStart,
  ) {
    this.observation = { baseline, name, result: 'aborted', images: {} };
    if (location) this.observation.location = `${location.file}:${location.line}:${location.column}`;
    this.#hadBaseline = existsSync(baseline);
    this.#earlierAttachments = testInfo.attachments.length;
    if (this.#hadBaseline && ['all', 'changed'].includes(testInfo.config.updateSnapshots)) {
      this.#replaceable = readFileSync(baseline);
    }
  }

  get ended(): boolean {
    return this.comparer === undefined;
  }

  /** Gives the function that takes the server's answer. */
  screenshotCalled(call: ScreenshotCall): ((answer: ScreenshotAnswer) => Promise<void>) | undefined {
    const { comparer } = this;
    if (!comparer) return undefined;
    const replaceable = this.#replaceable;
    const writesBaseline = !this.#hadBaseline || replaceable !== undefined;
    const screenshot = new Screenshot(call, {
      comparer,
      writesBaseline,
      replaceable,
      testTimeout: this.testInfo.timeout,
    });
    this.screenshot = comparer.captures = screenshot;
    return (answer) => screenshot.finish(answer);
  }

  end({ failed, negated: saidNegated }: MatcherEnd): void {
    const { observation, comparer, screenshot } = this;
    if (!comparer) return;
    this.comparer = this.screenshot = undefined;
    const { threshold, maxDiffPixels, maxDiffPixelRatio } = screenshot?.params ?? comparer.options ?? {};
    const stated = Object.entries({ threshold, maxDiffPixels, maxDiffPixelRatio }).filter(([, value]) =>
      Number.isFinite(value),
    );
    Object.assign(observation, Object.fromEntries(stated));
    const negated = screenshot?.params.isNot ?? saidNegated;
    if (negated) observation.negated = true;
    this.#findImages();
    observation.result = this.#result(failed, negated, screenshot);
    this.#replaceable = undefined;
    if (observation.result !== 'passed' || negated) return;
    const drift = comparer.drift();
    if (drift)
      tolerate('drift goes unseen', () => this.onDrift?.(drift.expected, screenshot?.mappedDrift ?? drift.actual));
  }

  #findImages(): void {
    const { baseline, name, images } = this.observation;
    const made = this.testInfo.attachments.slice(this.#earlierAttachments);
    for (const role of IMAGE_ROLES) {
      // Old versions clean up the file's name, and not the attachment's.
      const file = suffixed(basename(name), role);
      const image = made.findLast(({ name: given, path = '' }) =>
        role === 'expected' ? path === baseline : given === suffixed(name, role) || basename(path) === file,
      );
      if (image) images[role] = image;
    }
  }

  #result(failed: boolean, negated: boolean, screenshot: Screenshot | undefined): Comparison['result'] {
    const { baseline, images } = this.observation;
    if (failed && !negated && screenshot?.neverStill) return 'unstable';
    if (!this.#hadBaseline) return screenshot && !screenshot.gaveActual ? 'aborted' : 'missing';
    if (failed) return negated || images.actual ? 'differs' : 'aborted';
    return this.#replaceable && !this.#replaceable.equals(readFileSync(baseline)) ? 'updated' : 'passed';
  }
}
