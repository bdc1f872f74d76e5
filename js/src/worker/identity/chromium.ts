// Stamps requests through the DevTools protocol, on the browser as a whole. There a popup is covered from its
// first request, and headers are added after the test's routes and the CORS checks, one hop of a redirect at a time.
import type { Browser, BrowserContext, CDPSession, Page } from '@playwright/test';
import { unreported } from '../../playwright/client-internals.js';
import { OwnHeaders } from './own-headers.js';
import { coveredHosts, stampOf } from './stamp.js';

interface PausedRequest {
  requestId: string;
  frameId: string;
  resourceType: string;
  redirectedRequestId?: string;
  request: { url: string; headers: Record<string, string> };
}

interface Source {
  context: BrowserContext;
  page?: Page;
  isTopFrame: boolean;
}

interface Attached {
  page: Page;
  session: CDPSession;
  targetId: string;
  browserContextId?: string;
}

const nothing = (): undefined => undefined;

async function holderOfSubframe(pages: Attached[], frameId: string): Promise<Attached | undefined> {
  // Asked only because the answer is empty for a frame that is not in the page.
  const answers = await Promise.all(
    pages.map(({ session }) => session.send('Network.getSecurityIsolationStatus', { frameId }).catch(nothing)),
  );
  return pages.find((_, i) => answers[i]?.status.coep);
}

export class ChromiumStamper {
  readonly #session: CDPSession;
  readonly #contexts = new Map<BrowserContext, OwnHeaders>();
  readonly #attached = new WeakMap<Page, Promise<Attached | undefined>>();
  readonly #sources = new Map<string, Promise<Source | undefined>>();
  #intercepting: { hostCount: number; ready: Promise<unknown> } | undefined;

  /** Gives nothing for a browser that does not speak the protocol. */
  static start(browser: Browser): Promise<ChromiumStamper | undefined> {
    return unreported(browser, async () => {
      const stamper = new ChromiumStamper(await browser.newBrowserCDPSession());
      await stamper.widen();
      return stamper;
    }).catch(nothing);
  }

  private constructor(session: CDPSession) {
    this.#session = session;
    // Resuming fails when the request was cancelled or its page closed meanwhile.
    session.on('Fetch.requestPaused', (paused) => unreported(session, () => this.#resume(paused)).catch(nothing));
  }

  /** Intercepts any hosts that are newly covered, and always navigations, which tell what pages open. */
  async widen(): Promise<void> {
    if (this.#intercepting?.hostCount !== coveredHosts.size) {
      const hosts = [...coveredHosts].map((host) => ({ urlPattern: `*${host}/*` }));
      const patterns = [{ resourceType: 'Document' as const }, ...hosts];
      const ready = unreported(this.#session, () => this.#session.send('Fetch.enable', { patterns }));
      this.#intercepting = { hostCount: coveredHosts.size, ready };
    }
    await this.#intercepting.ready;
  }

  async watch(context: BrowserContext): Promise<void> {
    this.#contexts.set(context, new OwnHeaders(context));
    context.once('close', () => {
      this.#contexts.delete(context);
      this.#sources.clear();
    });
    // A document that loaded before interception began joins in once its own page has been asked to intercept.
    for (const page of context.pages()) {
      await unreported(context, async () => {
        const session = (await this.#attach(page))?.session;
        await session?.send('Fetch.enable', { patterns: [] });
        await session?.send('Fetch.disable');
      });
    }
  }

  async #resume(paused: PausedRequest): Promise<void> {
    const headers = await this.#stampedHeaders(paused).catch(nothing);
    await this.#session.send('Fetch.continueRequest', { requestId: paused.requestId, headers });
  }

  async #stampedHeaders({ frameId, request, resourceType, redirectedRequestId }: PausedRequest) {
    const isPreflight = 'Access-Control-Request-Method' in request.headers;
    if (isPreflight) return undefined;
    if (!this.#sources.has(frameId)) this.#sources.set(frameId, this.#findSource(frameId));
    const source = await this.#sources.get(frameId);
    if (!source) return void this.#sources.delete(frameId);
    const stamp = stampOf(source.page, source.context);
    if (source.isTopFrame && resourceType === 'Document' && !redirectedRequestId) {
      stamp?.noteOpened(request.url);
      await this.widen();
    }
    const added = stamp?.missingFrom(request.url, request.headers);
    if (!added?.length) return undefined;

    const own = this.#contexts.get(source.context);
    const listed = Object.entries(request.headers);
    if (resourceType === 'XHR' && source.page) await own?.awaitAnnouncement(request.url, listed);
    const kept = await own?.toKeep(request.url, listed);
    return kept && [...kept, ...added].map(([name, value]) => ({ name, value }));
  }

  /** The browser may be shared with other workers. Nothing here asks a renderer, which may be waiting for the request. */
  async #findSource(frameId: string): Promise<Source | undefined> {
    const pages = [...this.#contexts.keys()].flatMap((context) => context.pages());
    const attached = (await Promise.all(pages.map((page) => this.#attach(page)))).filter((one) => one !== undefined);
    const holder = attached.find(({ targetId }) => targetId === frameId) ?? (await holderOfSubframe(attached, frameId));
    if (holder) return { context: holder.page.context(), page: holder.page, isTopFrame: holder.targetId === frameId };

    // A worker, or a popup that Playwright has yet to announce.
    const target = await this.#session.send('Target.getTargetInfo', { targetId: frameId }).catch(nothing);
    const sibling = target && attached.find((one) => one.browserContextId === target.targetInfo.browserContextId);
    return sibling && { context: sibling.page.context(), isTopFrame: target.targetInfo.type === 'page' };
  }

  #attach(page: Page): Promise<Attached | undefined> {
    const attach = async (): Promise<Attached> => {
      const session = await page.context().newCDPSession(page);
      return { page, session, ...(await session.send('Target.getTargetInfo')).targetInfo };
    };
    const attached = this.#attached.get(page) ?? attach().catch(nothing);
    this.#attached.set(page, attached);
    return attached;
  }
}
