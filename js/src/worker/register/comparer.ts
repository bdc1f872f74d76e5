// Answers in place of Playwright's image comparator during one assertion, wherever the core gives the same answer.
import type { ComparatorOptions, Mismatch } from '../../playwright/image-comparator.js';
import { CoreError, call, callWithOutputs } from '../../wasm/call.js';
import { calibrated, mayStandIn } from './calibration.js';
import { notice } from './notice.js';

export interface Pair {
  actual: Buffer;
  expected: Buffer;
  contentType: string;
  options: ComparatorOptions;
}

interface Answer extends Pair {
  mismatch: Mismatch | null;
  /** These are unknown when Playwright compared. */
  equal?: boolean;
  different?: number;
  drifted?: boolean;
}

/** What a `toHaveScreenshot` knows of its captures. */
export interface Captures {
  isBaseline(image: Buffer): boolean;
  /** Whether the baseline is known to show this very capture. */
  isSealedWith(capture: Buffer): boolean;
}

/** The core can compare lossless WebP too, but Playwright's decoder is quicker. */
const QUICKER_IN_CORE = ['image/png'];
const TOLERANCES = ['threshold', 'maxDiffPixels', 'maxDiffPixelRatio'] as const;
/** These play no part in comparing. An option that is not listed might. */
const OTHER_OPTIONS = [
  ...['animations', 'caret', 'clip', 'fullPage', 'mask', 'maskColor', 'omitBackground', 'scale', 'style', 'type'],
  ...['expected', 'isNot', 'locator', 'timeout'],
];
// Time for Playwright to begin its pause between two captures.
const PAUSE_BEGUN_MS = 10;

export function canStandIn(options: ComparatorOptions): boolean {
  const understood = ([name, value]: [string, unknown]): boolean =>
    value === undefined ||
    OTHER_OPTIONS.includes(name) ||
    (name === 'comparator' && value === 'pixelmatch') ||
    (TOLERANCES.some((tolerance) => tolerance === name) && Number.isFinite(value) && (value as number) >= 0);
  return mayStandIn() && Object.entries(options).every(understood);
}

/** Gives nothing for an image that the core cannot take, which is then Playwright's to read or to refuse. */
function unlessUnreadable<Result>(loss: string, work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof CoreError) || error.code === 'internal') notice(loss, error);
    return undefined;
  }
}

export const samePixels = (one: Buffer, other: Buffer, contentType: string): boolean =>
  one.equals(other) || call('matchScreenshots', { contentType }, [one, other]).equal;

export class Comparer {
  captures: Captures | undefined;
  options: ComparatorOptions | undefined;
  #lastWithBaseline: Answer | undefined;
  #lastWithPrevious: Answer | undefined;
  #drawing: NodeJS.Timeout | undefined;

  compare(pair: Pair, byPlaywright: () => Mismatch | null): Mismatch | null {
    this.options = pair.options;
    const withBaseline = this.captures?.isBaseline(pair.expected) ?? true;
    const answer: Answer = (canStandIn(pair.options) && this.#ourAnswer(pair, withBaseline, byPlaywright)) || {
      ...pair,
      mismatch: byPlaywright(),
    };
    if (withBaseline) this.#lastWithBaseline = answer;
    else this.#lastWithPrevious = answer;
    if (!withBaseline && !answer.equal) clearTimeout(this.#drawing);
    return answer.mismatch;
  }

  /** Whether the last two captures, these two, have the same pixels. */
  foundEqual(earlier: Buffer, later: Buffer): boolean {
    const last = this.#lastWithPrevious;
    return last?.equal === true && last.expected === earlier && last.actual === later;
  }

  /** The baseline and an image that matched it, unless it is known that they differ only by noise. */
  drift(): Answer | undefined {
    const last = this.#lastWithBaseline;
    if (!last || last.mismatch || last.equal || last.actual.equals(last.expected)) return undefined;
    return last.drifted === false ? undefined : last;
  }

  #ourAnswer(pair: Pair, withBaseline: boolean, byPlaywright: () => Mismatch | null): Answer | undefined {
    const { actual, expected, contentType, options } = pair;
    if (!Buffer.isBuffer(actual)) return undefined;
    const same: Answer = { ...pair, mismatch: null, equal: true, different: 0 };
    // Equal bytes that did not come from a browser may be no image at all, which is for Playwright to say.
    if (actual.equals(expected)) return this.captures ? same : { ...same, mismatch: byPlaywright() };
    const first = this.#lastWithBaseline;
    if (withBaseline && this.captures?.isSealedWith(actual)) return same;
    if (withBaseline && first && this.foundEqual(first.actual, actual)) return { ...first, actual };
    if (!QUICKER_IN_CORE.includes(contentType)) return undefined;

    const { threshold, maxDiffPixels, maxDiffPixelRatio } = options;
    const wantsMatch = withBaseline && !('isNot' in options && options.isNot);
    const request = { contentType, threshold, maxDiffPixels, maxDiffPixelRatio, findDrift: wantsMatch };
    const result = unlessUnreadable('images are compared by Playwright', () =>
      call('matchScreenshots', request, [expected, actual]),
    );
    if (!result || result.equal) return result && same;
    const calibration = calibrated();
    if (!calibration) return undefined;
    const { different, drifted = false } = result;
    const answer: Answer = { ...pair, mismatch: null, equal: false, different, drifted };
    if (result.mismatch === undefined) return answer;

    const draw = diffDrawer(pair, byPlaywright);
    if (wantsMatch && !first && this.captures) {
      this.#drawing = setTimeout(draw, PAUSE_BEGUN_MS).unref();
    }
    const diff = { enumerable: true, get: () => (calibration.lazyDiff ? draw : draw()) };
    return { ...answer, mismatch: Object.defineProperty({ errorMessage: result.mismatch }, 'diff', diff) };
  }
}

function diffDrawer(
  { expected, actual, options }: Pair,
  byPlaywright: () => Mismatch | null,
): () => Buffer | undefined {
  let drawn: Buffer | undefined;
  const ours = (): Buffer | undefined =>
    callWithOutputs('drawDiff', { threshold: options.threshold }, [expected, actual]).outputs[0];
  const theirs = (): Buffer | undefined => {
    const diff = byPlaywright()?.diff;
    return typeof diff === 'function' ? diff() : diff;
  };
  return () => {
    const loss = 'diffs are drawn by Playwright';
    drawn ??= unlessUnreadable(loss, ours) ?? unlessUnreadable(loss, theirs);
    return drawn;
  };
}
