// Chromium can only replace all of a request's headers, and handing back the ones that it lists would change
// three kinds: the referrer, cookies, and values that are not UTF-8.
import { EventEmitter, once } from 'node:events';
import type { BrowserContext, Request } from '@playwright/test';

type Header = [name: string, value: string];

const COMMON_HEADER = /^(accept.*|authorization|content-type|cookie|origin|referer|sec-.*|user-agent)$/i;
const ANNOUNCEMENT_WAIT_MS = 1000;

export class OwnHeaders {
  readonly #context: BrowserContext;
  readonly #namesInJar = new Set<string>();
  /** By URL, values such as `résumé`. When a script made them, Chromium sends Latin-1 and lists them garbled. */
  readonly #accented = new Map<string, Set<string>>();
  /** By URL, the script requests that Playwright has announced less those that Chromium has paused. */
  readonly #balance = new Map<string, number>();
  readonly #announcements = new EventEmitter().setMaxListeners(0);

  constructor(context: BrowserContext) {
    this.#context = context;
    context.on('request', (request) => this.#noteAnnounced(request));
  }

  /** Call for each `fetch` or XHR of a page. Only Playwright's announcement, which may come later, has the accents. */
  async awaitAnnouncement(url: string, headers: Header[]): Promise<void> {
    if (this.#count(url, -1) >= 0 || headers.every(([name]) => COMMON_HEADER.test(name))) return;
    await once(this.#announcements, url, { signal: AbortSignal.timeout(ANNOUNCEMENT_WAIT_MS) }).catch(() =>
      this.#balance.delete(url),
    );
  }

  /** What to hand back so that the request goes as it would have. Nothing when that cannot be done. */
  async toKeep(url: string, listed: Header[]): Promise<Header[] | undefined> {
    const accented = [...(this.#accented.get(url) ?? [])];
    if (!accented.every((value) => listed.some((header) => header[1] === value))) return undefined;
    // Left out, these two are set by the browser, by its own rules at each redirect.
    const jarAnswers = await this.#isFromJar(listed.find(([name]) => name === 'Cookie')?.[1]);
    const leftOut = jarAnswers ? /^(referer|cookie)$/i : /^referer$/i;
    return listed.filter(([name]) => !leftOut.test(name));
  }

  /** The other source is `extraHTTPHeaders`. */
  async #isFromJar(cookies: string | undefined): Promise<boolean> {
    if (!cookies) return false;
    const first = cookies.split('=', 1)[0] as string;
    if (this.#namesInJar.has(first)) return true;
    for (const { name } of await this.#context.cookies()) this.#namesInJar.add(name);
    return this.#namesInJar.has(first);
  }

  #noteAnnounced(request: Request): void {
    if (!['fetch', 'xhr'].includes(request.resourceType())) return;
    const url = request.url();
    for (const value of Object.values(request.headers())) {
      if (/[\x80-\xff]/.test(value)) this.#accented.set(url, (this.#accented.get(url) ?? new Set()).add(value));
    }
    this.#count(url, 1);
    this.#announcements.emit(url);
  }

  #count(url: string, change: number): number {
    const balance = (this.#balance.get(url) ?? 0) + change;
    if (balance === 0) this.#balance.delete(url);
    else this.#balance.set(url, balance);
    return balance;
  }
}
