// Gives each video of an attempt a place in the results folder that a run record can rely on.
import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { TestCase, TestResult } from '@playwright/test/reporter';
import { COPIES, pathInUpload } from '../results/paths.js';
import type { Attachment } from '../shared/results.js';
import type { timeline } from '../wasm/operations.generated.js';
import type { Rescue } from './rescue.js';
import { fileNameOf, gatherVideos } from './videos.js';

export interface KeptVideo {
  /** What the core needs to place it in time. */
  video: timeline.Video;
  /** Relative to the results folder, with forward slashes. */
  path: string;
}

/** Call it before `rescue.release`. It leaves out videos that are empty, or that `preserveOutput` is to delete. */
export function keepVideosForRecord(
  test: TestCase,
  result: TestResult,
  rescue: Rescue,
  resultsDir: string,
): KeptVideo[] {
  return gatherVideos(result, rescue).flatMap((video) => {
    const attachment = result.attachments[video.attachment] as Attachment;
    if (!rescue.isPreserved(attachment, test, result)) return [];
    const { path: own, body } = attachment;
    const inPlace = rescue.staysInPlace(attachment, test, result) && pathInUpload(resultsDir, own);
    if (inPlace) return [{ video, path: inPlace }];
    // DiffDeck's GitHub Action takes every .webm and .mp4 for a recording. Browsers tell a video by its content.
    const path = `${COPIES}/${randomUUID()}${fileNameOf(attachment).toLowerCase().endsWith('.mp4') ? '.m4v' : '.video'}`;
    const copy = join(resultsDir, path);
    mkdirSync(dirname(copy), { recursive: true });
    if (own) rescue.copy(attachment, copy);
    else writeFileSync(copy, body as Buffer);
    return [{ video, path }];
  });
}
