import { closeSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { TestCase, TestResult } from '@playwright/test/reporter';
import { type Attachment, outputDirOf } from '../shared/results.js';
import type { timeline } from '../wasm/operations.generated.js';
import type { Rescue } from './rescue.js';

const HEAD_BYTES = 512;

export const isVideo = ({ name, path, body }: Attachment): boolean => name === 'video' && Boolean(path || body);

/** A name whose extension tells the video's type. */
export function fileNameOf({ path, contentType }: Attachment): string {
  const name = basename(path ?? 'video');
  const extension = contentType === 'video/mp4' || /\.mp4$/i.test(name) ? '.mp4' : '.webm';
  return name.toLowerCase().endsWith(extension) ? name : name + extension;
}

/**
 * What the core needs to place each video in time. An empty video is left out, and so is one that cannot be
 * read, of which `onFault` is told.
 */
export function gatherVideos(
  result: Pick<TestResult, 'attachments'>,
  rescue?: Pick<Rescue, 'pathOf'>,
  onFault?: (error: unknown) => void,
): timeline.Video[] {
  return result.attachments.flatMap((video, attachment) => {
    const { name, path, body } = video;
    if (name !== 'video') return [];
    try {
      const head = path ? readHead(rescue?.pathOf(video) ?? path) : body?.subarray(0, HEAD_BYTES);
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

/**
 * Playwright records into a folder of the worker's own, which lasts as long as the worker, and attaches a copy.
 * The recordings made there during a test are that test's, in the order of their numbers.
 */
export function findOriginalVideo(video: Attachment, test: TestCase, result: TestResult): string | undefined {
  const numberOf = ({ path = '' }: Attachment) => /^video(?:-(\d+))?\.(?:webm|mp4)$/.exec(basename(path));
  const number = numberOf(video);
  const folder = join(outputDirOf(test) ?? '', `.playwright-artifacts-${result.workerIndex}`);
  if (!isVideo(video) || !number || !statSync(folder, { throwIfNoEntry: false })) return undefined;
  const start = result.startTime.getTime();
  const end = result.steps.reduce((last, step) => Math.max(last, step.startTime.getTime() + step.duration), start);
  const originals = readdirSync(folder)
    .filter((name) => /\.(webm|mp4)$/.test(name))
    .map((name) => ({ path: join(folder, name), stats: statSync(join(folder, name), { throwIfNoEntry: false }) }))
    .flatMap(({ path, stats }) => (stats && stats.mtimeMs >= start && stats.mtimeMs <= end ? [{ path, stats }] : []))
    .sort((a, b) => a.stats.birthtimeMs - b.stats.birthtimeMs);
  const attached = result.attachments.filter((other) => isVideo(other) && numberOf(other));
  return originals.length === attached.length ? originals[Number(number[1] ?? 0)]?.path : undefined;
}
