// Tells which context and page a paused request came from. The browser may be shared with other workers.
// Nothing here asks a renderer, which may be waiting for the request.
import type { BrowserContext, CDPSession, Page } from '@playwright/test';
import type { ProtocolSession } from '../../../playwright/chromium-internals.js';

export interface Source {
  context: BrowserContext;
  page?: Page;
  /** The script of a service worker that made the request. */
  serviceWorker?: string | undefined;
  isTopFrame: boolean;
}

interface Attached {
  page: Page;
  session: CDPSession;
  targetId: string;
  browserContextId?: string;
}

export const nothing = (): undefined => undefined;

const attachedPages = new WeakMap<Page, Promise<Attached | undefined>>();

/** Our own protocol session with a page. Gives nothing for a page that has closed. */
export function attach(page: Page): Promise<Attached | undefined> {
  const open = async (): Promise<Attached> => {
    const session = await page.context().newCDPSession(page);
    return { page, session, ...(await session.send('Target.getTargetInfo')).targetInfo };
  };
  const attached = attachedPages.get(page) ?? open().catch(nothing);
  attachedPages.set(page, attached);
  return attached;
}

async function holderOfSubframe(pages: Attached[], frameId: string): Promise<Attached | undefined> {
  // Asked only because the answer is empty for a frame that is not in the page.
  const answers = await Promise.all(
    pages.map(({ session }) => session.send('Network.getSecurityIsolationStatus', { frameId }).catch(nothing)),
  );
  return pages.find((_, i) => answers[i]?.status.coep);
}

export async function findSource(
  browser: ProtocolSession,
  contexts: BrowserContext[],
  frameId: string,
): Promise<Source | undefined> {
  const pages = contexts.flatMap((context) => context.pages());
  const attached = (await Promise.all(pages.map(attach))).filter((one) => one !== undefined);
  const holder = attached.find(({ targetId }) => targetId === frameId) ?? (await holderOfSubframe(attached, frameId));
  if (holder) return { context: holder.page.context(), page: holder.page, isTopFrame: holder.targetId === frameId };

  // A worker, or a popup that Playwright has yet to announce.
  const target = (await browser.send('Target.getTargetInfo', { targetId: frameId }).catch(nothing))?.targetInfo;
  const sibling = target && attached.find((one) => one.browserContextId === target.browserContextId);
  if (!sibling) return undefined;
  const serviceWorker = target.type === 'service_worker' ? target.url : undefined;
  return { context: sibling.page.context(), serviceWorker, isTopFrame: target.type === 'page' };
}
