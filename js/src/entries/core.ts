// stepglass/core: typed functions over the module. They take encoded PNG, WebP or JPEG bytes and run on the calling thread.

import { checkOptions, numberBetween } from '../shared/options.js';
import { call, callWithOutputs } from '../wasm/call.js';
import type { cause, explain as explanation, pixeldiff, raster, verdict } from '../wasm/operations.generated.js';

export { CoreError } from '../wasm/call.js';
export type Box = raster.Box;
export type Cause = cause.Cause;
export type Marks = pixeldiff.Marks;
export type Verdict = verdict.Verdict;
export type CompareOptions = pixeldiff.Options;
export type Explanation = Omit<explanation.Explanation, 'text'>;

function checked(owner: string, images: Uint8Array[], options: CompareOptions = {}): CompareOptions {
  if (!images.every(ArrayBuffer.isView))
    throw new TypeError(`${owner}: an image must be a Buffer or Uint8Array of its file's bytes`);
  checkOptions(owner, options, { threshold: numberBetween(0, 1) });
  return options;
}

/** Counts the red and yellow pixels of a diff image that Playwright wrote. */
export function scanDiff(diff: Uint8Array): Marks {
  checked('scanDiff', [diff]);
  return call('scanDiff', {}, [diff]);
}

/** Counts what Playwright's comparator counts. */
export function compare(expected: Uint8Array, actual: Uint8Array, options?: CompareOptions): Marks {
  return call('compare', checked('compare', [expected, actual], options), [expected, actual]);
}

/** The counts of `compare`, with the verdict, the causes, the regions and the shifts. */
export function explain(expected: Uint8Array, actual: Uint8Array, options?: CompareOptions): Explanation {
  return call('explain', checked('explain', [expected, actual], options), [expected, actual]);
}

/** The diff as Playwright would draw it, as a PNG. */
export function drawDiff(expected: Uint8Array, actual: Uint8Array, options?: CompareOptions): Buffer {
  const request = checked('drawDiff', [expected, actual], options);
  return callWithOutputs('drawDiff', request, [expected, actual]).outputs[0] as Buffer;
}
