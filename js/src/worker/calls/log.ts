// One attempt's calls. They are masked here and attached while the test runs, so that a crash loses few or none.
import { AsyncResource } from 'node:async_hooks';
import { clearTimeout, setTimeout } from 'node:timers';
import type { TestInfo } from '@playwright/test';
import { knownSecrets } from '../../playwright/secrets.js';
import { callWithOutputs } from '../../wasm/call.js';
import type { calls } from '../../wasm/operations.generated.js';
import { DEFAULT_CALLER } from '../identity/identity.js';
import { runningTest, type Stamp } from '../identity/stamp.js';
import { warn } from '../identity/warn.js';
import { CALLS_ATTACHMENT } from './attachment.js';
import type { CallOptions } from './options.js';
import { typedSoFar } from './typing.js';

/** Each batch has a fixed cost. Up to this many calls in a row get one each, and one more is earned in each interval. */
const BURST = 8;
const INTERVAL_MS = 200;
const MAX_BATCH_CALLS = 500;
const MAX_READ_WAIT_MS = 2000;

/** Playwright would give an attachment to whichever step caused the call, which may have ended. */
const outsideSteps = new AsyncResource('stepglass-calls');

/** The clock of the test's steps, with a fraction to keep the order within a millisecond. */
function now(): number {
  const whole = Date.now();
  return Math.min(Math.max(performance.timeOrigin + performance.now(), whole), whole + 0.999);
}

/** Runs a listener of ours. Its fault must not reach the test. */
export function guarded<Arguments extends unknown[]>(
  work: (...given: Arguments) => void,
): (...given: Arguments) => void {
  return (...given) => {
    try {
      work(...given);
    } catch (error) {
      warn(error, 'some calls were not recorded');
    }
  };
}

export class CallLog {
  /** The running test's, if it records calls. */
  static current: CallLog | undefined;

  readonly withBodies: boolean;
  readonly playwrightVersion: string;
  readonly #testInfo: TestInfo;
  readonly #services: { origin: string; name: string }[];
  readonly #changed = new Set<calls.Call>();
  readonly #reads = new Set<Promise<unknown>>();
  #count = 0;
  /** When the allowance of batches was last empty, had it been used evenly. */
  #spentUntil = Number.NEGATIVE_INFINITY;
  #timer: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(testInfo: TestInfo, { calls, services = {} }: CallOptions) {
    this.#testInfo = testInfo;
    this.playwrightVersion = testInfo.config.version;
    this.withBodies = calls === 'bodies';
    this.#services = Object.entries(services).map(([origin, name]) => ({ origin, name: name || '' }));
    process.on('exit', this.#attachChanged);
  }

  begin(method: string, url: string, stamp: Stamp | undefined, request: calls.Message | undefined): calls.Call {
    const given = stamp?.identity.callerName;
    const caller = given === DEFAULT_CALLER || given === runningTest.stamp?.identity.callerName ? undefined : given;
    const call = { id: ++this.#count, method, url, startTime: now(), caller, request };
    this.#noteChanged(call);
    return call;
  }

  /** The first end stands: a download, or a stream that is cut off, fails after it has been answered. */
  end(call: calls.Call, outcome: Partial<calls.Call>): void {
    if (call.endTime !== undefined) return;
    Object.assign(call, outcome, { endTime: now() });
    this.#noteChanged(call);
    const at = performance.now();
    this.#spentUntil = Math.max(this.#spentUntil, at - BURST * INTERVAL_MS);
    if (this.#spentUntil + INTERVAL_MS <= at) this.#attachChanged();
  }

  /** Keeps a call that has just begun out of the log, unless it is ended. */
  withhold(call: calls.Call): void {
    this.#changed.delete(call);
  }

  /** A read that fails leaves the call without its body. */
  addResponse(call: calls.Call, reading: Promise<calls.Message>): void {
    const read = reading
      .then((response) => this.#noteChanged(Object.assign(call, { response })))
      .catch(() => {})
      .finally(() => this.#reads.delete(read));
    this.#reads.add(read);
  }

  /** Call before pages close. A page that hangs would never give its bodies. */
  async finishReads(): Promise<void> {
    if (this.#reads.size === 0) return;
    const late = new Promise((resolve) => setTimeout(resolve, MAX_READ_WAIT_MS).unref());
    await Promise.race([Promise.all(this.#reads), late]);
    this.#reads.clear();
  }

  close(): void {
    this.#attachChanged();
    this.#closed = true;
    process.off('exit', this.#attachChanged);
  }

  #noteChanged(call: calls.Call): void {
    if (this.#closed) return;
    this.#changed.add(call);
    if (this.#changed.size >= MAX_BATCH_CALLS) this.#attachChanged();
    else this.#timer ??= setTimeout(this.#attachChanged, INTERVAL_MS).unref();
  }

  readonly #attachChanged = guarded((): void => {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const calls = [...this.#changed];
    if (calls.length === 0) return;
    this.#changed.clear();
    this.#spentUntil = Math.min(this.#spentUntil + INTERVAL_MS, performance.now());
    const batch = { calls, secrets: knownSecrets(), typed: typedSoFar(), services: this.#services };
    const [body] = callWithOutputs('kronikolMaskCalls', batch).outputs;
    if (!body?.length) return;
    const attachment = { name: CALLS_ATTACHMENT, contentType: 'application/x-ndjson', body };
    outsideSteps.runInAsyncScope(() => this.#testInfo.attachments.push(attachment));
  });
}
