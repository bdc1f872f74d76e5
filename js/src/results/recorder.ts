// Writes each test's run record after each of its attempts, so that a run cut short leaves whole ones.
import { appendFileSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { FullConfig, TestCase, TestResult } from '@playwright/test/reporter';
import { gatherVideos } from '../playwright/videos.js';
import { type Image, type Images, readImage } from '../reporters/terminal/images.js';
import { inProject, type Origin } from '../reporters/terminal/origin.js';
import { isInside } from '../shared/files.js';
import { fromEnvironment } from '../shared/options.js';
import { type Attachment, outputDirOf } from '../shared/results.js';
import type { BackgroundCore } from '../wasm/background.js';
import type { record, snapshot, step } from '../wasm/operations.generated.js';
import { acceptCommand, DEFAULT_RESULTS, sha256 } from './paths.js';
import { ResultsFolder } from './results-folder.js';

export interface RecorderSettings {
  config: FullConfig;
  root: string;
  merging: boolean;
  stepSummary: boolean;
}

export class Recorder {
  readonly #settings: RecorderSettings;
  readonly #core: BackgroundCore;
  readonly #folders = new Map<string | undefined, ResultsFolder>();
  readonly #recordings = new WeakMap<TestCase, record.Recording[]>();
  /** The records that have snapshots, less their recordings. */
  readonly #withSnapshots = new Map<TestCase, record.Record>();

  constructor(settings: RecorderSettings, core: BackgroundCore) {
    this.#settings = settings;
    this.#core = core;
  }

  #folderOf(test: TestCase): ResultsFolder {
    const { root, merging } = this.#settings;
    let path = outputDirOf(test);
    const known = this.#folders.get(path);
    if (known) return known;
    // A blob report names the folders of the machine that made it.
    if (!path || (merging && !isInside(root, path))) path = join(root, DEFAULT_RESULTS);
    const folder = this.#folders.get(path) ?? new ResultsFolder(path, merging);
    this.#folders.set(path, folder).set(outputDirOf(test), folder);
    return folder;
  }

  /** Drops an earlier run's or attempt's record, which may offer what is now in doubt. */
  forget(test: TestCase): void {
    this.#withSnapshots.delete(test);
    try {
      this.#folderOf(test).forget(test.id);
    } catch {
      // A folder that cannot be used is reported when there is something to put in it.
    }
  }

  /** Sees to it that the images are in the results folder. */
  keepImages(test: TestCase, origin: Origin, found: snapshot.Snapshot, images: Images): snapshot.Files {
    const folder = this.#folderOf(test);
    const keep = ({ bytes, path }: Image): string | undefined =>
      bytes.length > 0 ? (folder.holds(path) ?? folder.keep(bytes, found.name)) : undefined;
    const hash = ({ bytes }: Image): string | undefined => (bytes.length > 0 ? sha256(bytes) : undefined);
    return {
      baseline: found.baseline && inProject(origin, found.baseline),
      baselineSha256: hash(images.expected),
      expected: keep(images.expected),
      actual: keep(images.actual),
      actualSha256: hash(images.actual),
      previous: keep(images.previous),
      diff: keep(images.diff),
    };
  }

  async addVideos(test: TestCase, result: TestResult, gathered: step.Test): Promise<void> {
    const videos = gatherVideos(result);
    const { retry, status } = result;
    const { recordings } = await this.#core.call('recordVideos', { test: gathered, retry, status, videos });
    const folder = this.#folderOf(test);
    for (const [i, recording] of recordings.entries()) {
      const { path, body = new Uint8Array() } = result.attachments[videos[i]?.attachment ?? -1] as Attachment;
      recording.video = folder.holds(path) ?? folder.keep(path ? readFileSync(path) : body, path ?? 'video.webm');
    }
    this.#recordings.set(test, [...(this.#recordings.get(test) ?? []), ...recordings]);
  }

  async write(test: TestCase, origin: Origin, attempts: snapshot.Attempt[], passedNearby?: string[]): Promise<void> {
    const folder = this.#folderOf(test);
    const [, project, , ...titles] = test.titlePath();
    const request: record.BuildRequest = {
      test: { id: test.id, project, file: inProject(origin, origin.testFile), line: test.location.line, titles },
      attempts,
      passedNearby,
      recordings: this.#recordings.get(test) ?? [],
    };
    let built = await this.#core.call('buildRecord', request);
    if (built.needs) {
      const images = built.needs.map((path) => readImage({ path: join(folder.path, path) }).bytes);
      built = await this.#core.call('buildRecord', { ...request, images: built.needs }, images);
    }
    if (!built.record) return;
    folder.write(built.record);
    if (built.record.snapshots.length > 0) this.#withSnapshots.set(test, { ...built.record, recordings: [] });
  }

  statesOf(test: TestCase): Record<string, string> {
    return Object.fromEntries(this.#withSnapshots.get(test)?.snapshots.map(({ name, state }) => [name, state]) ?? []);
  }

  /** Unset if no record has a snapshot. */
  get accept(): snapshot.AcceptCommand | undefined {
    const folders = new Set(Array.from(this.#withSnapshots.keys(), (test) => this.#folderOf(test).path));
    return folders.size > 0 ? acceptCommand(folders) : undefined;
  }

  writeLists(): void {
    for (const folder of new Set(this.#folders.values())) folder.writeList(this.#settings.config.shard?.current);
  }

  async appendStepSummary(): Promise<void> {
    const file = fromEnvironment('GITHUB_STEP_SUMMARY')?.value;
    const { accept } = this;
    if (!file || !accept || !this.#settings.stepSummary) return;
    const { text } = await this.#core.call('stepSummary', {
      sources: Array.from(this.#withSnapshots.values(), (record) => ({ record })),
      accept,
      usedBytes: statSync(file, { throwIfNoEntry: false })?.size ?? 0,
    });
    appendFileSync(file, text);
  }
}
