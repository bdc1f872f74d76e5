// Playwright's image comparator, which both matchers and the loop that waits for a still page get from `getComparator`.
import { requirePlaywright, unnoticed } from './worker-modules.js';

export interface ComparatorOptions {
  comparator?: string;
  threshold?: number;
  maxDiffPixels?: number;
  maxDiffPixelRatio?: number;
}

/** Newer versions draw the diff only when it is asked for. */
export type Mismatch = { errorMessage: string; diff?: Buffer | (() => Buffer) };
export type Comparator = (actual: Buffer, expected: Buffer, options?: ComparatorOptions) => Mismatch | null;

interface Utilities {
  getComparator(type: string): Comparator;
}

function utilities(): Utilities {
  try {
    return (requirePlaywright('playwright-core/lib/coreBundle') as { utils: Utilities }).utils;
  } catch {
    return requirePlaywright('playwright-core/lib/utils') as Utilities;
  }
}

const { bind } = Function.prototype;

/** The function that `work` binds. A bundle has no export to replace, but it cannot bind its function unseen. */
function boundBy(work: () => unknown): { bind: unknown } | undefined {
  let target: { bind: unknown } | undefined;
  Function.prototype.bind = function (this: () => unknown, ...args) {
    target = this;
    return bind.apply(this, args);
  };
  try {
    work();
  } finally {
    Function.prototype.bind = bind;
  }
  return target;
}

/** From now on Playwright compares images with what `replace` gives. Gives its own comparator for PNG, or throws. */
export function replaceComparator(replace: (playwrights: Comparator, type: string) => Comparator): Comparator {
  const { getComparator } = utilities();
  const forPNG = getComparator('image/png');
  const compareImages = boundBy(() => getComparator('image/png'));
  if (!compareImages) throw new Error('Playwright makes its image comparator in a new way');
  compareImages.bind = (self: unknown, type: string): Comparator => {
    const playwrights: Comparator = Reflect.apply(bind, compareImages, [self, type]);
    return replace((...args) => unnoticed(() => playwrights(...args)), type);
  };
  return forPNG;
}

/** A PNG from RGBA bytes, by Playwright's own encoder. */
export function encodePNG(width: number, height: number, data: Uint8Array): Buffer {
  type Bundle = { PNG: { sync: { write(image: object): Buffer } } };
  return (requirePlaywright('playwright-core/lib/utilsBundle') as Bundle).PNG.sync.write({ width, height, data });
}
