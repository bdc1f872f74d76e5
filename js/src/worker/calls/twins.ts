// A service worker, or the test's `route.fetch()`, may send a page's request on. That is one call and not two.
import type { Request } from '@playwright/test';

/** Requests that may yet be seen a second time. */
export class Twins {
  readonly #byCall = new Map<string, Set<Request>>();
  readonly #keys = new WeakMap<Request, string>();

  add(request: Request): void {
    const key = `${request.method()} ${request.url()}`;
    this.#keys.set(request, key);
    this.#byCall.set(key, (this.#byCall.get(key) ?? new Set()).add(request));
  }

  delete(request: Request): void {
    const key = this.#keys.get(request) ?? '';
    const requests = this.#byCall.get(key);
    if (requests?.delete(request) && requests.size === 0) this.#byCall.delete(key);
  }

  /** Whether one of them is the twin of this call. Each has one twin at most. */
  take(method: string, url: string, isCopyOf: (request: Request) => boolean = () => true): boolean {
    for (const request of this.#byCall.get(`${method} ${url}`) ?? []) {
      if (!isCopyOf(request)) continue;
      this.delete(request);
      return true;
    }
    return false;
  }
}
