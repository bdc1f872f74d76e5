import { existsSync } from 'node:fs';
import type { TestResult } from '@playwright/test/reporter';
import type { Attachment } from '../../shared/results.js';
import type { snapshot } from '../../wasm/operations.generated.js';
import { type Image, type Images, mayBeSnapshot, noImage, readImage } from './images.js';

/** Reads a snapshot's images, also those that `preserveOutput` has deleted in the meantime. */
export class ImageReader {
  readonly #merging: boolean;
  readonly #rescued = new WeakMap<Attachment, Image>();

  constructor(merging: boolean) {
    this.#merging = merging;
  }

  /** Holds the images in memory until `release`. */
  rescue({ attachments }: TestResult): void {
    for (const attachment of attachments) {
      if (!mayBeSnapshot(attachment) || this.#rescued.has(attachment)) continue;
      this.#rescued.set(attachment, { ...readImage(attachment), path: undefined });
    }
  }

  release({ attachments }: TestResult): void {
    for (const attachment of attachments) this.#rescued.delete(attachment);
  }

  read(found: snapshot.Snapshot, attachments: readonly Attachment[]): Images {
    const read = (index: number | undefined): Image => {
      const attachment = attachments[index ?? -1];
      return (attachment && this.#rescued.get(attachment)) ?? readImage(attachment);
    };
    const images = {
      expected: noImage(),
      actual: read(found.actual),
      previous: read(found.previous),
      diff: read(found.diff),
    };
    if (found.state === 'new') {
      if (found.written && !this.#merging) images.actual = readImage({ path: found.baseline });
      else if (images.actual.unreadable && found.expected !== undefined) images.actual = read(found.expected);
    } else if (found.expected !== undefined) {
      // Playwright also leaves a copy of the very bytes that it compared with.
      const copy = images.actual.path?.replace(/-actual(\.\w+)$/, '-expected$1');
      const hasCopy = found.baseline && copy && copy !== images.actual.path && existsSync(copy);
      images.expected = hasCopy ? readImage({ path: copy }) : read(found.expected);
    }
    return images;
  }
}
