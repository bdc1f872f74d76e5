// Sends videos a few at a time. When they pause, retry or stop is the core's decision.
import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describeFault } from '../../shared/fault-text.js';
import { call, callWithOutputs } from '../../wasm/call.js';
import type { diffdeck } from '../../wasm/operations.generated.js';
import { Claim, findSidecar, TakenError } from './claim.js';
import { type Body, post } from './post.js';
import type { Destination } from './settings.js';
import { discard, isUnsent } from './unsent.js';

interface Upload extends Pick<diffdeck.FormRequest, 'fresh' | 'revealInput'> {
  videoPath: string;
  /** For a video whose sidecar no disk had room for. No other process can find it, so it needs no claim. */
  unstored?: { sidecar: Buffer; fileName: string };
  /** Sends it even if the server may have it. */
  resend?: boolean;
  /** Runs once the video is claimed. What it throws is why the video is not sent. */
  prepare?(): void;
}

export interface Outcome {
  /** A video is `taken` if another process has sent it, or is at it. */
  fate: 'uploaded' | 'unsent' | 'unconfirmed' | 'taken';
  /** The test's. */
  title?: string;
  /** The recording's URL, or what went wrong. */
  message?: string;
  /** Why an uploaded video could not be marked as sent. */
  unmarked?: string;
}

const AT_ONCE = 4;

const now = (): number => performance.timeOrigin + performance.now();

export class Uploader {
  readonly #destination: Destination;
  readonly #interruption = new AbortController();
  readonly #queue: { upload: Upload; onOutcome(outcome?: Outcome): void }[] = [];
  #next = 0;
  #running = 0;
  #pace: diffdeck.Pace = {};
  #onIdle = () => {};

  constructor(destination: Destination) {
    this.#destination = destination;
    setMaxListeners(0, this.#interruption.signal);
  }

  get left(): number {
    return this.#queue.length - this.#next + this.#running;
  }

  /** `onOutcome` must not throw. It gets nothing if the upload is never begun. */
  add(upload: Upload, onOutcome: (outcome?: Outcome) => void): void {
    this.#queue.push({ upload, onOutcome });
    this.#startMore();
  }

  /** Waits until nothing more can be sent. Ctrl-C ends the wait. */
  async finish(): Promise<void> {
    const interrupt = () => this.interrupt();
    process.on('SIGINT', interrupt);
    await new Promise<void>((resolve) => {
      this.#onIdle = resolve;
      this.#startMore();
    });
    process.off('SIGINT', interrupt);
    for (const { onOutcome } of this.#queue.splice(this.#next)) onOutcome();
  }

  interrupt(): void {
    this.#interruption.abort();
  }

  #startMore(): void {
    const { stopped, pausedUntil = 0 } = this.#pace;
    const mayBegin = !stopped && now() >= pausedUntil && !this.#interruption.signal.aborted;
    while (mayBegin && this.#running < AT_ONCE) {
      const queued = this.#queue[this.#next];
      if (!queued) break;
      this.#next++;
      this.#running++;
      void this.#claimAndSend(queued.upload).then((outcome) => {
        this.#running--;
        queued.onOutcome(outcome);
        this.#startMore();
      });
    }
    if (this.#running === 0) this.#onIdle();
  }

  async #claimAndSend(upload: Upload): Promise<Outcome> {
    let claim: Claim | undefined;
    let title: string | undefined;
    try {
      claim = upload.unstored ? undefined : new Claim(upload.videoPath);
      upload.prepare?.();
      const wasUnconfirmed = claim?.isUnconfirmed;
      if (wasUnconfirmed && !upload.resend) return { fate: 'unconfirmed' };
      const form = makeForm(upload);
      title = form.title;
      // A video that was in doubt stays so, whatever else than a confirmation comes.
      const { action, message } = await this.#send(form, wasUnconfirmed ? undefined : claim);
      if (action !== 'confirm')
        return { fate: action === 'doubt' || wasUnconfirmed ? 'unconfirmed' : 'unsent', title, message };
      return { fate: 'uploaded', title, message, unmarked: claim && tryToMarkSent(upload.videoPath, claim) };
    } catch (error) {
      if (error instanceof TakenError) return { fate: 'taken' };
      return { fate: claim?.isUnconfirmed ? 'unconfirmed' : 'unsent', title, message: describeFault(error) };
    } finally {
      claim?.release();
    }
  }

  async #send(form: Body, claim: Claim | undefined): Promise<diffdeck.Decision> {
    const { signal } = this.#interruption;
    const { url: home, token, timeoutMs } = this.#destination;
    for (let url = home, tries: diffdeck.Tries = {}; ; ) {
      while (!signal.aborted && now() < (this.#pace.retryAt ?? 0)) {
        // An interruption only ends the wait; the request then tells of it.
        await sleep((this.#pace.retryAt ?? 0) - now(), null, { signal }).catch(() => {});
      }
      const begun = now();
      const answer = await post({ url, token, timeoutMs }, form, {
        signal,
        beforeLastBytes: () => claim?.markUnconfirmed(),
      });
      const circumstances = { tookMs: now() - begun, timeoutMs, now: now(), jitter: Math.random(), token };
      const decision = call('diffdeckDecision', { answer, tries, pace: this.#pace, ...circumstances });
      this.#pace = decision.pace;
      tries = decision.tries;
      if (decision.action === 'confirm' || decision.action === 'doubt') return decision;
      claim?.markWaiting();
      if (decision.action === 'keep') return decision;
      url = decision.action === 'follow' ? new URL(answer.location as string, url) : home;
    }
  }
}

function makeForm({ videoPath, unstored, fresh, revealInput }: Upload): Body & diffdeck.Form {
  const stored = unstored ? undefined : findSidecar(videoPath);
  const sidecar = stored ? readFileSync(stored) : unstored?.sidecar;
  if (!sidecar) throw new TakenError();
  const fileName = unstored?.fileName ?? basename(videoPath);
  const boundary = randomUUID().replaceAll('-', '');
  const { response, outputs } = callWithOutputs('diffdeckForm', { fileName, boundary, fresh, revealInput }, [sidecar]);
  const [before, after] = outputs as [Buffer, Buffer];
  return { ...response, before, videoPath, after };
}

/** Gives the cause if it fails. */
function tryToMarkSent(videoPath: string, claim: Claim): string | undefined {
  try {
    if (isUnsent(videoPath)) discard(videoPath);
    else claim.markSent();
    return undefined;
  } catch (error) {
    return describeFault(error);
  }
}
