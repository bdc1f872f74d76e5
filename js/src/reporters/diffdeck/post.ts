// One attempt at an upload. It uses node:http because fetch cannot tell whether a failed request was ever sent.
import { closeSync, fstatSync, openSync, read } from 'node:fs';
import type { ClientRequest, IncomingMessage } from 'node:http';
import { promisify } from 'node:util';
import type { diffdeck } from '../../wasm/operations.generated.js';
import type { Destination } from './settings.js';

/** A multipart body, with the video still on disk. */
export interface Body {
  contentType: string;
  before: Buffer;
  videoPath: string;
  after: Buffer;
}

export type Answer = Pick<diffdeck.Attempt, 'status' | 'body' | 'retryAfter' | 'location' | 'failure' | 'cause'>;

const CHUNK_BYTES = 256 << 10;
const ANSWER_BYTES = 64 << 10;
const MOST_REDIRECTS = 5;

const readChunk = promisify(read);

/** Throws only if the video cannot be opened, or on `signal`. */
export async function post(destination: Destination, body: Body, signal: AbortSignal): Promise<Answer> {
  const file = openSync(body.videoPath, 'r');
  try {
    for (let { url } = destination, redirects = 0; ; redirects++) {
      const answer = await exchange({ ...destination, url }, body, file, signal);
      // Only these two redirects repeat a POST, and the token never leaves its origin.
      const next = (answer.status === 307 || answer.status === 308) && URL.parse(answer.location ?? '', url.href);
      if (!next || next.origin !== destination.url.origin || redirects === MOST_REDIRECTS) return answer;
      url = next;
    }
  } finally {
    closeSync(file);
  }
}

async function exchange(destination: Destination, body: Body, file: number, signal: AbortSignal): Promise<Answer> {
  signal.throwIfAborted();
  const { url, token, timeoutMs } = destination;
  const secure = url.protocol === 'https:';
  const videoBytes = fstatSync(file).size;
  const request: ClientRequest = require(secure ? 'node:https' : 'node:http').request(url, {
    method: 'POST',
    signal,
    headers: {
      'X-UI-Review-Token': token,
      'Content-Type': body.contentType,
      'Content-Length': body.before.length + videoBytes + body.after.length,
      'User-Agent': 'stepglass',
      // On a reused connection, a reset would leave it unknown whether the server got the video.
      Connection: 'close',
    },
  });

  let connected = false;
  let silent = false;
  request.on('socket', (socket) => {
    connected = !socket.connecting;
    socket.once(secure ? 'secureConnect' : 'connect', () => {
      connected = true;
    });
  });
  const watchdog = setTimeout(() => {
    silent = true;
    request.destroy(new Error(`no progress in ${timeoutMs / 1000} s`));
  }, timeoutMs);

  const answered = new Promise<Answer>((resolve) => {
    let responded = false;
    request.on('response', (response) => {
      responded = true;
      resolve(readAnswer(response));
    });
    request.on('error', ({ message, code }: NodeJS.ErrnoException) => {
      const failure = silent ? 'silent' : connected ? 'broken' : 'no-connection';
      if (!responded) resolve({ failure, cause: message || code });
    });
  });
  const sent = sendBody(request, body, file, videoBytes, () => watchdog.refresh()).catch((error) => {
    request.destroy(error);
  });
  const answer = await answered;
  request.destroy();
  // The file must stay open until the last read is over.
  await sent;
  clearTimeout(watchdog);
  if (answer.failure) signal.throwIfAborted();
  return answer;
}

async function sendBody(request: ClientRequest, body: Body, file: number, videoBytes: number, onProgress: () => void) {
  let wake = () => {};
  request.on('close', () => wake());
  const write = (chunk: Buffer) =>
    new Promise<void>((resolve) => {
      wake = resolve;
      request.write(chunk, () => resolve());
    });

  request.write(body.before);
  const chunk = Buffer.allocUnsafe(Math.min(videoBytes, CHUNK_BYTES));
  for (let at = 0; at < videoBytes; ) {
    const { bytesRead } = await readChunk(file, chunk, 0, Math.min(chunk.length, videoBytes - at), at);
    if (request.destroyed) return;
    if (bytesRead === 0) throw new Error('the video shrank while it was sent');
    await write(chunk.subarray(0, bytesRead));
    onProgress();
    at += bytesRead;
  }
  request.end(body.after);
}

/** The status stands even if the rest of the answer never comes. */
function readAnswer(response: IncomingMessage): Promise<Answer> {
  const { statusCode: status, headers } = response;
  let body = '';
  return new Promise((resolve) => {
    const done = () => resolve({ status, body, retryAfter: headers['retry-after'], location: headers.location });
    response.setEncoding('utf8').on('data', (text: string) => {
      body += text;
      if (body.length > ANSWER_BYTES) done();
    });
    response.on('end', done).on('error', done).on('close', done);
  });
}
