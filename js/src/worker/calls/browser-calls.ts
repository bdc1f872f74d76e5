// Records the calls of a context's pages and workers from Playwright's events, which hold nothing up.
import type { BrowserContext, Request, Response } from '@playwright/test';
import { readKeptBody } from '../../playwright/chromium-internals.js';
import { unreported } from '../../playwright/client-internals.js';
import type { calls } from '../../wasm/operations.generated.js';
import { sourceOf } from '../identity/request-source.js';
import { stampOf } from '../identity/stamp.js';
import { listenToApiCalls } from './api-calls.js';
import { CallLog, guarded } from './log.js';
import { hasTextBody, MAX_BODY_BYTES, messageOf } from './message.js';
import { Twins } from './twins.js';

const CALL_TYPES = ['document', 'fetch', 'xhr'];

const listening = new WeakSet<BrowserContext>();
const recorded = new WeakMap<Request, { log: CallLog; call: calls.Call; isSecond: boolean; response?: Response }>();

/** Read again at the answer, since the test's routes may have changed it. */
const sentAs = (request: Request, { withBodies }: CallLog) => ({
  method: request.method(),
  url: request.url(),
  request: withBodies ? messageOf(request.headers(), request.postDataBuffer()) : undefined,
});

function hasBodyToRead(response: Response): boolean {
  const status = response.status();
  const isEmpty = response.request().method() === 'HEAD' || status === 204 || (status >= 300 && status < 400);
  return !isEmpty && hasTextBody(response.headers());
}

async function readResponse(
  context: BrowserContext,
  response: Response,
  playwrightVersion: string,
): Promise<calls.Message> {
  const headers = response.headers();
  const bytes = Number(headers['content-length'] ?? (await response.request().sizes()).responseBodySize);
  if (bytes > MAX_BODY_BYTES) return messageOf(headers);
  const mayRefetch =
    'content-length' in headers && playwrightVersion.localeCompare('1.64', 'en', { numeric: true }) < 0;
  return messageOf(headers, await (mayRefetch ? readKeptBody(context, response) : response.body()));
}

export function listenToBrowserCalls(context: BrowserContext): void {
  if (listening.has(context)) return;
  listening.add(context);
  const inPages = new Twins();
  const inServiceWorkers = new Twins();
  listenToApiCalls(context.request, inPages);

  const onRequest = (request: Request): void => {
    const log = CallLog.current;
    if (!log || !CALL_TYPES.includes(request.resourceType()) || !/^https?:/.test(request.url())) return;
    const sent = sentAs(request, log);
    // A page's request and a service worker's copy of it are announced in either order. The first is recorded.
    const [own, others] = request.serviceWorker() ? [inServiceWorkers, inPages] : [inPages, inServiceWorkers];
    const isSecond = others.take(sent.method, sent.url);
    const call = log.begin(sent.method, sent.url, stampOf(sourceOf(request).page, context), sent.request);
    if (isSecond) log.withhold(call);
    else own.add(request);
    if (!isSecond || !request.serviceWorker()) recorded.set(request, { log, call, isSecond });
  };
  const onEnd = (request: Request, response?: Response): void => {
    inPages.delete(request);
    const entry = recorded.get(request);
    // One that the network answered was no copy after all.
    if (!entry || (entry.isSecond && response?.fromServiceWorker() !== false)) return;
    const { log, call } = entry;
    entry.response ??= response;
    const outcome = response
      ? { status: response.status(), response: log.withBodies ? messageOf(response.headers()) : undefined }
      : { failure: request.failure()?.errorText || 'failed' };
    log.end(call, { ...sentAs(request, log), ...outcome });
  };
  const onResponse = (response: Response): void => onEnd(response.request(), response);
  // Only now is the body whole in the browser. A stream is never asked for its end.
  const onFinished = (request: Request): void => {
    const { log, call, response } = recorded.get(request) ?? {};
    if (!log?.withBodies || !call || !response || !hasBodyToRead(response)) return;
    log.addResponse(
      call,
      unreported(request, () => readResponse(context, response, log.playwrightVersion)),
    );
  };
  context.on('request', guarded(onRequest)).on('response', guarded(onResponse));
  context.on('requestfailed', guarded(onEnd)).on('requestfinished', guarded(onFinished));
}
