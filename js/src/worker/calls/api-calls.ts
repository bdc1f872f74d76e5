// Records the calls of `request` and `page.request`, which Node sends.
import type { APIRequestContext, Request } from '@playwright/test';
import { type ApiHop, type ApiHopResponse, onApiHopFailed, senderOf } from '../../playwright/api-sender.js';
import type { calls } from '../../wasm/operations.generated.js';
import { stampOf } from '../identity/stamp.js';
import { CallLog, guarded } from './log.js';
import { messageOf } from './message.js';
import type { Twins } from './twins.js';

const listening = new WeakSet<APIRequestContext>();
/** By the object that holds a hop's headers, which is all that its start, its answer and its failure share. */
const recorded = new WeakMap<object, { log: CallLog; call: calls.Call }>();

/** `inPages` has the requests that this client may be repeating for `route.fetch()`. */
export function listenToApiCalls(client: APIRequestContext, inPages?: Twins): void {
  if (listening.has(client)) return;
  listening.add(client);

  const onRequest = ({ method, url, headers, postData }: ApiHop): void => {
    const log = CallLog.current;
    const isCopyOf = (request: Request): boolean => {
      const names = Object.keys(headers).map((name) => name.toLowerCase());
      return Object.keys(request.headers()).every((name) => name === 'cookie' || names.includes(name));
    };
    if (!log || inPages?.take(method, url.href, isCopyOf)) return;
    const request = log.withBodies ? messageOf(headers, postData) : undefined;
    recorded.set(headers, { log, call: log.begin(method, url.href, stampOf(client), request) });
  };
  const onResponse = ({ requestEvent, statusCode, headers, body }: ApiHopResponse): void => {
    const entry = recorded.get(requestEvent.headers);
    entry?.log.end(entry.call, {
      status: statusCode,
      response: entry.log.withBodies ? messageOf(headers, body) : undefined,
    });
  };
  const onFailed = (headers: object, error: unknown): void => {
    const entry = recorded.get(headers);
    entry?.log.end(entry.call, {
      failure: (error as NodeJS.ErrnoException).code ?? (error as Error).message.split('\n', 1)[0],
    });
  };
  senderOf(client)?.on('request', guarded(onRequest)).on('requestfinished', guarded(onResponse));
  onApiHopFailed(client, guarded(onFailed));
}
