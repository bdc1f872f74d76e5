// Ends a run: has the core settle all its records together, stores what it says, and gives the digest.
import { appendFileSync } from 'node:fs';
import type { FullConfig } from '@playwright/test/reporter';
import { findCheckout } from '../../results/checkout.js';
import { commandsFor, userDir } from '../../results/commands.js';
import { withDisk } from '../../results/disk.js';
import { withoutSteps } from '../../results/results.js';
import { earlierRuns } from '../../results/results-folder.js';
import type { Faults } from '../../shared/faults.js';
import { findStepSummary, type StepSummary } from '../../shared/step-summary.js';
import type { BackgroundCore } from '../../wasm/background.js';
import type { record, review, term } from '../../wasm/operations.generated.js';
import type { Recorder } from './recorder.js';

export const RECORD_LOSS = 'could not write the run record';
const SUMMARY_LOSS = 'could not write the step summary';
const LAST_RUN_LOSS = 'could not read the last run';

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
      const runs = faults.tolerate(LAST_RUN_LOSS, () => earlierRuns(folder)) ?? [];
      this.#objecting.push(...runs.filter((file) => file.includes('"objections"')));
    }
  }

  async close(run: record.Run, recorder: Recorder): Promise<string> {
    let closed: review.Review | undefined;
    const wantsSummary = this.#settings.stepSummary && recorder.isWhole;
    const summary = wantsSummary ? this.#faults.tolerate(SUMMARY_LOSS, findStepSummary) : undefined;
    try {
      closed = await this.#review(run, recorder, summary);
    } finally {
      const objections = closed?.objections;
      this.#faults.tolerate(RECORD_LOSS, () => recorder.finish({ ...run, objections }, closed?.revisions ?? []));
    }
    const markdown = closed?.markdown;
    if (summary && markdown) this.#faults.tolerate(SUMMARY_LOSS, () => appendFileSync(summary.file, markdown));
    return closed?.digest ?? '';
  }

  /** A green run needs no core. */
  async #review(run: record.Run, recorder: Recorder, summary?: StepSummary): Promise<review.Review | undefined> {
    const { sources, isWhole } = recorder;
    if (sources.length + this.#objecting.length === 0) return undefined;
    const { config, root, terminal } = this.#settings;
    const objections: record.Objection[] = [];
    for (const file of this.#objecting) {
      const earlier = await this.#faults.tolerateAsync(LAST_RUN_LOSS, () => this.#core.call('readRun', {}, [file]));
      objections.push(...(earlier?.objections ?? []));
    }
    const request: review.Request = {
      sources: sources.map(({ folder, record }) => ({ folder, record: withoutSteps(record) })),
      runs: [{ ...run, objections }],
      checkout: isWhole ? findCheckout(root, userDir()) : undefined,
      commands: commandsFor(isWhole ? recorder.folders.map(({ path }) => path) : [], config.configFile),
      terminal: terminal(),
      summaryBytes: summary?.bytes,
      closing: true,
    };
    return withDisk((known, contents) => this.#core.call('reviewResults', { ...request, known }, contents));
  }
}
