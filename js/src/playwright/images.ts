// Reads a snapshot's images from a result's attachments.
import { existsSync, readFileSync } from 'node:fs';
import type { TestCase, TestError, TestResult } from '@playwright/test/reporter';
import { describeFault } from '../shared/fault-text.js';
import type { Attachment } from '../shared/results.js';
import { sha256 } from '../shared/sha256.js';
import type { failure, observe, playwright } from '../wasm/operations.generated.js';
import type { Rescue } from './rescue.js';

export interface Image extends failure.Input {
  bytes: Uint8Array;
  /** The file, if it will stay as it is. */
  path?: string | undefined;
}

export type Images = Record<'expected' | 'actual' | 'previous' | 'diff', Image>;

/** Quick looks that spare other tests the core, which decides what really is a snapshot. */
export const mayBeSnapshot = ({ name }: Attachment): boolean =>
  /-(expected|actual|previous|diff)\.(png|webp|jpe?g)(-\d+)?$/i.test(name);

export const missesBaseline = ({ message }: TestError): boolean => Boolean(message?.includes("snapshot doesn't exist"));

/** Playwright calls a name's second use `cart-1`, which a test can also call another snapshot. */
const mayBeOverwritten = ({ name }: Attachment): boolean => /-\d+-(actual|diff)\.\w+$/.test(name);

export const ABSENT: Image = { bytes: new Uint8Array(), absent: true };

/** An attempt's images are all hashed before the first is described. Past this, they are read again for that. */
const MOST_REMEMBERED_BYTES = 64 << 20;

const hashes = new WeakMap<Uint8Array, string>();

export function hashOf({ bytes }: Image): string | undefined {
  if (bytes.length > 0 && !hashes.has(bytes)) hashes.set(bytes, sha256(bytes));
  return hashes.get(bytes);
}

function readImage(path: string): Image {
  try {
    return { bytes: readFileSync(path), path };
  } catch (error) {
    const missing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    return { bytes: new Uint8Array(), problem: missing ? 'is missing' : `cannot be read (${describeFault(error)})` };
  }
}

/** The three inputs of `describeComparison`, and what its request says of them. */
export function describeInputs(images: Images, unstable: boolean): { bytes: Uint8Array[]; inputs: failure.Input[] } {
  const shown = [unstable ? images.previous : images.expected, images.actual, images.diff];
  return { bytes: shown.map(({ bytes }) => bytes), inputs: shown.map(({ absent, problem }) => ({ absent, problem })) };
}

export class ImageReader {
  readonly #rescue: Rescue;
  readonly #firstBytes = new WeakMap<Attachment, Uint8Array>();
  readonly #lookedAt = new WeakMap<TestResult, number>();
  /** By path, what has been read for the one attempt that is being inspected. */
  readonly #remembered = new Map<string, Image>();
  #rememberedBytes = 0;

  constructor(rescue: Rescue) {
    this.#rescue = rescue;
  }

  /** Holds the bytes of files that a later snapshot may write over, until `release`. */
  stepEnded(result: TestResult): void {
    for (const attachment of result.attachments.slice(this.#lookedAt.get(result))) {
      if (attachment.path && mayBeOverwritten(attachment)) {
        this.#firstBytes.set(attachment, readImage(attachment.path).bytes);
      }
    }
    this.#lookedAt.set(result, result.attachments.length);
  }

  release({ attachments }: TestResult): void {
    for (const attachment of attachments) this.#firstBytes.delete(attachment);
    this.#remembered.clear();
    this.#rememberedBytes = 0;
  }

  #read(path: string): Image {
    const remembered = this.#remembered.get(path);
    if (remembered) return remembered;
    const image = readImage(path);
    this.#rememberedBytes += image.bytes.length;
    if (this.#rememberedBytes <= MOST_REMEMBERED_BYTES) this.#remembered.set(path, image);
    return image;
  }

  attachment(attachment: Attachment | undefined, test: TestCase, result: TestResult): Image {
    if (!attachment) return ABSENT;
    const held = this.#rescue.pathOf(attachment);
    if (!held) return { bytes: attachment.body ?? new Uint8Array() };
    return {
      ...this.#read(held),
      path: this.#rescue.staysInPlace(attachment, test, result) ? attachment.path : undefined,
    };
  }

  /** `baseline` is the observation's on this machine. */
  observation(
    { filesReused }: observe.Observation,
    source: playwright.Source,
    { test, result, baseline }: { test: TestCase; result: TestResult; baseline: string | undefined },
  ): Images {
    const read = (index: number | undefined): Image => {
      const attachment = result.attachments[index ?? -1];
      const bytes = filesReused && attachment && this.#firstBytes.get(attachment);
      return bytes ? { bytes } : this.attachment(attachment, test, result);
    };
    const actual = read(source.actual);
    const copy = source.expectedIsCopied ? actual.path?.replace(/-actual(\.\w+)$/, '-expected$1') : undefined;
    const expected = copy && copy !== actual.path && existsSync(copy) ? readImage(copy) : read(source.expected);
    const images = { expected, actual, previous: read(source.previous), diff: read(source.diff) };
    if (baseline && source.expectedIsBaseline) images.expected = this.#read(baseline);
    if (baseline && source.actualIsBaseline && actual.bytes.length === 0) images.actual = this.#read(baseline);
    return images;
  }
}
