// Sends videos a few at a time. What to do about each answer is the core's decision.
import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describeFault } from '../../shared/fault.js';
import { call, callWithOutputs } from '../../wasm/call.js';
import type { diffdeck } from '../../wasm/operations.generated.js';
import { type Body, post } from './post.js';
import type { Destination } from './settings.js';

export interface Upload extends Pick<diffdeck.FormRequest, 'fresh' | 'revealInput'> {
  videoPath: string;
  /** Given only when it could not be stored as `<videoPath>.json`. */
  sidecar?: Buffer;
}

export interface Outcome {
  confirmed: boolean;
  /** The test's, or empty if the sidecar could not be read. */
  title: string;
  /** The recording's URL or what went wrong; empty after an interruption. */
  message: string;
}

const AT_ONCE = 4;

export class Uploader {
  readonly #destination: Destination;
  readonly #onOutcome: (upload: Upload, outcome: Outcome) => void;
  readonly #queue: Upload[] = [];
  readonly #interruption = new AbortController();
  #next = 0;
  #running = 0;
  /** Times are on the clock of `performance.now()`. */
  #retryAt = 0;
  #pausedUntil = 0;
  /** Time spent on uploads that failed, since the last one that did not. */
  #wastedMs = 0;
  #onIdle = () => {};

  /** `onOutcome` is called for each upload that was begun, and must not throw. */
  constructor(destination: Destination, onOutcome: (upload: Upload, outcome: Outcome) => void) {
    this.#destination = destination;
    this.#onOutcome = onOutcome;
    setMaxListeners(0, this.#interruption.signal);
  }

  get left(): number {
    return this.#queue.length - this.#next + this.#running;
  }

  add(upload: Upload): void {
    this.#queue.push(upload);
    this.#startMore();
  }

  /** Waits until nothing more can be sent, and gives the uploads that were never begun. Ctrl-C ends the wait. */
  async finish(): Promise<Upload[]> {
    const interrupt = () => this.interrupt();
    process.on('SIGINT', interrupt);
    await new Promise<void>((resolve) => {
      this.#onIdle = resolve;
      this.#startMore();
    });
    process.off('SIGINT', interrupt);
    return this.#queue.slice(this.#next);
  }

  interrupt(): void {
    this.#pausedUntil = Number.POSITIVE_INFINITY;
    this.#interruption.abort();
  }

  #startMore(): void {
    while (this.#running < AT_ONCE && performance.now() >= this.#pausedUntil) {
      const upload = this.#queue[this.#next];
      if (!upload) break;
      this.#next++;
      this.#running++;
      void this.#send(upload).then((outcome) => {
        this.#running--;
        this.#onOutcome(upload, outcome);
        this.#startMore();
      });
    }
    if (this.#running === 0) this.#onIdle();
  }

  async #send(upload: Upload): Promise<Outcome> {
    const { signal } = this.#interruption;
    let title = '';
    try {
      const form = makeForm(upload);
      title = form.title;
      for (let number = 1, waitedMs = 0; ; number++) {
        // One answer's Retry-After holds for every upload.
        while (performance.now() < this.#retryAt) await sleep(this.#retryAt - performance.now(), null, { signal });
        const begun = performance.now();
        const answer = await post(this.#destination, form, signal);
        const circumstances = { number, waitedMs, now: Date.now(), jitter: Math.random() };
        const decision = call('diffdeckDecision', { ...answer, ...circumstances, token: this.#destination.token });
        const again = this.#follow(decision, performance.now() - begun);
        if (!again) return { confirmed: decision.action === 'confirm', title, message: decision.message ?? '' };
        waitedMs += decision.waitMs ?? 0;
      }
    } catch (error) {
      return { confirmed: false, title, message: signal.aborted ? '' : describeFault(error) };
    }
  }

  /** Gives true if the same video is to be tried again. */
  #follow({ action, waitMs = 0 }: diffdeck.Decision, tookMs: number): boolean {
    const now = performance.now();
    const { timeoutMs } = this.#destination;
    const pause = (ms: number) => {
      this.#pausedUntil = Math.max(this.#pausedUntil, now + ms);
    };
    if (action === 'confirm') {
      this.#wastedMs = 0;
      if (Number.isFinite(this.#pausedUntil)) this.#pausedUntil = 0;
      return false;
    }
    if (action === 'stop') pause(Number.POSITIVE_INFINITY);
    if (action === 'pause') pause(waitMs);
    // A server that is slow to fail must not cost its time once per video either.
    this.#wastedMs += tookMs;
    if (this.#wastedMs >= timeoutMs) pause(2 * timeoutMs);
    if (action !== 'retry' || now < this.#pausedUntil) return false;
    this.#retryAt = Math.max(this.#retryAt, now + waitMs);
    return true;
  }
}

function makeForm({ videoPath, sidecar, fresh, revealInput }: Upload): Body & diffdeck.Form {
  const { response, outputs } = callWithOutputs(
    'diffdeckForm',
    { fileName: basename(videoPath), boundary: randomUUID().replaceAll('-', ''), fresh, revealInput },
    [sidecar ?? readFileSync(`${videoPath}.json`)],
  );
  const [before, after] = outputs as [Buffer, Buffer];
  return { ...response, before, videoPath, after };
}
