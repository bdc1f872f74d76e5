// Who may talk to the server, and how it answers.
import { timingSafeEqual } from 'node:crypto';
import { createReadStream } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { sha256 } from '../shared/sha256.js';
import type { Media } from './media.js';

export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

const HEADERS = {
  'cache-control': 'no-store',
  'content-security-policy': "frame-ancestors 'none'",
  'cross-origin-resource-policy': 'same-origin',
  // The token is in the page's address.
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
};

/** Gives the part of the path after the token, for a request that comes from the page or from its link. */
export function admit({ headers: { host = '', origin }, method, url = '' }: IncomingMessage, token: string): string {
  // Another name that resolves to this machine is another site's. The port can differ, through a tunnel.
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host)) throw new Refusal(403, 'Open this page on 127.0.0.1.');
  const onlyReads = method === 'GET' || method === 'HEAD';
  if (origin === undefined ? !onlyReads : origin !== `http://${host}`) {
    throw new Refusal(403, 'Only the review page itself may ask this.');
  }
  const [, given = '', rest = ''] = /^\/([^/]*)\/([^?]*)/.exec(url) ?? [];
  if (!timingSafeEqual(Buffer.from(sha256(given)), Buffer.from(sha256(token)))) {
    throw new Refusal(403, 'Open the whole link that `stepglass show --serve` printed. Each start has a new one.');
  }
  return rest;
}

export function sendText(response: ServerResponse, status: number, type: string, body: string): void {
  response.writeHead(status, { ...HEADERS, 'content-type': `${type}; charset=utf-8` }).end(body);
}

/** A browser can seek in a video only if it can ask for a range of it. */
export async function sendMedia(request: IncomingMessage, response: ServerResponse, media: Media): Promise<void> {
  const { path, size, type } = media;
  const range = rangeOf(request.headers.range, size);
  const { start, end } = range ?? { start: 0, end: size - 1 };
  if (range && start > end) {
    response.writeHead(416, { ...HEADERS, 'content-range': `bytes */${size}` }).end();
    return;
  }
  response.writeHead(range ? 206 : 200, {
    ...HEADERS,
    'accept-ranges': 'bytes',
    'content-type': type,
    'content-length': end - start + 1,
    ...(range && { 'content-range': `bytes ${start}-${end}/${size}` }),
  });
  if (size === 0 || request.method === 'HEAD') response.end();
  else await pipeline(createReadStream(path, { start, end }), response);
}

/** Anything but one range of bytes is ignored, as HTTP allows. */
function rangeOf(header: string | undefined, size: number): { start: number; end: number } | undefined {
  const [, first, last] = /^bytes=(\d*)-(\d*)$/.exec(header ?? '') ?? [];
  if (first) return { start: Number(first), end: Math.min(last ? Number(last) : size, size - 1) };
  return last ? { start: Math.max(size - Number(last), 0), end: size - 1 } : undefined;
}
