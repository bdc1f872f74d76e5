import type { BrowserContext, Page, TestInfo } from '@playwright/test';
import { unreported } from '../../playwright/client-internals.js';

const TIMEOUT_MS = 5000;

function capture(page: Page | undefined): Promise<Buffer | undefined> | undefined {
  // Hiding the caret would put a style sheet into the page under test.
  const options = { caret: 'initial', timeout: TIMEOUT_MS } as const;
  return page && unreported(page, () => page.screenshot(options)).catch(() => undefined);
}

const showsSomething = (page: Page): boolean => page.url() !== 'about:blank';

/** Captures the first page that loads. Gives the function that captures the end, and attaches both. */
export function startScreenshots(context: BrowserContext, testInfo: TestInfo): () => Promise<void> {
  let start: Promise<Buffer | undefined> | undefined;
  let ended = false;
  const onLoad = (page: Page): void => {
    if (!ended && showsSomething(page)) start ??= capture(page);
  };
  const onPage = (page: Page): Page => page.on('load', onLoad);
  context.pages().forEach(onPage);
  context.on('page', onPage);

  return async () => {
    ended = true;
    context.off('page', onPage);
    const shots = { start: await start, end: await capture(context.pages().find(showsSomething)) };
    for (const [moment, body] of Object.entries(shots)) {
      if (body) testInfo.attachments.push({ name: `screenshot-${moment}.png`, contentType: 'image/png', body });
    }
  };
}
