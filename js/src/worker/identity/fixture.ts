import { test as base } from '@playwright/test';
import { disableChromiumFeature } from '../../playwright/chromium-internals.js';
import { listenForContexts, playwrightTestId } from '../../playwright/client-internals.js';
import { boolean, checkOptions, checkValue, type Rule } from '../../shared/options.js';
import { CallLog } from '../calls/log.js';
import { type CallOptions, calls, services } from '../calls/options.js';
import { endKeys } from '../calls/typing.js';
import { shareWithOtherWorkers } from '../say-once.js';
import { watchForBlocks } from './blocks.js';
import { TestIdentity } from './identity.js';
import { name } from './name.js';
import { startScreenshots } from './screenshots.js';
import { type Origins, origins, runningTest } from './stamp.js';
import { beginRun, TEST_ID_ATTACHMENT, traceIdOf } from './test-id.js';
import { beginTest, watchClient, watchContext } from './track.js';

/** For `defineConfig<KronikolOptions>({ use: { kronikol: { … } } })`. */
export interface KronikolOptions {
  kronikol: CallOptions & {
    /** Stamped as well as the app under test. */
    origins?: Origins;
    /**
     * Stamps pages even where the browser repeats the headers to any host that the app redirects to, as Playwright's own
     * Firefox and WebKit do. Default: `false`.
     */
    allowRedirectLeak?: boolean;
    /** The value of the caller-name header. Default: `Browser`. */
    callerName?: string;
    /** `false` leaves the `traceparent` header out. */
    traceparent?: boolean;
    /** Attaches a screenshot of the first page load, and one of the test's end. */
    screenshots?: boolean;
  };
}

export interface IdentityFixtures {
  testIdentity: TestIdentity;
}

// The runner loads the spec files, and so this one, before it starts any worker.
if (!process.env.STEPGLASS_RUN) beginRun();

const anObject: Rule = {
  expected: 'an object',
  accepts: (value) => typeof value === 'object' && value !== null && !Array.isArray(value),
};

export const test = base.extend<
  KronikolOptions & IdentityFixtures & { _stepglassTest: undefined },
  { _stepglassWorker: undefined }
>({
  kronikol: [{}, { option: true, box: true }],

  testIdentity: [
    ({ kronikol }, use, testInfo) => {
      checkValue('stepglass/test', 'the option kronikol', kronikol, anObject);
      checkOptions('stepglass/test', kronikol, {
        origins,
        allowRedirectLeak: boolean,
        callerName: name,
        traceparent: boolean,
        screenshots: boolean,
        calls,
        services,
      });
      const traceId = traceIdOf(playwrightTestId(testInfo));
      return use(new TestIdentity(testInfo.titlePath.slice(1).join(' › '), { ...kronikol, traceId }));
    },
    { scope: 'test', box: true },
  ],

  _stepglassWorker: [
    async ({ playwright }, use) => {
      // With it, Chromium 155 aborts an intercepted fetch that is redirected across origins. Playwright knows from 1.66.
      disableChromiumFeature(playwright.chromium, 'AvoidCorsURLLoaderRestartOnRedirect');
      const stop = listenForContexts(playwright, {
        runAfterCreateBrowserContext: (context) => watchContext(context),
        runAfterCreateRequestContext: async (client) => watchClient(client),
      });
      await use(undefined);
      stop();
    },
    { scope: 'worker', auto: true, box: true },
  ],

  _stepglassTest: [
    async ({ testIdentity, kronikol, baseURL }, use, testInfo) => {
      shareWithOtherWorkers(testInfo);
      const body = Buffer.from(testIdentity.testId);
      testInfo.attachments.push({ name: TEST_ID_ATTACHMENT, contentType: 'text/plain', body });
      const log = kronikol.calls ? new CallLog(testInfo, kronikol) : undefined;
      CallLog.current = log;
      endKeys();
      await beginTest(testIdentity, {
        baseURL,
        origins: kronikol.origins,
        allowRedirectLeak: kronikol.allowRedirectLeak,
      });
      const describeBlock = watchForBlocks();
      await use(undefined);
      await log?.finishReads();
      log?.close();
      CallLog.current = undefined;
      runningTest.stamp = undefined;
      const block = describeBlock();
      if (block && testInfo.status !== testInfo.expectedStatus) console.error(block);
    },
    { auto: true, box: true },
  ],

  // These two name _stepglassTest so that it starts before another package's automatic fixture can send anything.
  context: [
    async ({ context, kronikol, _stepglassTest: _ }, use, testInfo) => {
      await watchContext(context);
      const finishScreenshots = kronikol.screenshots ? startScreenshots(context, testInfo) : undefined;
      await use(context);
      await finishScreenshots?.();
      await CallLog.current?.finishReads();
    },
    // With a timeout of its own, this takes none of the test's time.
    { scope: 'test', box: true, timeout: 0 },
  ],

  request: [
    ({ request, _stepglassTest: _ }, use) => {
      watchClient(request);
      return use(request);
    },
    { scope: 'test', box: true },
  ],
});
