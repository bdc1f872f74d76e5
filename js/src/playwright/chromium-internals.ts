// The private parts of Playwright's server that speak to Chromium.
import type { Browser, BrowserContext, BrowserType, CDPSession, Response } from '@playwright/test';
import { implementationOf } from './client-internals.js';

export type ProtocolSession = Pick<CDPSession, 'on' | 'send'>;

interface ServerBrowser {
  _connection?: {
    createBrowserSession?(): Promise<{ _session?: ProtocolSession }>;
    _rawSend?(sessionId: string, method: string, params?: { url?: string }): number;
  };
}

interface ServerResponse {
  _getResponseBodyCallback?(): Promise<Buffer>;
}

interface Launcher {
  _innerDefaultArgs?(options: { ignoreDefaultArgs?: unknown }): string[];
}

/** A DevTools session with the whole browser. The server's own saves each message two trips through the client. */
export async function openBrowserSession(browser: Browser): Promise<ProtocolSession> {
  const direct = await implementationOf<ServerBrowser>(browser)?._connection?.createBrowserSession?.();
  return direct?._session ?? browser.newBrowserCDPSession();
}

const readingFrom = new Set<Response>();
const guardedBrowsers = new WeakSet<object>();

/**
 * Before 1.64, `response.body()` sends the server a second request when Chromium has not kept a body, such as one read
 * as a Blob. This fails instead, and leaves the test's own `body()` as it was. It gives nothing for a remote browser.
 */
export async function readKeptBody(context: BrowserContext, response: Response): Promise<Buffer | undefined> {
  const browser = implementationOf<{ _browser?: ServerBrowser }>(context)?._browser?._connection;
  const send = browser?._rawSend?.bind(browser);
  if (browser && send && !guardedBrowsers.has(browser)) {
    guardedBrowsers.add(browser);
    browser._rawSend = (sessionId, method, params) => {
      const isOurs =
        method === 'Network.loadNetworkResource' && [...readingFrom].some((one) => one.url() === params?.url);
      if (isOurs) throw new Error('the browser has not kept this body');
      return send(sessionId, method, params);
    };
  }
  readingFrom.add(response);
  return Promise.resolve(implementationOf<ServerResponse>(response)?._getResponseBodyCallback?.()).finally(() =>
    readingFrom.delete(response),
  );
}

/** Chromium reads only the last `--disable-features`, so a launch option would replace Playwright's own list. */
export function disableChromiumFeature(chromium: BrowserType, feature: string): void {
  const launcher = implementationOf<Launcher>(chromium);
  const argumentsFor = launcher?._innerDefaultArgs?.bind(launcher);
  if (!launcher || !argumentsFor) return;
  launcher._innerDefaultArgs = (options) => {
    const all = argumentsFor(options);
    const list = all.findLast((one) => one.startsWith('--disable-features='));
    const isIgnored = Array.isArray(options.ignoreDefaultArgs) && options.ignoreDefaultArgs.includes(list);
    return !list || isIgnored || list.includes(feature) ? all : [...all, `${list},${feature}`];
  };
}
