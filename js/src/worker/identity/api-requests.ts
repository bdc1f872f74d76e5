// `request` and `page.request` are sent by Node, so neither routes nor the browser see them.
import type { APIRequestContext } from '@playwright/test';
import { type ApiHop, senderOf } from '../../playwright/api-sender.js';
import { stampOf } from './stamp.js';
import { warn } from './warn.js';

// Playwright copies a request's headers to its redirect, and this key with them.
const ADDED = Symbol('headers that stepglass added');

type Hop = ApiHop & { headers: { [ADDED]?: string[] } };

const watched = new WeakSet<APIRequestContext>();

/** Playwright announces each hop just before sending it, with the very headers that it will send. */
export function watchApiRequests(client: APIRequestContext): void {
  if (watched.has(client)) return;
  watched.add(client);
  senderOf(client)?.prependListener('request', ({ url, headers }: Hop) => {
    try {
      for (const name of headers[ADDED] ?? []) delete headers[name];
      const added = stampOf(client)?.missingFrom(url.href, headers) ?? [];
      Object.assign(headers, Object.fromEntries(added), { [ADDED]: added.map(([name]) => name) });
    } catch (error) {
      warn(error);
    }
  });
}
