// Collects the page map of a capture. It comes after Playwright's loop, so it never counts against an assertion's time-out.
import type { Locator } from '@playwright/test';
import { unreported } from '../../playwright/client-internals.js';
import type { ScreenshotCall } from '../../playwright/screenshot-calls.js';
import { type PreparedPage, type Rect, type Shot, whilePrepared } from '../../playwright/screenshotter.js';
import { collectSource } from '../page-map/collect.js';
import { withPageMap } from '../page-map/embed.js';
import { notice } from './notice.js';

export const UNMAPPED = 'a screenshot was written without a page map';

export interface Mapped {
  image: Buffer;
  /** The shot taken again quickly, if that was asked for. */
  quick?: Buffer;
}

async function boxesOf(mask: Locator): Promise<Rect[]> {
  const elements = await mask.elementHandles();
  const boxes = await Promise.all(elements.map((element) => element.boundingBox().finally(() => element.dispose())));
  return boxes.filter((box) => box !== null);
}

/** Playwright's time-out does not reach into our work, and a page can be busy for ever. */
function within<Result>(milliseconds: number, work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`the page took more than ${milliseconds} ms`)), milliseconds);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Gives `image`, which `shot` captured, with the page's map; or as it is, if there can be none. */
export async function mapped(
  call: ScreenshotCall,
  { shot, image }: { shot: Shot; image: Buffer },
  { timeout, retake }: { timeout: number; retake: boolean },
): Promise<Mapped> {
  async function map(page: PreparedPage): Promise<Mapped> {
    const masks = (await unreported(call.page, () => Promise.all(call.masks().map(boxesOf)))).flat();
    const { area, origin } = shot;
    const collected = await page.evaluate(`(${collectSource})(${JSON.stringify({ area, origin, masks })})`);
    const browser = { browser: page.browser.name, version: page.browser.version, platform: process.platform };
    const embedded = withPageMap(image, String(collected), browser);
    if (embedded.note) notice(UNMAPPED, embedded.note);
    return { image: embedded.image, ...(retake && { quick: await page.retake(shot, true) }) };
  }

  try {
    const { animations, caret, style } = call.params;
    const mapping = unreported(call.page, () => whilePrepared(call.page, { animations, caret, style, timeout }, map));
    return await within(timeout, mapping);
  } catch (error) {
    // Playwright's messages go on with a call log.
    if (!call.page.isClosed()) notice(UNMAPPED, (error as Error).message.split('\n', 1)[0]);
    return { image };
  }
}
