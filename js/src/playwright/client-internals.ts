// Every private part of Playwright that the fixture touches. If one goes away, its feature does, and tests still run.
import type { EventEmitter } from 'node:events';
import type { IncomingHttpHeaders } from 'node:http';
import type {
  APIRequestContext,
  Browser,
  BrowserContext,
  BrowserType,
  CDPSession,
  Request,
  Response,
  Route,
  TestInfo,
} from '@playwright/test';

export interface CreationListener {
  runAfterCreateBrowserContext(context: BrowserContext): Promise<void>;
  runAfterCreateRequestContext(context: APIRequestContext): Promise<void>;
}

/** What an API client's sender announces, as `request`, just before each hop. */
export interface ApiHop {
  method: string;
  url: URL;
  /** The very object that will be sent. */
  headers: Record<string, string>;
  postData?: Buffer;
}

/** What it announces as `requestfinished`. */
export interface ApiHopResponse {
  requestEvent: ApiHop;
  statusCode: number;
  headers: IncomingHttpHeaders;
  body?: Buffer;
}

export type ProtocolSession = Pick<CDPSession, 'on' | 'send'>;

interface Message {
  guid: string;
  method: string;
  params?: Record<string, unknown>;
}

interface Connection {
  toImpl?(client: object): Implementation | undefined;
  /** Takes each message on its way to Playwright's server. */
  onmessage?(message: Message): void;
  _objects?: Map<string, object>;
}

/** The other end of a client object, when Playwright runs in this process. */
interface Implementation extends EventEmitter {
  _innerDefaultArgs?(options: { ignoreDefaultArgs?: unknown }): string[];
  _sendRequest?(...given: ({ headers?: object } | undefined)[]): Promise<unknown>;
  _finalRequest?(): { url(): string; _existingResponse?(): { status(): number; headers(): Header[] } | null };
  _delegate?: object;
  _connection?: { createBrowserSession?(): Promise<{ _session?: ProtocolSession }> };
  _getResponseBodyCallback?(): Promise<Buffer>;
  _browser?: { _connection?: { _rawSend?(sessionId: string, method: string, params?: { url?: string }): number } };
}

interface Internals {
  _wrapApiCall?<Result>(work: () => Promise<Result>, options: { internal: true }): Promise<Result>;
  _connection?: Connection;
  _parent?: object;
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

/** A DevTools session with the whole browser. The server's own saves each message two trips through the client. */
export async function openBrowserSession(browser: Browser): Promise<ProtocolSession> {
  const direct = await implementationOf(browser)?._connection?.createBrowserSession?.();
  return direct?._session ?? browser.newBrowserCDPSession();
}

/** No event tells of a hop that gets no answer. `listener` is given the hop's `headers` object. */
export function onApiHopFailed(client: APIRequestContext, listener: (headers: object, error: unknown) => void): void {
  const sender = implementationOf(client);
  const send = sender?._sendRequest?.bind(sender);
  if (!sender || !send) return;
  sender._sendRequest = (...given) => {
    const sending = send(...given);
    const headers = given.find((one) => one?.headers)?.headers;
    if (headers) sending.catch((error) => listener(headers, error));
    return sending;
  };
}

const readingFrom = new Set<Response>();
const guardedBrowsers = new WeakSet<object>();

/**
 * Before 1.64, `response.body()` sends the server a second request when Chromium has not kept a body, such as one read
 * as a Blob. This fails instead, and leaves the test's own `body()` as it was. It gives nothing for a remote browser.
 */
export async function readKeptBody(context: BrowserContext, response: Response): Promise<Buffer | undefined> {
  const browser = implementationOf(context)?._browser?._connection;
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
  return Promise.resolve(implementationOf(response)?._getResponseBodyCallback?.()).finally(() =>
    readingFrom.delete(response),
  );
}

type MessageListener = (method: string, params: Record<string, unknown>, target: object | undefined) => void;

const messageListeners = new WeakMap<Connection, Map<MessageListener, readonly string[]>>();

/** Hears the named calls on `owner`'s connection just before they are sent, and may change their parameters. */
export function onMessage(owner: object, methods: readonly string[], listener: MessageListener): void {
  const connection = inside(owner)._connection;
  const send = connection?.onmessage?.bind(connection);
  if (!connection || !send) return;
  if (messageListeners.get(connection)?.set(listener, methods)) return;
  const listeners = new Map([[listener, methods]]);
  messageListeners.set(connection, listeners);
  connection.onmessage = (message) => {
    const { guid, method, params = {} } = message;
    for (const [hear, wanted] of listeners) {
      try {
        if (wanted.includes(method)) hear(method, params, connection._objects?.get(guid));
      } catch {
        // The message goes as it is.
      }
    }
    return send(message);
  };
}

type Header = { name: string; value: string };

/** Gives the headers to add to a request, when it or a redirect of it goes to `url`. */
type Amender = (request: Request, url: string) => Header[];

const amenders = new WeakMap<object, Amender>();

function amenderOf(object: object | undefined): Amender | undefined {
  return object && (amenders.get(object) ?? amenderOf(inside(object)._parent));
}

/** Where the latest hop of a request goes, or the next one if that has been answered with a redirect. */
function destinationOf(request: Request): string | undefined {
  const hop = implementationOf(request)?._finalRequest?.();
  const response = hop?._existingResponse?.();
  const isRedirect = response && response.status() >= 300 && response.status() < 400;
  const location =
    (isRedirect && response.headers().find(({ name }) => name.toLowerCase() === 'location')?.value) || '';
  return hop && URL.canParse(location, hop.url()) ? new URL(location, hop.url()).href : undefined;
}

/** Over CDP and BiDi it is Playwright that repeats a route's headers at each redirect, from these two fields. */
function amendRedirects(route: Route, added: Header[], amender: Amender): void {
  const delegate = implementationOf(route)?._delegate;
  if (!delegate) return;
  const forNextHop = (headers: Header[] | undefined): Header[] | undefined => {
    const url = destinationOf(route.request());
    const own = headers?.filter(({ name }) => !added.some((ours) => ours.name === name));
    return own && [...own, ...(url ? amender(route.request(), url) : [])];
  };
  const amendField = <Value>(field: string, amend: (stored: Value) => Value): void => {
    let stored: Value | undefined;
    Object.defineProperty(delegate, field, { get: () => stored && amend(stored), set: (value) => (stored = value) });
  };
  amendField<Header[] | undefined>('_alreadyContinuedHeaders', forNextHop);
  amendField<{ headers?: Header[] }>('_alreadyContinuedParams', (params) => ({
    ...params,
    headers: forNextHop(params.headers),
  }));
}

const amendMessage: MessageListener = (method, params, target) => {
  if (method === 'setNetworkInterceptionPatterns') {
    if (target && amenders.has(target)) params.patterns = [{ glob: '**/*' }];
    return;
  }
  const amender = amenderOf(target);
  if (!amender) return;
  const request = (target as Route).request();
  const added = amender(request, request.url());
  if (added.length === 0) return;
  amendRedirects(target as Route, added, amender);
  params.headers = [...Object.entries(request.headers()).map(([name, value]) => ({ name, value })), ...added];
};

/** Adds headers to each routed request of a context after all of its routes, and keeps routing on after `unrouteAll`. */
export function amendContinuedRequests(context: BrowserContext, amender: Amender): void {
  amenders.set(context, amender);
  onMessage(context, ['continue', 'setNetworkInterceptionPatterns'], amendMessage);
}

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
