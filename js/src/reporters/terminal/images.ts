import { readFileSync } from 'node:fs';
import type { TestError } from '@playwright/test/reporter';
import { describeFault } from '../../shared/fault.js';
import type { Attachment } from '../../shared/results.js';

/** An attachment's bytes, or why there are none, in the words that `describeSnapshot` takes. */
export interface Image {
  bytes: Uint8Array;
  unreadable: string;
  /** The file, unless it is about to be deleted. */
  path?: string | undefined;
}

/** Quick looks that spare other tests the core, which decides what really is a snapshot. */
export const mayBeSnapshot = ({ name }: Attachment): boolean =>
  /-(expected|actual|previous|diff)\.(png|webp|jpe?g)(-\d+)?$/i.test(name);

export const missesBaseline = ({ message }: TestError): boolean => Boolean(message?.includes("snapshot doesn't exist"));

export const noImage = (unreadable = 'was not attached'): Image => ({ bytes: new Uint8Array(), unreadable });

export function readImage(source: Pick<Attachment, 'path' | 'body'> | undefined): Image {
  if (!source) return noImage();
  const { path, body = new Uint8Array() } = source;
  try {
    return { bytes: path ? readFileSync(path) : body, unreadable: '', path };
  } catch (error) {
    const missing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    return noImage(missing ? 'is missing' : `cannot be read (${describeFault(error)})`);
  }
}

export type Images = Record<'expected' | 'actual' | 'previous' | 'diff', Image>;

/** The three inputs of `describeSnapshot`, and what its request says of them. */
export function describeInputs(images: Images, unstable: boolean): { inputs: Uint8Array[]; unreadable: string[] } {
  const shown = [unstable ? images.previous : images.expected, images.actual, images.diff];
  return { inputs: shown.map(({ bytes }) => bytes), unreadable: shown.map(({ unreadable }) => unreadable) };
}
