// Collects the page map of a capture. It comes after Playwright's loop, so it never counts against an assertion's time-out.
import type { Locator } from '@playwright/test';
import { unreported } from '../../playwright/client-internals.js';
import type { ScreenshotCall } from '../../playwright/screenshot-calls.js';
import { type PreparedPage, type Rect, type Shot, whilePrepared } from '../../playwright/screenshotter.js';
import { collectSource } from '../page-map/collect.js';
import { withPageMap } from '../page-map/embed.js';
import { notice } from './notice.js';

export const UNMAPPED = 'a screenshot was written without a page map';

export interface Mapping {
  /** Gives a capture of the shot with the map in it, or unchanged where it can have none. */
  embedIn(image: Buffer): Buffer;
  /** The shot taken again after the map, if that was asked for. */
  retaken: Buffer | undefined;
}

export interface MappingOptions {
  timeout: number;
  retake: 'quickly' | 'ordinarily' | undefined;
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

/** Gives nothing if the page would not be mapped. */
export async function mapShot(
  call: ScreenshotCall,
  shot: Shot,
  { timeout, retake }: MappingOptions,
): Promise<Mapping | undefined> {
  async function map(page: PreparedPage): Promise<Mapping> {
    const masks = (await unreported(call.page, () => Promise.all(call.masks().map(boxesOf)))).flat();
    const { area, origin } = shot;
    const collected = await page.evaluate(`(${collectSource})(${JSON.stringify({ area, origin, masks })})`);
    const browser = { browser: page.browser.name, version: page.browser.version, platform: process.platform };
    const embedIn = (capture: Buffer): Buffer => {
      const { image, note } = withPageMap(capture, String(collected), browser);
      if (note) notice(UNMAPPED, note);
      return image;
    };
    return { embedIn, retaken: retake && (await page.retake(shot, retake === 'quickly')) };
  }

  try {
    const { animations, caret, style } = call.params;
    const mapping = unreported(call.page, () => whilePrepared(call.page, { animations, caret, style, timeout }, map));
    return await within(timeout, mapping);
  } catch (error) {
    // Playwright's messages go on with a call log.
    if (!call.page.isClosed()) notice(UNMAPPED, (error as Error).message.split('\n', 1)[0]);
    return undefined;
  }
}
