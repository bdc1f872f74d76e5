import { printable } from '../shared/fault-text.js';

// biome-ignore lint/suspicious/noControlCharactersInRegex: colour sequences start with ESC
export const COLOUR = /\x1b\[[\d;]*m/g;
const COLOUR_OR_LAYOUT = new RegExp(`(${COLOUR.source}|\r?\n|\t)`);

/** Titles and errors quote users' text. Colours and line breaks stay; other controls do not. */
export function disarm(text: string, colouredTitles: ReadonlySet<string>): string {
  return [...colouredTitles]
    .reduce((safe, title) => safe.split(title).join(printable(title)), text)
    .split(COLOUR_OR_LAYOUT)
    .map((part, i) => (i % 2 ? part : printable(part)))
    .join('');
}
