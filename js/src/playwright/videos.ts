import { closeSync, openSync, readSync } from 'node:fs';
import { basename } from 'node:path';
import type { TestResult } from '@playwright/test/reporter';
import type { timeline } from '../wasm/operations.generated.js';

const HEAD_BYTES = 512;

/**
 * What the core needs to place each video in time. An empty video is left out, and so is one that cannot be
 * read, of which `onFault` is told.
 */
export function gatherVideos(
  result: Pick<TestResult, 'attachments'>,
  onFault?: (error: unknown) => void,
): timeline.Video[] {
  return result.attachments.flatMap(({ name, path, body }, attachment) => {
    if (name !== 'video') return [];
    try {
      const head = path ? readHead(path) : body?.subarray(0, HEAD_BYTES);
      return head?.length ? [{ attachment, fileName: basename(path ?? ''), head: head.toString('base64') }] : [];
    } catch (error) {
      onFault?.(error);
      return [];
    }
  });
}

function readHead(path: string): Buffer {
  const file = openSync(path, 'r');
  try {
    const head = Buffer.allocUnsafe(HEAD_BYTES);
    return head.subarray(0, readSync(file, head));
  } finally {
    closeSync(file);
  }
}
