// The captures of one `toHaveScreenshot`. Playwright's own loop asks for them, and decides when it has enough.
import { neverStill, type ScreenshotAnswer, type ScreenshotCall } from '../../playwright/screenshot-calls.js';
import type { Shot } from '../../playwright/screenshotter.js';
import { type Captures, type Comparer, canStandIn, samePixels } from './comparer.js';
import { type Mapping, type MappingOptions, mapShot, UNMAPPED } from './mapping.js';
import { notice, tolerate } from './notice.js';
import { bare, readSeal, sealed } from './seal.js';

export interface Circumstances {
  comparer: Comparer;
  /** Whether an `actual` image would become the baseline, and the one that it would replace. */
  writesBaseline: boolean;
  replaceable: Buffer | undefined;
  /** The test's, or 0. */
  testTimeout: number;
}

const LONGEST_MAPPING_MS = 20_000;
const SHARE_OF_TEST_TIMEOUT = 1 / 4;

export class Screenshot implements Captures {
  neverStill = false;
  gaveActual = false;
  /** The capture that drifted, where it got a page map. */
  mappedDrift: Buffer | undefined;
  readonly #call: ScreenshotCall;
  readonly #circumstances: Circumstances;
  /** Whether our comparer answers, rather than Playwright's or a remote one. */
  readonly #standsIn: boolean;
  #firstCapture: Buffer | undefined;
  #lastShot: Shot | undefined;
  #seal: ReturnType<typeof readSeal>;

  constructor(call: ScreenshotCall, circumstances: Circumstances) {
    this.#call = call;
    this.#circumstances = circumstances;
    this.#standsIn = call.serverPage !== undefined && canStandIn(call.params);
    if (!this.#standsIn) tolerate('a baseline is compared with its page map in it', () => this.#sendBareBaseline());
  }

  get params(): ScreenshotCall['params'] {
    return this.#call.params;
  }

  /** Playwright's comparator is quick only on equal bytes. */
  #sendBareBaseline(): void {
    const { params } = this;
    if (typeof params.expected === 'string')
      params.expected = bare(Buffer.from(params.expected, 'base64')).toString('base64');
    else if (params.expected) params.expected = bare(params.expected);
  }

  isBaseline(image: Buffer): boolean {
    const { expected } = this.params;
    return Buffer.isBuffer(expected) && image.equals(expected);
  }

  isSealedWith(capture: Buffer): boolean {
    return this.#seal?.(capture) ?? false;
  }

  /** The first capture is most often the last, and is taken quickly. A later one may be written, and must be small. */
  async capture(shot: Shot): Promise<Buffer> {
    const { expected, isNot } = this.params;
    const taking = shot.take(this.#standsIn && (isNot || !this.#firstCapture));
    if (!this.#firstCapture && Buffer.isBuffer(expected)) {
      // Hashed while the browser works.
      setImmediate(() => {
        this.#seal = readSeal(expected);
      });
    }
    const image = await taking;
    this.#lastShot = shot;
    this.#firstCapture ??= image;
    return image;
  }

  async finish(answer: ScreenshotAnswer): Promise<void> {
    this.neverStill = neverStill(answer);
    this.gaveActual = answer.actual !== undefined;
    if (this.params.isNot) return;
    try {
      if (answer.actual) answer.actual = await this.#actualToWrite(answer.actual);
      else if (!answer.errorMessage) this.mappedDrift = await this.#driftToWrite();
    } catch (error) {
      notice(UNMAPPED, error);
    }
  }

  async #map(retake: MappingOptions['retake']): Promise<Mapping | undefined> {
    const timeout = Math.min(LONGEST_MAPPING_MS, this.#circumstances.testTimeout * SHARE_OF_TEST_TIMEOUT || Infinity);
    return this.#lastShot && mapShot(this.#call, this.#lastShot, { timeout, retake });
  }

  #samePixels(image: Buffer, other: Buffer | undefined): other is Buffer {
    return other !== undefined && samePixels(image, other, `image/${this.params.type ?? 'png'}`);
  }

  async #actualToWrite(actual: Buffer): Promise<Buffer> {
    const { comparer, writesBaseline, replaceable } = this.#circumstances;
    const first = this.#firstCapture;
    const firstShowsIt = first !== undefined && (first === actual || comparer.foundEqual(first, actual));
    // A baseline's seal needs a quick capture of its pixels, which a page that settled late has not given yet.
    const lacksQuick = this.#standsIn && writesBaseline && !firstShowsIt && !this.neverStill;
    const mapping = await this.#map(lacksQuick ? 'quickly' : undefined);
    // Without a new map, an unchanged baseline keeps the one that it has.
    if (!mapping) return replaceable && bare(replaceable).equals(actual) ? replaceable : actual;
    const { retaken } = mapping;
    const quick = firstShowsIt ? first : this.#samePixels(actual, retaken) ? retaken : actual;
    return sealed(mapping.embedIn(actual), quick);
  }

  /** Drift is mapped only where it is news, and there is a map to compare with. What a pixel budget covers recurs in every run. */
  async #driftToWrite(): Promise<Buffer | undefined> {
    const drift = this.#circumstances.comparer.drift();
    if (drift?.different !== 0 || !this.#seal) return undefined;
    // It passed at one glance. A second shows that the map is of that picture, and is small enough to become the baseline.
    const mapping = await this.#map('ordinarily');
    const retaken = mapping?.retaken;
    return mapping && this.#samePixels(drift.actual, retaken)
      ? sealed(mapping.embedIn(retaken), drift.actual)
      : undefined;
  }
}
