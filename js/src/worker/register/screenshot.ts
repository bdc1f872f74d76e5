// The captures of one `toHaveScreenshot`. Playwright's own loop asks for them, and decides when it has enough.
import { neverStill, type ScreenshotAnswer, type ScreenshotCall } from '../../playwright/screenshot-calls.js';
import type { Shot } from '../../playwright/screenshotter.js';
import type { Assertion } from './assertion.js';
import { canStandIn } from './comparer.js';

export class Screenshot {
  readonly params: ScreenshotCall['params'];
  neverStill = false;
  /** The image that is written: as a baseline, as a failure's actual or as drift. */
  kept: Buffer | undefined;
  #first: Buffer | undefined;

  constructor(
    call: ScreenshotCall,
    readonly assertion: Assertion,
  ) {
    this.params = call.params;
    const { expected } = call.params;
    if (assertion.comparer)
      assertion.comparer.captures = {
        isBaseline: (image) => Buffer.isBuffer(expected) && image.equals(expected),
        isSealedWith: () => false,
      };
  }

  async capture(shot: Shot): Promise<Buffer> {
    const image = await shot.take(canStandIn(this.params) && (this.params.isNot || !this.#first));
    this.#first ??= image;
    return image;
  }

  async finish(answer: ScreenshotAnswer): Promise<void> {
    this.neverStill = neverStill(answer);
    this.kept = answer.actual;
  }
}
