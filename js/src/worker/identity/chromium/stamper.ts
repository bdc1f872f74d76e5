// Stamps requests through the DevTools protocol, on the browser as a whole. There a popup is covered from its
// first request, and headers are added after the test's routes and the CORS checks, one hop of a redirect at a time.
import { AsyncResource } from 'node:async_hooks';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Browser, BrowserContext } from '@playwright/test';
import { openBrowserSession, type ProtocolSession } from '../../../playwright/chromium-internals.js';
import { unreported } from '../../../playwright/client-internals.js';
import { noteHeldRequest } from '../blocks.js';
import { coveredHosts, stampOf } from '../stamp.js';
import { Accents } from './accents.js';
import { OwnHeaders } from './own-headers.js';
import { attach, findSource, nothing, type Source } from './sources.js';
import { Uploads } from './uploads.js';

interface PausedRequest {
  requestId: string;
  frameId: string;
  resourceType: string;
  redirectedRequestId?: string;
  request: { url: string; headers: Record<string, string> };
}

const TYPES_WITHOUT_UPLOADS = ['Stylesheet', 'Image', 'Media', 'Font', 'Script', 'Ping'] as const;

export class ChromiumStamper {
  readonly #browser: Browser;
  readonly #session: ProtocolSession;
  readonly #contexts = new Map<BrowserContext, { own: OwnHeaders; accents: Accents }>();
  readonly #sources = new Map<string, Promise<Source | undefined>>();
  readonly #uploads = new Uploads(() => this.updatePatterns());
  #intercepting: { patterns: string; ready: Promise<unknown> } | undefined;

  /** Gives nothing for a browser that does not speak the protocol. */
  static start(browser: Browser): Promise<ChromiumStamper | undefined> {
    return unreported(browser, async () => {
      const stamper = new ChromiumStamper(browser, await openBrowserSession(browser));
      await stamper.updatePatterns();
      return stamper;
    }).catch(nothing);
  }

  private constructor(browser: Browser, session: ProtocolSession) {
    this.#browser = browser;
    this.#session = session;
    // Resuming fails when the request was cancelled or its page closed meanwhile.
    const resume = (paused: PausedRequest) => unreported(browser, () => this.#resume(paused)).catch(nothing);
    // Bound to the unreported call that we are in, or Playwright would take a stack trace for each request.
    session.on('Fetch.requestPaused', AsyncResource.bind(resume));
  }

  /** Intercepts the hosts that are covered, and always navigations, which tell what pages open. */
  async updatePatterns(): Promise<void> {
    const hosts = [...coveredHosts].map((host) => ({ urlPattern: `*${host}/*` }));
    const { onlyUrls } = this.#uploads;
    const besideUploads = onlyUrls && [
      ...hosts.flatMap((host) => TYPES_WITHOUT_UPLOADS.map((resourceType) => ({ ...host, resourceType }))),
      ...onlyUrls.map((url) => ({ urlPattern: url.replace(/[*?\\]/g, '\\$&') })),
    ];
    const patterns = [{ resourceType: 'Document' as const }, ...(besideUploads ?? hosts)];
    if (this.#intercepting?.patterns !== JSON.stringify(patterns)) {
      const ready = unreported(this.#browser, () => this.#session.send('Fetch.enable', { patterns }));
      this.#intercepting = { patterns: JSON.stringify(patterns), ready };
    }
    await this.#intercepting.ready;
  }

  watch(context: BrowserContext): Promise<void> {
    this.#contexts.set(context, { own: new OwnHeaders(context), accents: new Accents(context) });
    context.once('close', () => {
      this.#contexts.delete(context);
      this.#sources.clear();
    });
    return unreported(context, async () => {
      // A document that loaded before interception began joins in once its own page has been asked to intercept.
      for (const page of context.pages()) {
        const session = (await attach(page))?.session;
        await session?.send('Fetch.enable', { patterns: [] });
        await session?.send('Fetch.disable');
      }
      await this.#uploads.watch(context);
    });
  }

  async #resume(paused: PausedRequest): Promise<void> {
    noteHeldRequest();
    const headers = await this.#stampedHeaders(paused).catch(nothing);
    await this.#session.send('Fetch.continueRequest', { requestId: paused.requestId, headers });
  }

  async #stampedHeaders({ frameId, request, resourceType, redirectedRequestId }: PausedRequest) {
    const isPreflight = 'Access-Control-Request-Method' in request.headers;
    if (isPreflight) return undefined;
    // Playwright's client hears of a request one turn later than we do.
    if (resourceType === 'XHR' || resourceType === 'Document') await nextTurn();
    const source = await this.#sourceOf(frameId);
    const watched = source && this.#contexts.get(source.context);
    if (!source || !watched) return undefined;
    const stamp = stampOf(source.page, source.context);
    if (source.isTopFrame && resourceType === 'Document' && !redirectedRequestId) {
      stamp?.noteOpened(request.url);
      await this.updatePatterns();
    }
    const added = stamp?.missingFrom(request.url, request.headers);
    if (!added?.length) return undefined;

    const listed = Object.entries(request.headers);
    if (resourceType === 'XHR' && (await watched.accents.areGarbled(source, request.url, listed))) return undefined;
    return [...(await watched.own.toKeep(listed)), ...added].map(([name, value]) => ({ name, value }));
  }

  async #sourceOf(frameId: string): Promise<Source | undefined> {
    const finding = this.#sources.get(frameId) ?? findSource(this.#session, [...this.#contexts.keys()], frameId);
    this.#sources.set(frameId, finding);
    const source = await finding;
    // A popup's first request comes before its page, which a later look will find.
    if (!source || (source.isTopFrame && !source.page)) this.#sources.delete(frameId);
    return source;
  }
}
