// Says which test an attempt was at and how it ended. A test that simply passed needs no more, and so no core.
import type { TestCase, TestResult, TestStep } from '@playwright/test/reporter';
import { portablePath } from '../shared/files.js';
import { sha256 } from '../shared/sha256.js';
import type { observe } from '../wasm/operations.generated.js';
import type { Seen } from './comparison-notes.js';
import { maskLive } from './terminal-mask.js';

/** The file that Playwright loaded, which a helper's tests are not declared in. */
export function specOf(test: TestCase): string {
  let file = test.parent;
  // Above a file's suite are only the project's and the root.
  while (file.parent?.parent?.parent) file = file.parent;
  return file.location?.file ?? test.location.file;
}

export function endingOf({ expectedStatus }: TestCase, { status }: TestResult): observe.Ending {
  if (status === 'passed' || status === 'skipped') return status;
  return status === expectedStatus ? 'failed-as-expected' : 'failed';
}

export const willRetry = (test: TestCase, result: TestResult): boolean =>
  endingOf(test, result) === 'failed' && result.retry < test.retries;

/** False too for a test that was interrupted, or passed over when the run stopped. */
export const hadItsTurn = (test: TestCase, result: TestResult): boolean =>
  !willRetry(test, result) &&
  result.status !== 'interrupted' &&
  (result.status !== 'skipped' || test.expectedStatus === 'skipped');

const isSkip = ({ type }: { type: string }): boolean => type === 'skip' || type === 'fixme';

export class Attempts {
  readonly #root: string;
  readonly #reveals: boolean;
  readonly #skippedStep = new WeakSet<TestResult>();
  readonly #paths = new Map<string, string>();
  /** For each snapshot assertion of a result that has ended, the name in its title if it passed. */
  readonly #assertions = new WeakMap<TestResult, (string | undefined)[]>();

  /** `root` is the package's folder. */
  constructor(root: string, reveals: boolean) {
    this.#root = root;
    this.#reveals = reveals;
  }

  stepEnded(result: TestResult, { category, title, error, annotations }: TestStep): void {
    if (annotations?.some(isSkip)) this.#skippedStep.add(result);
    const found =
      category === 'expect' && /(not[ .])?to(?:HaveScreenshot|MatchSnapshot)\w*(?:\((.*?)\)("|$))?/.exec(title);
    if (!found) return;
    const names = this.#assertions.get(result) ?? [];
    names.push(error || found[1] ? undefined : found[2]);
    this.#assertions.set(result, names);
  }

  compares(result: TestResult): boolean {
    return this.#assertions.has(result);
  }

  test(test: TestCase): observe.Test {
    const [, project, , ...spelt] = test.titlePath();
    const titles = this.#reveals ? spelt : spelt.map(maskLive);
    const [file, spec] = [this.#inPackage(test.location.file), this.#inPackage(specOf(test))];
    const { id, location, repeatEachIndex } = test;
    return {
      id,
      project,
      file,
      spec: spec === file ? undefined : spec,
      line: location.line,
      titles,
      // A secret can become known between two attempts. Playwright's id already holds such a hash.
      key: sha256(JSON.stringify(spelt)).slice(0, 12),
      repeat: repeatEachIndex || undefined,
    };
  }

  /** With no passes, for the core to complete. */
  bare(test: TestCase, result: TestResult, observed: boolean, platform: string | undefined): observe.Attempt {
    const startTime = result.startTime.getTime();
    return {
      test: this.test(test),
      startTime,
      ending: endingOf(test, result),
      platform,
      observed: observed || undefined,
      skippedPart: this.#skippedStep.has(result) || test.annotations.some(isSkip) || undefined,
    };
  }

  /** For a result in which every comparison simply passed. */
  plain(test: TestCase, result: TestResult, { observed, comparisons }: Seen): observe.Attempt {
    const attempt = this.bare(test, result, observed, process.platform);
    const passes: observe.Pass[] = observed
      ? []
      : (this.#assertions.get(result) ?? []).flatMap((name) => (name ? { name } : []));
    const touched: string[] = [];
    for (const { baseline, result, negated } of comparisons) {
      if (result === 'passed' && !negated) passes.push({ baseline: this.#inPackage(baseline) });
      else touched.push(this.#inPackage(baseline));
    }
    return { ...attempt, ...(passes.length > 0 && { passes }), ...(touched.length > 0 && { touched }) };
  }

  #inPackage(file: string): string {
    const path = this.#paths.get(file) ?? portablePath(this.#root, file);
    this.#paths.set(file, path);
    return path;
  }
}
