// Adds headers to routed requests, and to each hop of their redirects, through private parts of Playwright.
import type { BrowserContext, Request, Route } from '@playwright/test';
import { implementationOf, type MessageListener, onMessage, parentOf } from './client-internals.js';

type Header = { name: string; value: string };

interface ServerRequest {
  _finalRequest?(): { url(): string; _existingResponse?(): { status(): number; headers(): Header[] } | null };
}

/** Gives the headers to add to a request, when it or a redirect of it goes to `url`. */
type Amender = (request: Request, url: string) => Header[];

const amenders = new WeakMap<object, Amender>();

function amenderOf(object: object | undefined): Amender | undefined {
  return object && (amenders.get(object) ?? amenderOf(parentOf(object)));
}

/** Where the latest hop of a request goes, or the next one if that has been answered with a redirect. */
function destinationOf(request: Request): string | undefined {
  const hop = implementationOf<ServerRequest>(request)?._finalRequest?.();
  const response = hop?._existingResponse?.();
  const isRedirect = response && response.status() >= 300 && response.status() < 400;
  const location =
    (isRedirect && response.headers().find(({ name }) => name.toLowerCase() === 'location')?.value) || '';
  return hop && URL.canParse(location, hop.url()) ? new URL(location, hop.url()).href : undefined;
}

/**
 * A route's headers are repeated at each redirect. Playwright's own Firefox and WebKit do that inside the browser, and
 * a remote Playwright in another process. Only over CDP and BiDi, in this process, can we change them.
 */
export const canAmendRedirects = (context: BrowserContext): boolean =>
  /^_?(CR|Bidi)BrowserContext/.test(implementationOf<object>(context)?.constructor.name ?? '');

/** Over CDP and BiDi it is Playwright that repeats a route's headers at each redirect, from these two fields. */
function amendRedirects(route: Route, added: Header[], amender: Amender): void {
  const delegate = implementationOf<{ _delegate?: object }>(route)?._delegate;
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
