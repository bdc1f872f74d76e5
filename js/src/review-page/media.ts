// The files that a page may show. A record can come from anyone, so naming a file in one is not enough.
import { extname } from 'node:path';
import { findInside } from '../results/disk.js';

const TYPES = new Map([
  ['.png', 'image/png'],
  ['.webp', 'image/webp'],
  ['.jpg', 'image/jpeg'],
  ['.jpeg', 'image/jpeg'],
  ['.webm', 'video/webm'],
  ['.video', 'video/webm'],
  ['.mp4', 'video/mp4'],
  ['.m4v', 'video/mp4'],
]);

export interface Media {
  /** The real path of the record's folder, and of the file inside it. */
  folder: string;
  path: string;
  size: number;
  type: string;
}

/** Gives the URL by which the page reaches a file. */
export type Link = (media: Media) => string;

/** Finds only a regular file, inside the folder, that is named as an image or a video once links are followed. */
export function findMedia(folder: string, file: string | undefined): Media | undefined {
  if (!file) return undefined;
  const { path, size } = findInside(folder, file);
  const type = TYPES.get(extname(path).toLowerCase());
  return type && size !== undefined ? { folder, path, size, type } : undefined;
}
