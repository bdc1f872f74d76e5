// Gathers what the run's file holds: every attempt with its passes, and the tests that are still to come.
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import type { FullConfig, FullResult, Suite, TestCase, TestResult } from '@playwright/test/reporter';
import { type Attempts, hadItsTurn } from '../../playwright/attempts.js';
import { describeProjects } from '../../playwright/projects.js';
import { whyPartial } from '../../playwright/run-scope.js';
import { commitOf, describePackage } from '../../results/checkout.js';
import { lookAt } from '../../results/disk.js';
import type { observe, record } from '../../wasm/operations.generated.js';

export interface RunSettings {
  config: FullConfig;
  configDir: string;
  /** The package's folder. */
  root: string;
  merging: boolean;
}

export class RunLog {
  readonly link: record.RunLink;
  readonly package: record.Package;
  readonly projects: observe.Project[];
  readonly #settings: RunSettings;
  readonly #suite: Suite;
  readonly #testNames: Attempts;
  readonly #attempts = new Map<TestCase, observe.Attempt[]>();
  readonly #done = new Set<TestCase>();
  #hadError = false;

  constructor(settings: RunSettings, suite: Suite, testNames: Attempts) {
    const { config, root, merging } = settings;
    this.#settings = settings;
    this.#suite = suite;
    this.#testNames = testNames;
    this.link = { id: randomBytes(8).toString('hex'), commit: commitOf(root) };
    this.package = describePackage(root);
    // Up to Playwright 1.57, a merge's config has no projects.
    this.projects = describeProjects(
      merging ? suite.suites.flatMap((one) => one.project() ?? []) : config.projects,
      settings,
    );
  }

  /** An error outside any test, such as in a spec that did not load. */
  noteError(): void {
    this.#hadError = true;
  }

  add(test: TestCase, result: TestResult, attempt: observe.Attempt): void {
    this.#attempts.set(test, [...this.attemptsAt(test), attempt]);
    if (hadItsTurn(test, result)) this.#done.add(test);
    else this.#done.delete(test);
  }

  attemptsAt(test: TestCase): observe.Attempt[] {
    return this.#attempts.get(test) ?? [];
  }

  get tests(): TestCase[] {
    return [...this.#attempts.keys()];
  }

  /** Only `prune` needs them, and only of an observed run. */
  #hashSpecs(): Record<string, string> {
    const specs = new Set(
      Array.from(this.#attempts.values(), ([first]) => first?.observed && (first.test.spec ?? first.test.file)),
    );
    return Object.fromEntries(
      [...specs].flatMap((spec) => (spec ? [[spec, lookAt(join(this.#settings.root, spec)).sha256 ?? '']] : [])),
    );
  }

  /** Without an ending, as it stands while the run goes on. */
  describe(ending?: FullResult): record.Run {
    const { config, merging } = this.#settings;
    const pending = this.#suite.allTests().filter((test) => !this.#done.has(test));
    let progress: record.Progress = 'unfinished';
    if (ending?.status === 'passed' || ending?.status === 'failed') {
      progress = config.maxFailures > 0 && pending.length > 0 ? 'stopped' : 'finished';
    }
    return {
      format: 'stepglass-run',
      version: 1,
      ...this.link,
      package: this.package,
      platform: merging ? undefined : process.platform,
      shard: config.shard?.current,
      shards: config.shard?.total,
      progress,
      partial: this.#hadError ? 'it had an error outside its tests' : whyPartial(config, this.#suite, merging),
      specs: ending && !merging ? this.#hashSpecs() : undefined,
      howToObserve: "put import 'stepglass/register' at the top of the config",
      projects: this.projects,
      attempts: [...this.#attempts.values()].flat().map(({ observations: _, ...attempt }) => attempt),
      pending: progress === 'finished' ? undefined : pending.map((test) => this.#testNames.test(test)),
    };
  }
}
