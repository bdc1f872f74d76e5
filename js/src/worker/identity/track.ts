import type { APIRequestContext, Browser, BrowserContext, BrowserContextOptions, Page } from '@playwright/test';
import { boolean, checkOptions, checkValue, type Rule, string } from '../../shared/options.js';
import { listenToApiCalls } from '../calls/api-calls.js';
import { listenToBrowserCalls } from '../calls/browser-calls.js';
import { CallLog } from '../calls/log.js';
import { listenToTyping } from '../calls/typing.js';
import { watchApiRequests } from './api-requests.js';
import { ChromiumStamper } from './chromium/stamper.js';
import { TestIdentity } from './identity.js';
import { RouteStamper } from './routes.js';
import { currentIdentity, type Origins, origins, ownStamps, type Reach, runningTest, Stamp, stampOf } from './stamp.js';
import { warn } from './warn.js';

const stampers = new WeakMap<Browser, Promise<ChromiumStamper | undefined>>();
const watching = new Map<BrowserContext, Promise<ChromiumStamper | RouteStamper>>();

/** From now on the context's requests carry its own stamp, or else that of whichever test is running. */
export async function watchContext(context: BrowserContext, stamp = stampOf(context)): Promise<void> {
  if (CallLog.current) listenToBrowserCalls(context);
  if (!watching.has(context)) watching.set(context, startWatching(context));
  await watching
    .get(context)
    ?.then((stamper) => (stamper instanceof RouteStamper ? stamper.prepareFor(stamp) : stamper.updatePatterns()))
    .catch(warn);
}

export function watchClient(client: APIRequestContext): void {
  watchApiRequests(client);
  listenToApiCalls(client);
}

async function startWatching(context: BrowserContext): Promise<ChromiumStamper | RouteStamper> {
  context.once('close', () => watching.delete(context));
  watchApiRequests(context.request);
  listenToTyping(context);
  const browser = context.browser();
  if (browser && !stampers.has(browser)) stampers.set(browser, ChromiumStamper.start(browser));
  const stamper = browser ? await stampers.get(browser) : undefined;
  await stamper?.watch(context);
  return stamper ?? new RouteStamper(context);
}

/** Lasts as long as the pages do, since tests may share one. */
const openedHosts = new Set<string>();

/** Until `runningTest.stamp` is cleared, all that is watched and has no stamp of its own belongs to this test. */
export async function beginTest(identity: TestIdentity, reach: Reach): Promise<void> {
  const contexts = [...watching.keys()];
  const pages = contexts.flatMap((context) => context.pages());
  const stamp = new Stamp(identity, reach, openedHosts);
  if (pages.length === 0) openedHosts.clear();
  // What beforeAll opened, no test has seen.
  if (openedHosts.size === 0) for (const page of pages) stamp.noteOpened(page.url());
  runningTest.stamp = stamp;
  await Promise.all(contexts.map((context) => watchContext(context)));
}

export interface TrackOptions {
  /** The app under test. Default: the running test's `baseURL`, or else the hosts that the pages open. */
  baseURL?: string;
  /** Default: the running test's. */
  origins?: Origins;
  /** Default: the running test's. */
  allowRedirectLeak?: boolean;
}

const anIdentity: Rule = { expected: 'made by createIdentity()', accepts: (value) => value instanceof TestIdentity };

function stampFor(owner: string, identity: TestIdentity, options: TrackOptions): Stamp {
  checkValue(owner, 'the identity', identity, anIdentity);
  checkOptions(owner, options, { baseURL: string, origins, allowRedirectLeak: boolean });
  const inherited = runningTest.stamp?.reach;
  return new Stamp(identity, {
    baseURL: options.baseURL ?? inherited?.baseURL,
    origins: options.origins ?? inherited?.origins,
    allowRedirectLeak: options.allowRedirectLeak ?? inherited?.allowRedirectLeak,
  });
}

async function apply(stamp: Stamp, target: BrowserContext | Page | APIRequestContext): Promise<void> {
  ownStamps.set(target, stamp);
  if ('fetch' in target) return watchClient(target);
  const isContext = 'pages' in target;
  if (isContext) ownStamps.set(target.request, stamp);
  for (const page of isContext ? target.pages() : [target]) stamp.noteOpened(page.url());
  await watchContext(isContext ? target : target.context(), stamp);
}

/** Stamps the requests of an existing context, page or API client. Its extra headers and routes stay as they are. */
export async function track<Target extends BrowserContext | Page | APIRequestContext>(
  target: Target,
  identity: TestIdentity = currentIdentity(),
  options: TrackOptions = {},
): Promise<Target> {
  await apply(stampFor('track', identity, options), target);
  return target;
}

/** `browser.newContext(options)`, whose requests carry the identity beside any `extraHTTPHeaders`. */
export async function newTrackedContext(
  browser: Browser,
  identity: TestIdentity = currentIdentity(),
  { origins, allowRedirectLeak, ...options }: BrowserContextOptions & TrackOptions = {},
): Promise<BrowserContext> {
  const stamp = stampFor('newTrackedContext', identity, { baseURL: options.baseURL, origins, allowRedirectLeak });
  const context = await browser.newContext(options);
  await apply(stamp, context);
  return context;
}
