// Ends a run: has the core settle all its records together, stores what it says, and gives the digest.
import { appendFileSync, statSync } from 'node:fs';
import type { FullConfig } from '@playwright/test/reporter';
import { findCheckout } from '../../results/checkout.js';
import { commandsFor, userDir } from '../../results/commands.js';
import { withDisk } from '../../results/disk.js';
import { withoutSteps } from '../../results/results.js';
import { earlierRuns } from '../../results/results-folder.js';
import type { Faults } from '../../shared/faults.js';
import { fromEnvironment } from '../../shared/options.js';
import type { BackgroundCore } from '../../wasm/background.js';
import type { record, review, term } from '../../wasm/operations.generated.js';
import type { Recorder } from './recorder.js';

export const RECORD_LOSS = 'could not write the run record';

export interface ClosingSettings {
  config: FullConfig;
  root: string;
  merging: boolean;
  stepSummary: boolean;
  terminal(): term.Terminal;
}

export class Closing {
  readonly #settings: ClosingSettings;
  readonly #core: BackgroundCore;
  readonly #faults: Faults;
  /** The files of earlier runs in which a test passed with a baseline that another failed with. */
  readonly #objecting: Buffer[] = [];

  /** Make it before Playwright empties the output folders. */
  constructor(settings: ClosingSettings, core: BackgroundCore, faults: Faults) {
    this.#settings = settings;
    this.#core = core;
    this.#faults = faults;
    for (const folder of new Set(settings.merging ? [] : settings.config.projects.map(({ outputDir }) => outputDir))) {
      const runs = faults.tolerate('could not read the last run', () => earlierRuns(folder)) ?? [];
      this.#objecting.push(...runs.filter((file) => file.includes('"objections"')));
    }
  }

  async close(run: record.Run, recorder: Recorder): Promise<string> {
    let closed: review.Review | undefined;
    const summaryFile = this.#settings.stepSummary && recorder.isWhole && fromEnvironment('GITHUB_STEP_SUMMARY')?.value;
    try {
      closed = await this.#review(run, recorder, summaryFile || undefined);
    } finally {
      const objections = closed?.objections;
      this.#faults.tolerate(RECORD_LOSS, () => recorder.finish({ ...run, objections }, closed?.revisions ?? []));
    }
    const markdown = closed?.markdown;
    if (summaryFile && markdown) {
      this.#faults.tolerate('could not write the step summary', () => appendFileSync(summaryFile, markdown));
    }
    return closed?.digest ?? '';
  }

  /** A green run needs no core. */
  async #review(run: record.Run, recorder: Recorder, summaryFile?: string): Promise<review.Review | undefined> {
    const { sources, isWhole } = recorder;
    if (sources.length + this.#objecting.length === 0) return undefined;
    const { config, root, terminal } = this.#settings;
    const objections: record.Objection[] = [];
    for (const file of this.#objecting) {
      const earlier = await this.#faults.tolerateAsync('could not read the last run', () =>
        this.#core.call('readRun', {}, [file]),
      );
      objections.push(...(earlier?.objections ?? []));
    }
    const request: review.Request = {
      sources: sources.map(({ folder, record }) => ({ folder, record: withoutSteps(record) })),
      runs: [{ ...run, objections }],
      checkout: isWhole ? findCheckout(root, userDir()) : undefined,
      commands: commandsFor(isWhole ? recorder.folders.map(({ path }) => path) : [], config.configFile),
      terminal: terminal(),
      summaryBytes: summaryFile ? (statSync(summaryFile, { throwIfNoEntry: false })?.size ?? 0) : undefined,
      closing: true,
    };
    return withDisk((known, contents) => this.#core.call('reviewResults', { ...request, known }, contents));
  }
}
