// The private object that sends an API client's requests.
import type { EventEmitter } from 'node:events';
import type { IncomingHttpHeaders } from 'node:http';
import type { APIRequestContext } from '@playwright/test';
import { implementationOf } from './client-internals.js';

interface Sender extends EventEmitter {
  _sendRequest?(...given: ({ headers?: object } | undefined)[]): Promise<unknown>;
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

/** There is none for a client of a remote Playwright. */
export const senderOf = (client: APIRequestContext): Sender | undefined => implementationOf(client);

/** No event tells of a hop that gets no answer. `listener` is given the hop's `headers` object. */
export function onApiHopFailed(client: APIRequestContext, listener: (headers: object, error: unknown) => void): void {
  const sender = senderOf(client);
  const send = sender?._sendRequest?.bind(sender);
  if (!sender || !send) return;
  sender._sendRequest = (...given) => {
    const sending = send(...given);
    const headers = given.find((one) => one?.headers)?.headers;
    if (headers) sending.catch((error) => listener(headers, error));
    return sending;
  };
}
