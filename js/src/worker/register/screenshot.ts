// The captures of one `toHaveScreenshot`. Playwright's own loop asks for them, and decides when it has enough.
import { neverStill, type ScreenshotAnswer, type ScreenshotCall } from '../../playwright/screenshot-calls.js';
import type { Shot } from '../../playwright/screenshotter.js';
import { type Captures, type Comparer, canStandIn, samePixels } from './comparer.js';
import { mapped, UNMAPPED } from './mapping.js';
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

interface Capture {
  shot: Shot;
  image: Buffer;
}

const LONGEST_MAPPING_MS = 20_000;
const SHARE_OF_TEST_TIMEOUT = 1 / 4;

export class Screenshot implements Captures {
  neverStill = false;
  /** The image that is written: as a baseline, as a failure's actual or as drift. */
  kept: Buffer | undefined;
  readonly #call: ScreenshotCall;
  readonly #circumstances: Circumstances;
  /** Whether our comparer answers, rather than Playwright's or a remote one. */
  readonly #standsIn: boolean;
  #first: Capture | undefined;
  #last: Capture | undefined;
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
    const taking = shot.take(this.#standsIn && (isNot || !this.#first));
    if (!this.#first && Buffer.isBuffer(expected)) {
      // Hashed while the browser works.
      setImmediate(() => {
        this.#seal = readSeal(expected);
      });
    }
    const image = await taking;
    this.#last = { shot, image };
    this.#first ??= this.#last;
    return image;
  }

  async finish(answer: ScreenshotAnswer): Promise<void> {
    this.neverStill = neverStill(answer);
    if (this.params.isNot) return;
    try {
      this.kept = answer.actual ?? (answer.errorMessage ? undefined : this.#circumstances.comparer.drift()?.actual);
      if (this.kept) this.kept = await this.#toBeWritten(this.kept);
      if (answer.actual && this.kept) answer.actual = this.kept;
    } catch (error) {
      notice(UNMAPPED, error);
    }
  }

  async #toBeWritten(image: Buffer): Promise<Buffer> {
    const { comparer, writesBaseline, replaceable, testTimeout } = this.#circumstances;
    const [first, last] = [this.#first, this.#last];
    // Without a new map, an unchanged baseline keeps the one that it has.
    const unmapped = (): Buffer => (replaceable && bare(replaceable).equals(image) ? replaceable : image);
    if (!first || !last) return unmapped();

    const firstShowsIt = first.image === image || comparer.foundEqual(first.image, image);
    const timeout = Math.min(LONGEST_MAPPING_MS, testTimeout * SHARE_OF_TEST_TIMEOUT || Infinity);
    const retake = this.#standsIn && this.params.type !== 'webp' && writesBaseline && !firstShowsIt && !this.neverStill;
    const { image: withMap, quick } = await mapped(this.#call, { shot: last.shot, image }, { timeout, retake });
    if (withMap.equals(image) && unmapped() !== image) return unmapped();
    return sealed(withMap, firstShowsIt ? first.image : quick && samePixels(image, quick) ? quick : image);
  }
}
