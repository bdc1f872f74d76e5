// Every private part of Playwright that the fixture touches. If one goes away, its feature does, and tests still run.
import type { EventEmitter } from 'node:events';
import type { APIRequestContext, BrowserContext, TestInfo } from '@playwright/test';

export interface CreationListener {
  runAfterCreateBrowserContext(context: BrowserContext): Promise<void>;
  runAfterCreateRequestContext(context: APIRequestContext): Promise<void>;
}

interface Internals {
  _wrapApiCall?<Result>(work: () => Promise<Result>, options: { internal: true }): Promise<Result>;
  _connection?: { toImpl?(client: object): EventEmitter | undefined };
  _instrumentation?: Record<'addListener' | 'removeListener', ((listener: CreationListener) => void) | undefined>;
  _test?: { id: string };
}

const inside = (object: object): Internals => object;

/** Keeps our own calls out of the test's steps and trace. */
export function unreported<Result>(owner: object, work: () => Promise<Result>): Promise<Result> {
  return inside(owner)._wrapApiCall?.(work, { internal: true }) ?? work();
}

/** The object that sends an API client's requests, unless it lives in a remote Playwright. */
export function senderOf(client: APIRequestContext): EventEmitter | undefined {
  return inside(client)._connection?.toImpl?.(client);
}

/** Hears of every context that this process makes. Gives the function that stops it. */
export function listenForContexts(playwright: object, listener: CreationListener): () => void {
  const instrumentation = inside(playwright)._instrumentation;
  instrumentation?.addListener?.(listener);
  return () => instrumentation?.removeListener?.(listener);
}

/** `testInfo.testId` came in Playwright 1.32. */
export const playwrightTestId = (testInfo: TestInfo): string => testInfo.testId ?? inside(testInfo)._test?.id;
