// What is evaluated in the page. Each part is sent as its source, so none may use a name from outside itself.
import { contentReader } from './content.js';
import { geometry, type Rect } from './geometry.js';
import { ruleMatcher } from './rules.js';
import { styleReader } from './styles.js';
import { walk } from './walk.js';

export type { Rect };

/** What a screenshot shows, in CSS pixels. */
export interface Capture {
  area: Rect;
  /** What the area is measured from. */
  origin: 'document' | 'viewport';
  /** Rectangles are measured from the main frame's viewport. */
  masks: (Element | Rect)[];
}

const parts = { contentReader, geometry, ruleMatcher, styleReader };
export type Parts = typeof parts;

/**
 * The source of a function from a {@link Capture} to the string that `withPageMap` takes. It must run in the main
 * frame while the page is as it was captured. It only reads.
 */
export const collectSource = `(capture) => JSON.stringify((${walk})(capture, {${Object.entries(parts)
  .map(([name, part]) => `${name}: ${part}`)
  .join(', ')}}))`;
