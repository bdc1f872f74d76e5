// What becomes of the videos of one test run.
import { relative } from 'node:path';
import type { FullConfig, TestCase, TestResult } from '@playwright/test/reporter';
import { Rescue } from '../../playwright/rescue.js';
import { runSecrets, secretCount } from '../../playwright/run-secrets.js';
import { fileNameOf, gatherVideos, isVideo } from '../../playwright/videos.js';
import { describeFault } from '../../shared/fault-text.js';
import { Faults } from '../../shared/faults.js';
import { writeAtomically } from '../../shared/files.js';
import { commandFor, shell } from '../../shared/package-runner.js';
import { type Attachment, outputDirOf } from '../../shared/results.js';
import { call } from '../../wasm/call.js';
import type { diffdeck } from '../../wasm/operations.generated.js';
import { filesOf, findSidecar, whileClaimed } from './claim.js';
import type { RunSettings } from './settings.js';
import { moveAside, moveHome } from './shared-folders.js';
import { type Attempt, sidecarsOf } from './sidecars.js';
import { keepUnsent, unsentFolderOf, type VideoSource } from './unsent.js';
import { type Outcome, Uploader } from './uploader.js';

const FIRST_PROGRESS_MS = 2000;
const PROGRESS_MS = 10_000;

interface Stored {
  attempt: Attempt;
  /** Which of the attempt's videos it is. */
  index: number;
  /** How many secrets were known when its sidecar was written. */
  secrets: number;
}

export class Run {
  readonly #settings: RunSettings;
  readonly #config: FullConfig;
  readonly #uploader: Uploader | undefined;
  readonly #rescue: Rescue;
  readonly #faults = new Faults();
  readonly #counts = { done: 0, saved: 0, unconfirmed: 0, taken: 0, skipped: 0 };
  readonly #folders = new Set<string>();
  /** By its path now, where Playwright had put a video. */
  readonly #moved = new Map<string, string>();
  /** By the video's path. A later test can show that some text in a sidecar is a secret. */
  readonly #stored = new Map<string, Stored>();

  constructor(settings: RunSettings, config: FullConfig) {
    this.#settings = settings;
    this.#config = config;
    this.#rescue = new Rescue({ config, merging: settings.options._mode === 'merge', wants: isVideo });
    this.#uploader = settings.destination && new Uploader(settings.destination);
  }

  stepEnded(test: TestCase, result: TestResult): void {
    this.#rescue.stepEnded(test, result);
  }

  testEnded(test: TestCase, result: TestResult): void {
    const attached = result.attachments.filter(isVideo).length;
    if (attached === 0) {
      this.#counts.skipped++;
      return;
    }
    this.#rescue.testEnded(test, result);
    const videos = gatherVideos(result, this.#rescue, (error) => this.#faults.note(test.title, error));
    this.#counts.skipped += attached - videos.length;
    const attempt = { test, result, videos };
    const sidecars = videos.length > 0 ? this.#faults.tolerate(test.title, () => this.#describe(attempt)) : [];
    let stillNeeded = false;
    for (const [i, { attachment }] of videos.entries()) {
      const video = result.attachments[attachment] as Attachment;
      const sidecar = sidecars?.[i];
      try {
        if (sidecar) this.#place(video, sidecar, { attempt, index: i, secrets: secretCount() });
        else if (!this.#saveBare(video, attempt)) this.#counts.skipped++;
      } catch (error) {
        stillNeeded = true;
        this.#doWithoutRoom(video, sidecar, attempt, error);
      }
    }
    if (!stillNeeded) this.#rescue.release(result);
  }

  async end(interrupted: boolean, say: (line: string) => void): Promise<diffdeck.Summary> {
    const uploader = this.#uploader;
    if (uploader) {
      if (interrupted) uploader.interrupt();
      let progress = setTimeout(function report() {
        say(`DiffDeck: still sending, ${uploader.left} to go. Ctrl-C saves them for later`);
        progress = setTimeout(report, PROGRESS_MS);
      }, FIRST_PROGRESS_MS);
      await uploader.finish();
      clearTimeout(progress);
    }
    this.#rescue.close();
    for (const [videoPath, { attempt, secrets }] of this.#stored) {
      if (secrets === secretCount()) continue;
      this.#faults.tolerate(attempt.test.title, () => whileClaimed(videoPath, () => this.#maskAgain(videoPath)));
    }
    for (const [path, home] of this.#moved) this.#faults.tolerate(home, () => moveHome(path, home));
    const faults = this.#faults.takeUntold();
    return call('diffdeckSummary', {
      ...this.#counts,
      writing: !uploader,
      problems: faults.map(({ loss, cause, count }) => ({ subject: loss, message: cause, count })),
      secrets: faults.length > 0 && !this.#settings.options.revealInput ? runSecrets() : undefined,
      folders: [...this.#folders].map(shortest),
      program: commandFor('stepglass'),
      shell,
    });
  }

  #describe(attempt: Attempt): Buffer[] {
    try {
      return sidecarsOf(attempt, this.#config, this.#settings);
    } catch (error) {
      const stepless = { ...attempt, result: { ...attempt.result, steps: [], errors: [] } };
      const sidecars = sidecarsOf(stepless, this.#config, this.#settings);
      this.#faults.note(attempt.test.title, `a video has no timeline: ${describeFault(error)}`);
      return sidecars;
    }
  }

  #sourceOf(video: Attachment): VideoSource {
    const fileName = fileNameOf(video);
    const path = this.#rescue.pathOf(video);
    return path ? { fileName, path, settled: this.#rescue.holds(video) } : { fileName, bytes: video.body as Buffer };
  }

  #maskAgain(videoPath: string): void {
    const stored = this.#stored.get(videoPath);
    const secrets = secretCount();
    const path = stored && stored.secrets < secrets && findSidecar(videoPath);
    if (!path) return;
    writeAtomically(path, this.#describe(stored.attempt)[stored.index] as Buffer);
    stored.secrets = secrets;
  }

  /** Puts a video and its sidecar on disk. */
  #place(video: Attachment, sidecar: Buffer, stored: Stored): void {
    const { attempt } = stored;
    const amongResults = this.#uploader ? undefined : this.#tryAmongResults(video, sidecar, attempt);
    const videoPath = amongResults ?? keepUnsent(this.#sourceOf(video), sidecar);
    this.#stored.set(videoPath, stored);
    if (this.#uploader) {
      const upload = { videoPath, fresh: true, prepare: () => this.#maskAgain(videoPath) };
      this.#uploader.add(upload, (outcome) => this.#settle(attempt.test.title, videoPath, outcome));
    } else if (amongResults) this.#counts.done++;
    else this.#countSaved(videoPath);
  }

  #tryAmongResults(video: Attachment, sidecar: Buffer, { test, result }: Attempt): string | undefined {
    if (!video.path || !this.#rescue.isPreserved(video, test, result)) return undefined;
    try {
      if (this.#rescue.staysInPlace(video, test, result)) {
        writeAtomically(filesOf(video.path).waiting, sidecar);
        return video.path;
      }
      const path = moveAside(outputDirOf(test) as string, this.#sourceOf(video), sidecar);
      this.#moved.set(path, video.path);
      return path;
    } catch {
      // There are other places to try, and only the last one's failure matters.
      return undefined;
    }
  }

  /** Saves a video without a sidecar, unless write mode can leave it where it is. */
  #saveBare(video: Attachment, { test, result }: Attempt): boolean {
    if (!this.#uploader && video.path && this.#rescue.staysInPlace(video, test, result)) return false;
    this.#countSaved(keepUnsent(this.#sourceOf(video)));
    return true;
  }

  /** With no room for its sidecar, a video can still be sent from where it is, and a link to it may still fit. */
  #doWithoutRoom(video: Attachment, sidecar: Buffer | undefined, attempt: Attempt, error: unknown): void {
    const { title } = attempt.test;
    const giveUp = (outcome?: Outcome): void => {
      const cause = (error as NodeJS.ErrnoException).code ?? describeFault(error);
      this.#faults.note(title, `no sidecar could be saved (${cause}) for ${video.path ?? 'a video'}`);
      // A video without a sidecar cannot be marked as possibly delivered.
      const mayBeSaved = outcome?.fate !== 'unconfirmed';
      const saved = mayBeSaved && this.#faults.tolerate(title, () => this.#saveBare(video, attempt));
      if (!saved) this.#counts.skipped++;
    };
    const videoPath = this.#rescue.pathOf(video);
    if (!this.#uploader || !videoPath || !sidecar) {
      giveUp();
      return;
    }
    this.#uploader.add({ videoPath, fresh: true, unstored: { sidecar, fileName: fileNameOf(video) } }, (outcome) => {
      if (outcome?.fate === 'uploaded') this.#counts.done++;
      else giveUp(outcome);
    });
  }

  #settle(title: string, videoPath: string, outcome: Outcome | undefined): void {
    const { fate, message, unmarked } = outcome ?? { fate: findSidecar(videoPath) ? 'unsent' : 'taken' };
    if (fate === 'uploaded') {
      this.#counts.done++;
      this.#stored.delete(videoPath);
      if (unmarked) this.#faults.note(title, unmarked);
    } else if (fate === 'taken') {
      this.#counts.taken++;
    } else {
      if (message) this.#faults.note(title, message);
      if (fate === 'unconfirmed') this.#counts.unconfirmed++;
      this.#countSaved(videoPath);
    }
  }

  #countSaved(videoPath: string): void {
    this.#counts.saved++;
    this.#folders.add(unsentFolderOf(videoPath));
  }
}

function shortest(folder: string): string {
  const near = relative(process.cwd(), folder);
  return near.startsWith('..') ? folder : near;
}
