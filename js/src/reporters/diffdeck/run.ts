// What becomes of the videos of one test run.
import { statSync } from 'node:fs';
import { relative } from 'node:path';
import type { FullConfig, TestCase, TestResult } from '@playwright/test/reporter';
import { Rescue } from '../../playwright/rescue.js';
import { gatherTest, relativeFile } from '../../playwright/steps.js';
import { fileNameOf, gatherVideos, isVideo } from '../../playwright/videos.js';
import { describeFault } from '../../shared/fault.js';
import { Faults } from '../../shared/faults.js';
import { writeAtomically } from '../../shared/files.js';
import type { PlaywrightOptions } from '../../shared/options.js';
import { commandFor, shell } from '../../shared/package-runner.js';
import type { Attachment } from '../../shared/results.js';
import { call, callWithOutputs } from '../../wasm/call.js';
import type { diffdeck, step } from '../../wasm/operations.generated.js';
import type { Destination } from './settings.js';
import type { DiffDeckReporterOptions } from './types.js';
import { discard, isMissing, isUnsent, keep, moveToSpare, unsentFolderOf } from './unsent.js';
import { type Outcome, type Upload, Uploader } from './uploader.js';

export interface RunSettings {
  options: DiffDeckReporterOptions & PlaywrightOptions;
  /** There is none in write mode. */
  destination: Destination | undefined;
  token: string | undefined;
  branch: string | undefined;
  commit: string | undefined;
}

/** A video, and whether it lies in the unsent folder. */
type Held = Attachment & { path: string; kept: boolean };

const FIRST_PROGRESS_MS = 2000;
const PROGRESS_MS = 10_000;

const { version } = require('../../../package.json');

export class Run {
  readonly #settings: RunSettings;
  readonly #config: FullConfig;
  readonly #uploader: Uploader | undefined;
  readonly #rescue: Rescue;
  readonly #counts = { done: 0, saved: 0, skipped: 0 };
  readonly #faults = new Faults();
  readonly #folders = new Set<string>();

  constructor(settings: RunSettings, config: FullConfig) {
    this.#settings = settings;
    this.#config = config;
    this.#rescue = new Rescue({ config, merging: settings.options._mode === 'merge', wants: isVideo });
    this.#uploader =
      settings.destination && new Uploader(settings.destination, (upload, outcome) => this.#settle(upload, outcome));
  }

  stepEnded(test: TestCase, result: TestResult): void {
    this.#rescue.stepEnded(test, result);
  }

  testEnded(test: TestCase, result: TestResult): void {
    const videos = result.attachments.filter(isVideo);
    if (videos.length === 0) {
      this.#counts.skipped++;
      return;
    }
    this.#rescue.testEnded(test, result);
    const held = videos.flatMap(
      (video) => this.#faults.tolerate(test.title, () => this.#hold(video, test, result)) ?? [],
    );
    this.#rescue.release(result);
    let placed = 0;
    this.#faults.tolerate(test.title, () => {
      for (const [video, sidecar] of this.#describe(held, test, result)) {
        this.#faults.tolerate(test.title, () => {
          this.#place(video, sidecar, test, result);
          placed++;
        });
      }
    });
    this.#counts.skipped += videos.length - placed;
  }

  async end(interrupted: boolean, say: (line: string) => void): Promise<diffdeck.Summary> {
    const uploader = this.#uploader;
    if (uploader) {
      if (interrupted) uploader.interrupt();
      let progress = setTimeout(function report() {
        say(`DiffDeck: still sending, ${uploader.left} to go. Ctrl-C saves them for later`);
        progress = setTimeout(report, PROGRESS_MS);
      }, FIRST_PROGRESS_MS);
      const unbegun = await uploader.finish();
      clearTimeout(progress);
      for (const upload of unbegun) this.#settle(upload, { confirmed: false, title: '', message: '' });
    }
    this.#rescue.close();
    return call('diffdeckSummary', {
      ...this.#counts,
      writing: !uploader,
      problems: this.#faults
        .takeUntold()
        .flatMap(({ loss, cause, count }) => Array(count).fill({ subject: loss, message: cause })),
      folders: [...this.#folders].map(shortest),
      program: commandFor('stepglass'),
      shell,
    });
  }

  /** Gives nothing for an empty video. */
  #hold(video: Attachment, test: TestCase, result: TestResult): Held | undefined {
    let held: Held;
    if (!this.#uploader && video.path && this.#rescue.staysInPlace(video, test, result)) {
      held = { ...video, path: video.path, kept: false };
    } else {
      try {
        held = { ...video, path: this.#keep(video), kept: true };
      } catch (error) {
        // With no room anywhere for a copy, the video can still be sent from where it is.
        if (!video.path || isMissing(error)) throw error;
        held = { ...video, path: video.path, kept: false };
      }
    }
    if (statSync(held.path).size > 0) return held;
    if (held.kept) discard(held.path);
    return undefined;
  }

  #keep(video: Attachment): string {
    return keep(this.#rescue.pathOf(video) ?? (video.body as Buffer), fileNameOf(video));
  }

  #describe(held: Held[], test: TestCase, result: TestResult): [Held, Buffer][] {
    const { options, token, branch, commit } = this.#settings;
    const { align, revealInput, stepCategories: categories } = options;
    const videos = gatherVideos({ attachments: held }, undefined, (error) => this.#faults.note(test.title, error));
    if (videos.length === 0) return [];
    const sidecarsOf = (gathered: step.Test) =>
      callWithOutputs('diffdeckSidecars', {
        timeline: { test: gathered, videos, align, categories, revealInput },
        title: test.title,
        file: relativeFile(this.#config, test.location.file),
        testId: test.id,
        status: result.status,
        retry: result.retry,
        branch,
        commit,
        version,
        token,
      }).outputs;
    let sidecars: Buffer[];
    try {
      sidecars = sidecarsOf(gatherTest(result, this.#config));
    } catch (error) {
      sidecars = sidecarsOf(gatherTest({ ...result, steps: [], errors: [] }, this.#config));
      this.#faults.note(test.title, `a video has no timeline: ${describeFault(error)}`);
    }
    return videos.map(({ attachment }, i) => [held[attachment] as Held, sidecars[i] as Buffer]);
  }

  #place(video: Held, sidecar: Buffer, test: TestCase, result: TestResult): void {
    const { path: videoPath, kept } = video;
    const stored = (kept || !this.#uploader) && tryToStore(videoPath, sidecar);
    if (this.#uploader) this.#uploader.add({ videoPath, fresh: true, ...(stored ? {} : { sidecar }) });
    else if (kept) this.#save(test.title, videoPath, stored ? undefined : sidecar);
    else if (stored) this.#counts.done++;
    else this.#place({ ...video, path: this.#keep(video), kept: true }, sidecar, test, result);
  }

  #settle({ videoPath, sidecar }: Upload, { confirmed, title, message }: Outcome): void {
    if (confirmed) {
      this.#counts.done++;
      if (isUnsent(videoPath)) this.#faults.tolerate(title, () => discard(videoPath));
      return;
    }
    if (message) this.#faults.note(title, message);
    this.#save(title, videoPath, sidecar);
  }

  /** `unstored` is a sidecar that could not be put beside the video. */
  #save(title: string, videoPath: string, unstored: Buffer | undefined): void {
    try {
      this.#folders.add(unsentFolderOf(unstored ? moveToSpare(videoPath, unstored) : videoPath));
      this.#counts.saved++;
    } catch (error) {
      this.#counts.skipped++;
      this.#faults.note(
        title,
        `no sidecar could be saved (${(error as NodeJS.ErrnoException).code}); the video is ${videoPath}`,
      );
    }
  }
}

function tryToStore(videoPath: string, sidecar: Buffer): boolean {
  try {
    writeAtomically(`${videoPath}.json`, sidecar);
    return true;
  } catch {
    // There are other places to try, and only the last one's failure matters.
    return false;
  }
}

function shortest(folder: string): string {
  const near = relative(process.cwd(), folder);
  return near.startsWith('..') ? folder : near;
}
