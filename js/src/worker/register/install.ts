// Puts us inside the snapshot matchers of one Playwright worker. In any other process it does nothing.
import { AsyncLocalStorage } from 'node:async_hooks';
import type { TestInfo } from '@playwright/test';
import { replaceComparator } from '../../playwright/image-comparator.js';
import { watchScreenshotCalls } from '../../playwright/screenshot-calls.js';
import { watchCaptures } from '../../playwright/screenshotter.js';
import { ignoresSnapshots, watchMatchers } from '../../playwright/snapshot-matchers.js';
import { watchAttempts } from '../../playwright/worker-messages.js';
import { workerVersion } from '../../playwright/worker-modules.js';
import { shareWithOtherWorkers } from '../say-once.js';
import { Assertion } from './assertion.js';
import { Attempt } from './attempt.js';
import { calibrateAgainst } from './calibration.js';
import { notice, tolerate } from './notice.js';

const OLDEST_PLAYWRIGHT = '1.45';
const UNOBSERVED = 'screenshots are left to Playwright, unobserved';
// A project can reach two copies of the package.
const INSTALLED = Symbol.for('stepglass.register');

const assertions = new AsyncLocalStorage<Assertion>();
let attempt: Attempt | undefined;

/** The assertion on whose behalf this code runs, even deep in Playwright's server. */
function runningAssertion(): Assertion | undefined {
  const assertion = assertions.getStore();
  return assertion?.ended ? undefined : assertion;
}

function lostSight(cause: unknown): void {
  attempt?.markIncomplete();
  notice(UNOBSERVED, cause);
}

function enterComparator(): void {
  const playwrights = replaceComparator((compare, contentType) => (actual, expected, options = {}) => {
    const comparer = runningAssertion()?.comparer;
    return comparer
      ? comparer.compare({ actual, expected, contentType, options }, () => compare(actual, expected, options))
      : compare(actual, expected, options);
  });
  calibrateAgainst(playwrights);
}

function enterCalls(): void {
  watchScreenshotCalls((call) => {
    const assertion = runningAssertion();
    if (!assertion) {
      if (!assertions.getStore()) lostSight('Playwright begins an assertion in a new way');
      return undefined;
    }
    const { serverPage } = call;
    tolerate('screenshots are written without a page map', () => {
      if (serverPage)
        watchCaptures(serverPage, (shot) => runningAssertion()?.screenshot?.capture(shot) ?? shot.take(false));
    });
    return assertion.screenshotCalled(call);
  });
}

/** Gives whether assertions can be observed. */
function enter(testInfo: TestInfo): boolean {
  const watching = tolerate(UNOBSERVED, () => {
    watchMatchers(testInfo, {
      matcherBegan(owner, start) {
        const assertion = new Assertion(owner, start);
        if (attempt?.testInfo === owner) attempt.add(assertion);
        assertions.enterWith(assertion);
        return (end) => assertion.end(end);
      },
      pathAsked: (owner, baseline) => attempt?.testInfo === owner && attempt.addUncompared(baseline),
      onFault: lostSight,
    });
    enterCalls();
    return true;
  });
  if (watching) tolerate('images are compared by Playwright, and drift goes unseen', enterComparator);
  return watching ?? false;
}

export function install(): void {
  const version = workerVersion();
  if (version === undefined || INSTALLED in process) return;
  Object.defineProperty(process, INSTALLED, { value: true });
  if (version.localeCompare(OLDEST_PLAYWRIGHT, 'en', { numeric: true }) < 0) {
    const cause = `it needs Playwright ${OLDEST_PLAYWRIGHT} or later, and this is ${version}`;
    if (process.env.TEST_WORKER_INDEX === '0') notice(UNOBSERVED, cause);
    return;
  }
  let observing: boolean | undefined;
  watchAttempts((testInfo) => {
    shareWithOtherWorkers(testInfo);
    observing ??= enter(testInfo);
    // With snapshots ignored, a test uses baselines that no matcher names.
    attempt = observing && !ignoresSnapshots(testInfo) ? new Attempt(testInfo) : undefined;
    return attempt;
  }, lostSight);
}
