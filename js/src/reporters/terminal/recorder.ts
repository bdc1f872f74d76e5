// Writes each test's record after each of its attempts, so that a run cut short leaves whole ones.
import { mkdirSync, realpathSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import type { TestCase, TestResult } from '@playwright/test/reporter';
import { willRetry } from '../../playwright/attempts.js';
import type { Image, Images } from '../../playwright/images.js';
import { type KeptVideo, keepVideosForRecord } from '../../playwright/record-videos.js';
import type { Rescue } from '../../playwright/rescue.js';
import { secretCount } from '../../playwright/run-secrets.js';
import { describeLocation, gatherTest } from '../../playwright/steps.js';
import { withDisk } from '../../results/disk.js';
import type { Source } from '../../results/load.js';
import { DEFAULT_RESULTS, pathInUpload } from '../../results/paths.js';
import { ResultsFolder } from '../../results/results-folder.js';
import { isInside, slashed } from '../../shared/files.js';
import { outputDirOf } from '../../shared/results.js';
import type { BackgroundCore } from '../../wasm/background.js';
import type { observe, record, review } from '../../wasm/operations.generated.js';
import type { RunLog, RunSettings } from './run-log.js';

export interface RecorderSettings extends RunSettings {
  /** Without it, records are only held for the digest. */
  record: boolean;
  revealInput: boolean;
}

/** One attempt's videos, and how many secrets were known when their steps were masked. */
interface Filmed {
  result: TestResult;
  videos: KeptVideo[];
  recordings: record.Recording[];
  secrets: number;
}

export class Recorder {
  readonly #settings: RecorderSettings;
  readonly #core: BackgroundCore;
  readonly #log: RunLog;
  readonly #folders = new Map<string | undefined, ResultsFolder>();
  readonly #withRunFile = new Set<ResultsFolder>();
  readonly #filmed = new Map<TestCase, Filmed[]>();
  readonly #withSnapshots = new Map<TestCase, record.Record>();
  #isWhole: boolean;

  constructor(settings: RecorderSettings, core: BackgroundCore, log: RunLog) {
    this.#settings = settings;
    this.#core = core;
    this.#log = log;
    this.#isWhole = settings.record;
  }

  #folderOf(test: TestCase): ResultsFolder {
    return this.#folderFor(outputDirOf(test));
  }

  #folderFor(outputDir: string | undefined): ResultsFolder {
    const { root, merging } = this.#settings;
    let path = outputDir;
    const known = this.#folders.get(path);
    if (known) return known;
    // A blob report names the folders of the machine that made it, in that system's spelling.
    if (!path || (merging && !(isAbsolute(path) && isInside(root, path)))) path = join(root, DEFAULT_RESULTS);
    const folder = this.#folders.get(path) ?? new ResultsFolder(path, merging);
    this.#folders.set(path, folder).set(outputDir, folder);
    return folder;
  }

  #realFolderOf(test: TestCase): string {
    const { path } = this.#folderOf(test);
    mkdirSync(path, { recursive: true });
    return slashed(realpathSync.native(path));
  }

  /** Drops an earlier run's or attempt's record, which may offer what is now in doubt. */
  forget(test: TestCase): void {
    this.#withSnapshots.delete(test);
    try {
      if (this.#settings.record) this.#folderOf(test).forget(this.#log.package, test.id);
    } catch {
      // A folder that cannot be used is reported when there is something to put in it.
    }
  }

  /** Sees to it that the images are in the results folder. */
  keepImages(test: TestCase, name: string, images: Images): Partial<observe.Observation> {
    const folder = this.#settings.record ? this.#folderOf(test) : undefined;
    const keep = ({ bytes, path }: Image): string | undefined =>
      folder && bytes.length > 0 ? (pathInUpload(folder.path, path) ?? folder.keep(bytes, name)) : undefined;
    return {
      expected: keep(images.expected),
      actual: keep(images.actual),
      previous: keep(images.previous),
      diff: keep(images.diff),
    };
  }

  async addVideos(test: TestCase, result: TestResult, rescue: Rescue): Promise<void> {
    const videos = keepVideosForRecord(test, result, rescue, this.#folderOf(test).path);
    if (videos.length > 0)
      this.#filmed.set(test, [...(this.#filmed.get(test) ?? []), await this.#film(result, videos)]);
  }

  async #film(result: TestResult, videos: KeptVideo[]): Promise<Filmed> {
    const { config, revealInput } = this.#settings;
    const secrets = secretCount();
    const { recordings } = await this.#core.call('recordVideos', {
      test: gatherTest(result, config),
      retry: result.retry,
      status: result.status,
      thrownAt: describeLocation(config, result.errors[0]?.location),
      videos: videos.map(({ video }) => video),
      revealInput,
    });
    return {
      result,
      videos,
      secrets,
      recordings: recordings.map((one, i) => ({ ...one, video: videos[i]?.path ?? '' })),
    };
  }

  /** Writes again the records whose steps may hold a secret that a later test gave away. */
  async maskAgain(): Promise<void> {
    for (const [test, attempts] of this.#filmed) {
      if (attempts.every(({ secrets }) => secrets === secretCount())) continue;
      this.#filmed.set(test, await Promise.all(attempts.map(({ result, videos }) => this.#film(result, videos))));
      await this.write(test, test.results.at(-1) as TestResult);
    }
  }

  async write(test: TestCase, result: TestResult): Promise<void> {
    const stores = this.#settings.record;
    const request = {
      attempts: this.#log.attemptsAt(test),
      recordings: this.#filmed.get(test)?.flatMap(({ recordings }) => recordings),
      run: this.#log.link,
      package: this.#log.package,
      provisional: willRetry(test, result),
      folder: stores ? slashed(this.#folderOf(test).path) : undefined,
    };
    const { record } = await withDisk((known, contents) =>
      this.#core.call('recordTest', { ...request, known }, contents),
    );
    if (record?.snapshots.length) this.#withSnapshots.set(test, record);
    if (!record || !stores) return;
    const wasWhole = this.#isWhole;
    this.#isWhole = false;
    const folder = this.#folderOf(test);
    // If the runner is killed, this tells which tests never had their say.
    if (!this.#withRunFile.has(folder)) folder.writeRun(this.#log.describe());
    this.#withRunFile.add(folder);
    folder.write(record);
    this.#isWhole = wasWhole;
  }

  /** Whether every record is on the disk, so that the commands can be offered. */
  get isWhole(): boolean {
    return this.#isWhole;
  }

  /** The records that have snapshots. */
  get sources(): Source[] {
    return Array.from(this.#withSnapshots, ([test, record]) => ({
      record,
      folder: this.#isWhole ? this.#realFolderOf(test) : '',
    }));
  }

  /** Every folder that this run has results in. */
  get folders(): ResultsFolder[] {
    const { record, config } = this.#settings;
    if (!record) return [];
    const { tests } = this.#log;
    // A shard that got no tests must say so, or it would count as missing.
    if (tests.length === 0 && config.shard) return [this.#folderFor(config.projects[0]?.outputDir)];
    return [...new Set(tests.map((test) => this.#folderOf(test)))];
  }

  /** `revisions` are of the `sources`. */
  finish(run: record.Run, revisions: readonly review.Revision[]): void {
    const records = [...this.#withSnapshots];
    for (const { source, snapshots } of this.#settings.record ? revisions : []) {
      const [test, record] = records[source] as [TestCase, record.Record];
      if (snapshots.length + record.recordings.length > 0) this.#folderOf(test).write({ ...record, snapshots });
      else this.forget(test);
    }
    for (const folder of this.folders) {
      folder.writeRun(run);
      folder.writeList(run.shard);
    }
  }
}
