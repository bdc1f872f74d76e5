// A seal says "this file shows that capture", so that a green assertion decodes nothing and loads no core.
// It is a digest of the capture's bytes and the file's own: any edit to the file breaks it, and the pixels are compared.
import { createHash, type Hash } from 'node:crypto';
import { callWithOutputs } from '../../wasm/call.js';

const CHUNK = 'sgFH';
const DIGEST_BYTES = 32;
/** Only a chunk's framing, the digest and PNG's closing chunk come after the seal's name. */
const TAIL_BYTES = 64;

/** Where the digest lies, and where the file goes on after it and the checksum that covers it. */
function locate(file: Buffer): { start: number; resume: number } | undefined {
  const name = file.indexOf(CHUNK, -TAIL_BYTES);
  if (name < 0) return undefined;
  // After the name come the chunk's length, in WebP only, and four bytes that tie it to the pixels.
  const start = name + (file.toString('latin1', 0, 4) === 'RIFF' ? 12 : 8);
  return { start, resume: start + DIGEST_BYTES + 4 };
}

function hashAround(file: Buffer, { start, resume }: { start: number; resume: number }): Hash {
  return createHash('sha256').update(file.subarray(0, start)).update(file.subarray(resume));
}

/** Gives the test of whether `file` is sealed with a capture, or nothing if it has no seal. */
export function readSeal(file: Buffer): ((capture: Buffer) => boolean) | undefined {
  const place = locate(file);
  if (!place) return undefined;
  const hash = hashAround(file, place);
  const digest = file.subarray(place.start, place.start + DIGEST_BYTES);
  return (capture) => hash.copy().update(capture).digest().equals(digest);
}

/** `capture` must have the very pixels of `file`. */
export function sealed(file: Buffer, capture: Buffer): Buffer {
  const put = (digest: Buffer): Buffer => callWithOutputs('sealScreenshot', {}, [file, digest]).outputs[0] as Buffer;
  const blank = put(Buffer.alloc(DIGEST_BYTES));
  const place = locate(blank);
  return place ? put(hashAround(blank, place).update(capture).digest()) : file;
}

/** The file as the browser wrote it, without its page map and its seal. */
export function bare(file: Buffer): Buffer {
  return locate(file) ? (callWithOutputs('bareScreenshot', {}, [file]).outputs[0] as Buffer) : file;
}
