// The part of Playwright's server that takes each capture, once it has prepared the page.
import { AsyncLocalStorage } from 'node:async_hooks';
import type { Page, PageScreenshotOptions } from '@playwright/test';
import { wrapMethod } from './worker-modules.js';

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** One capture of an assertion, about to be taken. */
export interface Shot {
  /** In CSS pixels, from the corner of the document or of the viewport. */
  area: Rect;
  origin: 'document' | 'viewport';
  /** `quickly` asks Chromium for a PNG of the same pixels that it compresses less. Others ignore it. */
  take(quickly: boolean): Promise<Buffer>;
}

/** A page with a screenshot's style sheet applied and its animations stopped. */
export interface PreparedPage {
  browser: { name: string; version: string };
  /** Evaluates in the main frame, out of the reach of the page's own scripts. */
  evaluate(expression: string): Promise<unknown>;
  /** Takes an earlier shot again. */
  retake(shot: Shot, quickly: boolean): Promise<Buffer>;
}

interface Session {
  send(method: string, params?: object): Promise<unknown>;
}

interface ServerContext {
  _browser: { options: { name: string }; version(): string };
}

// In older versions these members start with an underscore.
interface ServerPage {
  screenshotter?: object;
  _screenshotter?: object;
  delegate?: { _mainFrameSession?: { _client?: Session } };
  _delegate?: ServerPage['delegate'];
  browserContext?: ServerContext;
  _browserContext?: ServerContext;
  mainFrame(): { nonStallingEvaluateInExistingContext(...args: unknown[]): Promise<unknown> };
}

type Args = [
  progress: object,
  format: string,
  inDocument: Rect | undefined,
  inViewport: Rect,
  fits: boolean,
  options: object,
];

const watched = new WeakSet<object>();
const argumentsOf = new WeakMap<Shot, Args>();
const insteadOfCapture = new AsyncLocalStorage<(page: PreparedPage) => Promise<void>>();

async function optimizedForSpeed(page: ServerPage, capture: () => Promise<Buffer>): Promise<Buffer> {
  const session = (page.delegate ?? page._delegate)?._mainFrameSession?._client;
  if (!session) return capture();
  // A page takes one screenshot at a time, so no other capture gets the flag.
  const { send } = session;
  session.send = (method, params) =>
    send.call(session, method, method === 'Page.captureScreenshot' ? { ...params, optimizeForSpeed: true } : params);
  try {
    return await capture();
  } finally {
    session.send = send;
  }
}

function prepared(page: ServerPage, retake: PreparedPage['retake']): PreparedPage {
  const browser = (page.browserContext ?? (page._browserContext as ServerContext))._browser;
  const frame = page.mainFrame();
  const world = frame.nonStallingEvaluateInExistingContext.length === 3 ? [false, 'utility'] : ['utility'];
  return {
    browser: { name: browser.options.name, version: browser.version() },
    evaluate: (expression) => frame.nonStallingEvaluateInExistingContext(expression, ...world),
    retake,
  };
}

/** From now on `capture` takes each capture of every `toHaveScreenshot`. Throws if Playwright has changed too much. */
export function watchCaptures(anyServerPage: object, capture: (shot: Shot) => Promise<Buffer>): void {
  const { screenshotter, _screenshotter } = anyServerPage as ServerPage;
  const prototype = Object.getPrototypeOf(screenshotter ?? _screenshotter ?? {});
  if (watched.has(prototype)) return;
  if (prototype._screenshot?.length !== 6) throw new Error('Playwright takes screenshots in a new way');
  watched.add(prototype);
  wrapMethod<{ _page: ServerPage }, Args, Promise<Buffer>>(prototype, '_screenshot', async (original, self, args) => {
    const [progress, , inDocument, inViewport, , options] = args;
    const take = ([, ...rest]: Args, quickly: boolean): Promise<Buffer> =>
      quickly && rest[0] === 'png'
        ? optimizedForSpeed(self._page, () => original(progress, ...rest))
        : original(progress, ...rest);
    const work = insteadOfCapture.getStore();
    if (work) {
      await work(prepared(self._page, (shot, quickly) => take(argumentsOf.get(shot) as Args, quickly)));
      return Buffer.alloc(0);
    }
    // Only an assertion's options have this; `page.screenshot()` is left alone.
    if (!('isNot' in options)) return original(...args);
    const shot: Shot = {
      area: inDocument ?? inViewport,
      origin: inDocument ? 'document' : 'viewport',
      take: (quickly) => take(args, quickly),
    };
    argumentsOf.set(shot, args);
    return capture(shot);
  });
}

/** Has Playwright prepare the page as for a screenshot, runs `work` in place of the capture, and has the page restored. */
export async function whilePrepared<Result>(
  page: Page,
  options: Pick<PageScreenshotOptions, 'animations' | 'caret' | 'style' | 'timeout'>,
  work: (page: PreparedPage) => Promise<Result>,
): Promise<Result> {
  let result: Result | undefined;
  const keepResult = async (preparedPage: PreparedPage): Promise<void> => {
    result = await work(preparedPage);
  };
  await insteadOfCapture.run(keepResult, () => page.screenshot(options));
  return result as Result;
}
