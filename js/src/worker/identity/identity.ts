import { AsyncLocalStorage } from 'node:async_hooks';
import { randomBytes } from 'node:crypto';
import { boolean, checkOptions, checkValue, type Rule, string } from '../../shared/options.js';
import { call } from '../../wasm/call.js';
import { name } from './name.js';

export interface IdentityOptions {
  /** What joins requests to records. Default: the trace id. */
  testId?: string;
  /** Who makes the requests in a diagram. Default: `Browser`. */
  callerName?: string;
  /** 32 hex digits, or a GUID. Default: a random one. */
  traceId?: string;
  /** `false` leaves `traceparent` out of the headers. */
  traceparent?: boolean;
}

const traceId: Rule = {
  expected: '32 hex digits or a GUID, not all zero',
  accepts: (value) => typeof value === 'string' && /^(?!0+$)[\da-f]{32}$/i.test(value.replaceAll('-', '')),
};

export const DEFAULT_CALLER = 'Browser';

const scope = new AsyncLocalStorage<TestIdentity>();

/** Says which test a request belongs to. */
export class TestIdentity {
  readonly testName: string;
  readonly testId: string;
  readonly callerName: string;
  /** The W3C trace id: 32 lowercase hex digits. */
  readonly traceId: string;
  readonly #sendsTraceparent: boolean;

  constructor(testName: string, options: IdentityOptions) {
    this.testName = testName;
    this.traceId = options.traceId?.replaceAll('-', '').toLowerCase() ?? randomBytes(16).toString('hex');
    this.testId = options.testId ?? this.traceId;
    this.callerName = options.callerName ?? DEFAULT_CALLER;
    this.#sendsTraceparent = options.traceparent ?? true;
  }

  /** Kronikol's four headers and, unless it was left out, a fresh `traceparent`. */
  toHeaders(): Record<string, string> {
    return this.#headers(this.#sendsTraceparent);
  }

  /** A `traceparent` in this test's trace, with a new span id. */
  traceparent(): string {
    return this.#headers(true).traceparent as string;
  }

  /** Makes this the answer of `currentIdentity()` inside `work` and all that it awaits. */
  run<Result>(work: () => Result): Result {
    return scope.run(this, work);
  }

  #headers(withTraceparent: boolean): Record<string, string> {
    const spanId = withTraceparent ? randomBytes(8).toString('hex') : undefined;
    const { headers } = call('identityHeaders', { ...this, spanId });
    return Object.fromEntries(headers.map(({ name, value }) => [name, value]));
  }
}

export function createIdentity(testName: string, options: IdentityOptions = {}): TestIdentity {
  checkValue('createIdentity', 'the name', testName, string);
  checkOptions('createIdentity', options, { testId: name, callerName: name, traceId, traceparent: boolean });
  return new TestIdentity(testName, options);
}

export const scopedIdentity = (): TestIdentity | undefined => scope.getStore();
