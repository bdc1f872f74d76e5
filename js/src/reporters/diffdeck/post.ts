// One request of an upload. It uses node:http because fetch cannot tell how much of a failed request was sent.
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

interface Control {
  signal: AbortSignal;
  /** If it throws, the request is cut short. */
  beforeLastBytes(): void;
}

const CHUNK_BYTES = 256 << 10;
const ANSWER_BYTES = 64 << 10;

const readChunk = promisify(read);

/** Throws only if the body was not sent whole for a reason on this side, such as a video that cannot be read. */
export async function post(destination: Destination, body: Body, control: Control): Promise<diffdeck.Answer> {
  if (control.signal.aborted) return { interrupted: true };
  const file = openSync(body.videoPath, 'r');
  try {
    return await exchange(destination, body, file, control);
  } finally {
    closeSync(file);
  }
}

async function exchange(
  destination: Destination,
  body: Body,
  file: number,
  control: Control,
): Promise<diffdeck.Answer> {
  const { url, token, timeoutMs } = destination;
  const secure = url.protocol === 'https:';
  const videoBytes = fstatSync(file).size;
  const request: ClientRequest = require(secure ? 'node:https' : 'node:http').request(url, {
    method: 'POST',
    signal: control.signal,
    headers: {
      'X-UI-Review-Token': token,
      'Content-Type': body.contentType,
      'Content-Length': body.before.length + videoBytes + body.after.length,
      'User-Agent': 'stepglass',
      // On a reused connection, a reset would leave it unknown whether the server got the video.
      Connection: 'close',
    },
  });

  const seen: diffdeck.Answer = {};
  request.on('socket', (socket) => {
    seen.connected = !socket.connecting;
    socket.once(secure ? 'secureConnect' : 'connect', () => {
      seen.connected = true;
    });
  });
  const watchdog = setTimeout(() => {
    seen.timedOut = true;
    request.destroy(new Error(`no progress in ${timeoutMs / 1000} s`));
  }, timeoutMs);

  const answered = new Promise<diffdeck.Answer>((resolve) => {
    let responded = false;
    request.on('response', (response) => {
      responded = true;
      resolve(readAnswer(response, url));
    });
    request.on('error', ({ message, code }: NodeJS.ErrnoException) => {
      if (!responded) resolve({ cause: message || code, interrupted: control.signal.aborted });
    });
  });
  let ownFault: Error | undefined;
  const sending = sendVideo(request, body.before, file, videoBytes, () => watchdog.refresh())
    .then((whole) => {
      if (!whole) return;
      control.beforeLastBytes();
      seen.bodySent = true;
      request.end(body.after);
    })
    .catch((error) => {
      ownFault = error;
      request.destroy(error);
    });
  const answer = await answered;
  request.destroy();
  // The file must stay open until the last read is over.
  await sending;
  clearTimeout(watchdog);
  if (ownFault) throw ownFault;
  return { ...seen, ...answer };
}

/** Gives false if the request ended first. */
async function sendVideo(
  request: ClientRequest,
  before: Buffer,
  file: number,
  videoBytes: number,
  onProgress: () => void,
): Promise<boolean> {
  let wake = (_written: boolean) => {};
  request.on('close', () => wake(false));
  const write = (chunk: Buffer) =>
    new Promise<boolean>((resolve) => {
      wake = resolve;
      request.write(chunk, (error) => resolve(!error));
    });

  const chunk = Buffer.allocUnsafe(Math.min(videoBytes, CHUNK_BYTES));
  for (let at = 0; at < videoBytes; ) {
    const { bytesRead } = await readChunk(file, chunk, 0, Math.min(chunk.length, videoBytes - at), at);
    if (request.destroyed) return false;
    if (bytesRead === 0) throw new Error('the video shrank while it was sent');
    if (at === 0) request.write(before);
    if (!(await write(chunk.subarray(0, bytesRead)))) return false;
    onProgress();
    at += bytesRead;
  }
  if (videoBytes === 0) throw new Error('the video is empty');
  return !request.destroyed;
}

/** The status stands even if the rest of the answer never comes. */
function readAnswer(response: IncomingMessage, url: URL): Promise<diffdeck.Answer> {
  const { 'content-type': contentType, 'retry-after': retryAfter, location } = response.headers;
  const sameOrigin = location !== undefined && URL.parse(location, url.href)?.origin === url.origin;
  let body = '';
  return new Promise((resolve) => {
    const done = () => resolve({ status: response.statusCode, body, contentType, retryAfter, location, sameOrigin });
    response.setEncoding('utf8').on('data', (text: string) => {
      body += text;
      if (body.length > ANSWER_BYTES) done();
    });
    response.on('end', done).on('error', done).on('close', done);
  });
}
