// Before the core stands in for Playwright's comparator, the two must agree on a pair that is made to tell them apart.
import { type Comparator, encodePNG } from '../../playwright/image-comparator.js';
import { call } from '../../wasm/call.js';
import { notice } from './notice.js';

export interface Calibration {
  /** Whether Playwright wants a mismatch's diff as a function that draws it. */
  lazyDiff: boolean;
}

const SIDE = 24;

let playwrights: Comparator | undefined;
let calibration: Calibration | undefined;

export function calibrateAgainst(comparator: Comparator): void {
  playwrights = comparator;
}

/** False before `calibrateAgainst`, and once the core has failed the test. */
export const mayStandIn = (): boolean => playwrights !== undefined;

/** Stripes with soft edges, in colours and opacities on both sides of the threshold. */
function probe(height: number, shift: number): Buffer {
  const pixels = new Uint8Array(4 * SIDE * height);
  for (let at = 0; at < SIDE * height; at++) {
    const [x, y] = [at % SIDE, Math.floor(at / SIDE)];
    const stripe = [0, 0, 0, 60 + 120 * shift, 255, 255, 255, 128][x % 8] as number;
    const tint = (prime: number): number => ((at * prime) % 97) + shift * ((at * prime * prime) % 110);
    pixels.set(
      y < SIDE / 2 ? [stripe, stripe, stripe, 255] : [tint(7), tint(11), tint(13), 255 - (x % 4) * 50],
      4 * at,
    );
  }
  return encodePNG(SIDE, height, pixels);
}

/** Gives nothing if the core may not stand in. The work is done once, and never on a run of equal pixels. */
export function calibrated(): Calibration | undefined {
  if (calibration || !playwrights) return calibration;
  try {
    const [expected, actual] = [probe(SIDE, 0), probe(SIDE + 1, 1)];
    const theirs = playwrights(actual, expected, {});
    const ours = call('matchScreenshots', { contentType: 'image/png' }, [expected, actual]);
    if (!theirs?.diff || theirs.errorMessage !== ours.mismatch) throw new Error('its comparator has changed');
    calibration = { lazyDiff: typeof theirs.diff === 'function' };
  } catch (error) {
    playwrights = undefined;
    notice('images are compared by Playwright', error);
  }
  return calibration;
}
