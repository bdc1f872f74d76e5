// Every glyph of a set, rendered by Chromium in the middle of a word, so that any two make a small real change.
import { chromium } from 'playwright-core';
import { PNG } from 'pngjs';
import { explain } from '../../../dist/entries/core.mjs';
import { launchOptions } from '../../scripts/browser.mjs';

const glyphs = [...`0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.,:;!?'"-+=*/()[]$%éèêìíöü`];
const cell = { width: 64, height: 32 };

/**
 * Explains every pair of a style's glyphs that differ. It gives their number, those called anything but `content`,
 * and those whose causes have the keys of another pair's.
 */
export function sweep({ images }) {
  const result = { pairs: 0, misjudged: [], confused: [] };
  const pairsByKeys = new Map();
  for (const [i, expected] of images.entries()) {
    for (let j = i + 1; j < images.length; j++) {
      const { verdict, causes } = explain(expected, images[j]);
      if (verdict.kind === 'identical') continue;
      const [pair, keys] = [`${glyphs[i]}→${glyphs[j]}`, causes.map(({ key }) => key).join()];
      result.pairs++;
      if (verdict.kind !== 'content') result.misjudged.push(`${pair}: ${verdict.kind}`);
      if (pairsByKeys.has(keys)) result.confused.push(`${pair} and ${pairsByKeys.get(keys)}`);
      pairsByKeys.set(keys, pair);
    }
  }
  return result;
}

/** For each `{ font, color, scale }`, gives it back with `images`: a PNG for each glyph. */
export async function renderGlyphs(styles) {
  const browser = await chromium.launch(launchOptions());
  const rendered = [];
  try {
    for (const style of styles) {
      const tab = await browser.newPage({ viewport: cell, deviceScaleFactor: style.scale });
      await tab.setContent(`<style>body { margin: 0; font: ${style.font}; color: ${style.color} }
        div { height: ${cell.height}px; line-height: ${cell.height}px; padding-left: 8px }</style>
        ${glyphs.map((glyph) => `<div>no${glyph}</div>`).join('')}`);
      const sheet = PNG.sync.read(await tab.screenshot({ fullPage: true }));
      const [width, height] = [cell.width * style.scale, cell.height * style.scale];
      const images = glyphs.map((_, at) => {
        const image = new PNG({ width, height });
        PNG.bitblt(sheet, image, 0, at * height, width, height);
        return PNG.sync.write(image);
      });
      rendered.push({ ...style, images });
      await tab.close();
    }
  } finally {
    await browser.close();
  }
  return rendered;
}
