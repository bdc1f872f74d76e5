// A script's `résumé` in a header goes out as Latin-1, but a paused request lists it with letters missing, and it
// cannot be handed back. Such a request must go on untouched. Only Playwright's announcement of it shows the accents.
import type { BrowserContext, Frame, Request } from '@playwright/test';
import type { Header } from './own-headers.js';
import { attach, type Source } from './sources.js';

const ACCENT = /[\x80-\xff]/;
const SET_BY_THE_BROWSER = /^((cookie|origin|referer|user-agent|sec-[^:]*):.*|accept:\*\/\*|accept-language:en-US)$/;
/** More than Chromium lets a page have under way. */
const ANNOUNCEMENTS_KEPT = 3000;

function isGarbledFrom(value: string, listed: string): boolean {
  const accentAt = value.search(ACCENT);
  return accentAt >= 0 && listed !== value && listed.startsWith(value.slice(0, accentAt));
}

/** Settles when all that the source has announced so far has arrived, since answers queue behind events. */
function allAnnounced({ context, page, serviceWorker }: Source): Promise<unknown> {
  const workers = page?.workers() ?? context.serviceWorkers().filter((worker) => worker.url() === serviceWorker);
  // Evaluating in a frame would count as a user's gesture. Only a frame in a process of its own has a session.
  const askFrame = async (frame: Frame): Promise<void> => {
    const session = await context.newCDPSession(frame);
    await session.send('Page.getFrameTree').finally(() => session.detach());
  };
  return Promise.allSettled([
    page && attach(page).then((attached) => attached?.session.send('Page.getFrameTree')),
    ...(page?.frames() ?? []).filter((frame) => frame.parentFrame()).map(askFrame),
    ...workers.map((worker) => worker.evaluate('0')),
  ]);
}

export class Accents {
  /** The script requests that no paused one has been matched with, oldest first, and the URL that each began with. */
  readonly #unmatched = new Map<Request, string>();
  readonly #waiting = new Set<() => void>();

  constructor(context: BrowserContext) {
    context.on('request', (request) => {
      if (!['fetch', 'xhr'].includes(request.resourceType())) return;
      this.#unmatched.set(request, request.url());
      if (this.#unmatched.size > ANNOUNCEMENTS_KEPT)
        this.#unmatched.delete(this.#unmatched.keys().next().value as Request);
      for (const look of this.#waiting) look();
    });
  }

  /** Whether the listed headers of a paused `fetch` or XHR differ from those that it has. */
  async areGarbled(source: Source, url: string, headers: Header[]): Promise<boolean> {
    const doubtful = headers
      .map(([name, value]): Header => [name.toLowerCase(), value])
      .filter((header) => !SET_BY_THE_BROWSER.test(header.join(':')));
    if (doubtful.length === 0) return false;
    return (
      this.#match(url, doubtful) ??
      new Promise((resolve) => {
        const settle = (garbled: boolean | undefined): void => {
          if (garbled === undefined) return;
          this.#waiting.delete(look);
          resolve(garbled);
        };
        const look = (): void => settle(this.#match(url, doubtful));
        this.#waiting.add(look);
        // Some requests are never announced.
        void allAnnounced(source).then(() => settle(false));
      })
    );
  }

  /** Says whether the request is garbled, or nothing while no announcement fits it. */
  #match(url: string, doubtful: Header[]): boolean | undefined {
    let garbledFrom: Request | undefined;
    let sameXhr: Request | undefined;
    for (const [request, firstUrl] of this.#unmatched) {
      if (destinationOf(request, firstUrl) !== url) continue;
      const announced = request.headers();
      const differing = doubtful.filter(([name, listed]) => announced[name] !== listed);
      if (differing.length === 0) {
        this.#unmatched.delete(request);
        return false;
      }
      if (differing.some(([name, listed]) => isGarbledFrom(announced[name] ?? '', listed))) garbledFrom ??= request;
      // A synchronous XHR stops its frame from answering, so it must fit even if the browser added a header to it.
      else if (request.resourceType() === 'xhr') sameXhr = request;
    }
    const closest = garbledFrom ?? sameXhr;
    if (!closest) return undefined;
    this.#unmatched.delete(closest);
    return closest === garbledFrom;
  }
}

/** `route.continue({ url })` changes a request's URL, to one that may be written in any way. */
function destinationOf(request: Request, firstUrl: string): string | undefined {
  const url = request.url();
  return url !== firstUrl && URL.canParse(url) ? new URL(url).href.split('#')[0] : url;
}
