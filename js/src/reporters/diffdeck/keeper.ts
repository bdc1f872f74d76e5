// Gets hold of videos before `preserveOutput` deletes them. The worker does that as soon as it has reported
// a test's end, without waiting for the reporter.
import { readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { TestCase, TestResult } from '@playwright/test/reporter';
import { type Attachment, outputDirOf } from '../../shared/results.js';
import { discard, isMissing, keep } from './unsent.js';

export const isVideo = ({ name, path, body }: Attachment): boolean => name === 'video' && Boolean(path || body);

/** The form takes its type from the file's name. */
export function fileNameOf({ path, contentType }: Attachment): string {
  const name = basename(path ?? 'video');
  const extension = contentType === 'video/mp4' || /\.mp4$/i.test(name) ? '.mp4' : '.webm';
  return name.toLowerCase().endsWith(extension) ? name : name + extension;
}

export class Keeper {
  readonly #early = new Map<Attachment, string>();

  /** Keeps the videos that a running test has attached so far. */
  keepEarly(result: TestResult): void {
    for (const video of result.attachments) {
      if (!isVideo(video) || !video.path || this.#early.has(video)) continue;
      try {
        this.#early.set(video, keep(video.path, fileNameOf(video)));
      } catch {
        // The test's end tries again, and reports it.
      }
    }
  }

  /** Gives the path of the kept video. */
  keep(video: Attachment, test: TestCase, result: TestResult): string {
    try {
      return keep(video.path ?? (video.body as Buffer), fileNameOf(video));
    } catch (error) {
      const early = this.#early.get(video);
      if (early) {
        this.#early.delete(video);
        return early;
      }
      const original = isMissing(error) && findOriginal(video, test, result);
      if (!original) throw error;
      return keep(original, fileNameOf(video));
    }
  }

  /** Drops the early copies that were not needed. */
  release(videos: Iterable<Attachment> = this.#early.keys()): void {
    for (const video of videos) {
      const early = this.#early.get(video);
      this.#early.delete(video);
      if (early) discard(early);
    }
  }
}

/**
 * Playwright records into a folder of the worker's own, which lasts as long as the worker, and attaches a copy.
 * The recordings made there during a test are that test's, in the order of their numbers.
 */
function findOriginal(video: Attachment, test: TestCase, result: TestResult): string | undefined {
  const numberOf = ({ path = '' }: Attachment) => /^video(?:-(\d+))?\.(?:webm|mp4)$/.exec(basename(path));
  const number = numberOf(video);
  const folder = join(outputDirOf(test) ?? '', `.playwright-artifacts-${result.workerIndex}`);
  if (!number || !statSync(folder, { throwIfNoEntry: false })) return undefined;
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
