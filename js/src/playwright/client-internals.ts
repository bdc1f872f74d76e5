// Every private part of Playwright that the fixture touches. If one goes away, its feature does, and tests still run.
import type { EventEmitter } from 'node:events';
import type { APIRequestContext, BrowserContext, BrowserType, TestInfo } from '@playwright/test';

export interface CreationListener {
  runAfterCreateBrowserContext(context: BrowserContext): Promise<void>;
  runAfterCreateRequestContext(context: APIRequestContext): Promise<void>;
}

/** The other end of a client object, when Playwright runs in this process. */
interface Implementation extends EventEmitter {
  _innerDefaultArgs?(options: { ignoreDefaultArgs?: unknown }): string[];
}

interface Internals {
  _wrapApiCall?<Result>(work: () => Promise<Result>, options: { internal: true }): Promise<Result>;
  _connection?: { toImpl?(client: object): Implementation | undefined };
  _instrumentation?: Record<'addListener' | 'removeListener', ((listener: CreationListener) => void) | undefined>;
  _test?: { id: string };
}

const inside = (object: object): Internals => object;
const implementationOf = (client: object): Implementation | undefined => inside(client)._connection?.toImpl?.(client);

/** Keeps our own calls out of the test's steps and trace. */
export function unreported<Result>(owner: object, work: () => Promise<Result>): Promise<Result> {
  return inside(owner)._wrapApiCall?.(work, { internal: true }) ?? work();
}

/** The object that sends an API client's requests, unless it lives in a remote Playwright. */
export const senderOf = (client: APIRequestContext): EventEmitter | undefined => implementationOf(client);

/** Hears of every context that this process makes. Gives the function that stops it. */
export function listenForContexts(playwright: object, listener: CreationListener): () => void {
  const instrumentation = inside(playwright)._instrumentation;
  instrumentation?.addListener?.(listener);
  return () => instrumentation?.removeListener?.(listener);
}

/** Chromium reads only the last `--disable-features`, so a launch option would replace Playwright's own list. */
export function disableChromiumFeature(chromium: BrowserType, feature: string): void {
  const launcher = implementationOf(chromium);
  const argumentsFor = launcher?._innerDefaultArgs?.bind(launcher);
  if (!launcher || !argumentsFor) return;
  launcher._innerDefaultArgs = (options) => {
    const all = argumentsFor(options);
    const list = all.findLast((one) => one.startsWith('--disable-features='));
    const isIgnored = Array.isArray(options.ignoreDefaultArgs) && options.ignoreDefaultArgs.includes(list);
    return !list || isIgnored || list.includes(feature) ? all : [...all, `${list},${feature}`];
  };
}

/** `testInfo.testId` came in Playwright 1.32. */
export const playwrightTestId = (testInfo: TestInfo): string => testInfo.testId ?? inside(testInfo)._test?.id;
