// Draws images on the sheet, in slices that line up, under the regions' outlines.
import type { Alignment, Side } from './alignment.js';
import { fill, h, place } from './dom.js';
import type { Region } from './regions.js';

export interface Layer {
  caption: string;
  url: string;
  side: Side;
}

export interface Drawn {
  element: HTMLElement;
  width: number;
  height: number;
}

/** Gives nothing for a file that the browser cannot show. */
export async function drawLayer({ caption, url, side }: Layer, alignment: Alignment): Promise<Drawn | undefined> {
  const image = h('img', { src: url, alt: caption, draggable: false });
  const loaded = await new Promise<boolean>((resolve) => {
    image.onload = () => resolve(true);
    image.onerror = () => resolve(false);
  });
  if (!loaded) return undefined;
  const { naturalWidth: width, naturalHeight: height } = image;
  const slices = alignment.slices(side, width, height);
  const pieces = slices.map((slice, i) => {
    const copy = i === 0 ? image : Object.assign(image.cloneNode() as HTMLImageElement, { alt: '' });
    return place(h('div.slice', {}, place(copy, { x: -slice.x, y: -slice.sourceY, width, height })), slice);
  });
  const gaps = alignment.gaps(side).map((gap) => place(h('div.gap'), gap));
  return {
    element: fill(h('div.layer'), [...pieces, ...gaps]),
    width,
    height: [...slices, ...alignment.bands].reduce((lowest, box) => Math.max(lowest, box.y + box.height), 0),
  };
}

/** The current region has its whole label, and each cause's first has the id. More would hide the image. */
export function drawOutlines(regions: Region[], chosenCause: string | undefined): HTMLElement[] {
  return regions.map((region, i) => {
    const label = h('span.label', {}, region.cause, h('span.words', {}, ` ${region.text}`));
    const outline = place(h('div.region', {}, label), region);
    outline.classList.toggle('first', region.cause !== undefined && region.cause !== regions[i - 1]?.cause);
    outline.classList.toggle('other', chosenCause !== undefined && region.cause !== chosenCause);
    return outline;
  });
}
