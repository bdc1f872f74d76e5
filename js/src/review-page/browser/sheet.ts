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

/** Only a cause's first region is labelled, and the current one, or the labels would hide the image. */
export function drawOutlines(regions: Region[], chosenCause: string | undefined): HTMLElement[] {
  return regions.map((region, i) => {
    const outline = place(h('div.region', {}, h('span.label', {}, region.label)), region);
    outline.classList.toggle('first', region.label !== regions[i - 1]?.label);
    outline.classList.toggle('other', chosenCause !== undefined && region.cause !== chosenCause);
    return outline;
  });
}
