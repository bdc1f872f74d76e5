// What other tests of a run say about one test's snapshots: its own repeats, and its neighbours in the file.
import type { TestCase, TestResult, TestStep } from '@playwright/test/reporter';

/** Only sorts titles, so that a test is not held against thousands of others. The core reads them. */
const NAMED_SHOT = /shot\(.*?\)/;

const repeatKey = (test: TestCase): string => JSON.stringify([test.titlePath(), test.location]);

export class RelatedTests {
  readonly #repeats = new Map<string, Set<TestCase>>();
  /** By project, file and snapshot name: the titles of the assertions that passed, and in which tests. */
  readonly #passed = new Map<string, Map<string, Set<string>>>();
  /** Keys of `#passed`. */
  readonly #failed = new Map<TestCase, Set<string>>();

  stepEnded(test: TestCase, { category, error, title }: TestStep): void {
    const shot = category === 'expect' && NAMED_SHOT.exec(title)?.[0];
    if (!shot) return;
    const key = JSON.stringify([test.titlePath().slice(0, 3), shot]);
    if (error) {
      addTo(this.#failed, test, key);
    } else {
      const titles = this.#passed.get(key) ?? new Map();
      this.#passed.set(key, titles);
      addTo(titles, title, repeatKey(test));
    }
  }

  testEnded(test: TestCase, { status }: TestResult): void {
    const isRepeated = (test.parent.project()?.repeatEach ?? 1) > 1;
    if (isRepeated && status !== 'skipped') addTo(this.#repeats, repeatKey(test), test);
  }

  /** Under --repeat-each, all of the test's runs. */
  repeatsOf(test: TestCase): TestCase[] {
    return [...(this.#repeats.get(repeatKey(test)) ?? new Set<TestCase>()).add(test)];
  }

  /** The titles of other tests' passing assertions that name a snapshot which failed in this one. */
  passedNearby(test: TestCase): string[] {
    const own = repeatKey(test);
    return [...(this.#failed.get(test) ?? [])]
      .flatMap((key) => [...(this.#passed.get(key) ?? [])])
      .flatMap(([title, tests]) => (tests.size > 1 || !tests.has(own) ? [title] : []));
  }
}

function addTo<Key, Value>(sets: Map<Key, Set<Value>>, key: Key, value: Value): void {
  sets.set(key, (sets.get(key) ?? new Set<Value>()).add(value));
}
