// Which identity a page, context or API client has, and which hosts may see it.
import type { Rule } from '../../shared/options.js';
import { scopedIdentity, type TestIdentity } from './identity.js';
import { warn } from './warn.js';

/** More origins to stamp, such as `https://api.example.com` or `https://*.example.com`, or `'all'`. */
export type Origins = readonly string[] | 'all';

export const origins: Rule = {
  expected: "'all' or an array of origins such as 'https://api.example.com'",
  accepts: (value) => value === 'all' || (Array.isArray(value) && value.every(hostOf)),
};

export function hostOf(url: string | undefined): string | undefined {
  return url && /^https?:/i.test(url) && URL.canParse(url) ? new URL(url).host : undefined;
}

export interface Reach {
  baseURL?: string | undefined;
  origins?: Origins | undefined;
  allowRedirectLeak?: boolean | undefined;
}

/** Every host that a stamp of this process has covered, or `*`. Requests to others need not be held up. */
export const coveredHosts = new Set<string>();

export class Stamp {
  readonly identity: TestIdentity;
  readonly reach: Reach;
  readonly #hosts: string[] | 'all';
  /** Stands in for a missing baseURL. */
  readonly #opened: Set<string> | undefined;
  #headers: [string, string][] | undefined;

  constructor(identity: TestIdentity, reach: Reach, opened = new Set<string>()) {
    const { baseURL, origins = [] } = reach;
    this.identity = identity;
    this.reach = reach;
    this.#hosts = origins === 'all' ? origins : [baseURL, ...origins].flatMap((url) => hostOf(url) ?? []);
    this.#opened = hostOf(baseURL) ? undefined : opened;
    for (const host of this.#hosts === 'all' ? ['*'] : this.#hosts) coveredHosts.add(host);
  }

  /** Whether the headers may go wherever a redirect leads. */
  get mayReachAnyHost(): boolean {
    return this.#hosts === 'all' || this.reach.allowRedirectLeak === true;
  }

  /** A page is going to `url`, and not because of a redirect. */
  noteOpened(url: string): void {
    const host = hostOf(url);
    if (host && this.#opened?.add(host)) coveredHosts.add(host);
  }

  /** The headers to add to a request. Those that it already has are the test's or the app's own, and stay. */
  missingFrom(url: string, headers: Record<string, unknown>): [string, string][] {
    const present = Object.keys(headers).map((name) => name.toLowerCase());
    if (present.includes('test-tracking-current-test-id') || !this.#covers(hostOf(url))) return [];
    try {
      this.#headers ??= Object.entries(this.identity.toHeaders());
    } catch (error) {
      this.#headers = [];
      warn(error);
    }
    return this.#headers.filter(([name]) => !present.includes(name));
  }

  #covers(host: string | undefined): boolean {
    if (!host) return false;
    if (this.#hosts === 'all' || this.#opened?.has(host)) return true;
    return this.#hosts.some((known) => (known.startsWith('*.') ? host.endsWith(known.slice(1)) : host === known));
  }
}

/** What the helpers have stamped. All else that is watched follows the running test. */
export const ownStamps = new WeakMap<object, Stamp>();
export const runningTest: { stamp?: Stamp | undefined } = {};

/** The stamp of the first of `owners` that has one, or else the running test's. */
export function stampOf(...owners: (object | undefined)[]): Stamp | undefined {
  return owners.map((owner) => owner && ownStamps.get(owner)).find(Boolean) ?? runningTest.stamp;
}

/** The identity of the innermost `identity.run()`, or else of the running test. */
export function currentIdentity(): TestIdentity {
  const identity = scopedIdentity() ?? runningTest.stamp?.identity;
  if (identity) return identity;
  throw new Error(
    "currentIdentity: there is none here. Call it in a test whose `test` comes from 'stepglass/test', or inside identity.run()",
  );
}
