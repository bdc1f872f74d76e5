// Real Chromium screenshots of generated pages, before and after a change, with Playwright's own diff of each.
// BENCH_SEED gives other pages and puts the changes elsewhere. BENCH_PAIRS names a folder of your own
// <name>-expected.png and <name>-actual.png to use instead. BENCH_PAGES=small,tall picks some by name.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { launchOptions, root } from '../scripts/browser.mjs';
import { playwrightCompare } from '../test/support/comparator.mjs';
import { seededRandom } from '../test/support/random.mjs';

const seed = Number(process.env.BENCH_SEED ?? 1);

const pages = [
  { name: 'small', width: 1280, height: 720 },
  { name: 'tall', width: 1280, height: 8000 },
  { name: 'photos', width: 1328, height: 1228, photos: true },
  { name: 'shifted', width: 1280, height: 8000, shifted: true },
  { name: 'huge', width: 1723, height: 5364, scale: 2 },
];

const words = 'order total shipping invoice customer product review cart discount weekly report status paid'.split(' ');

export function shopPage(random, { height, photos }) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const sentence = (length) => Array.from({ length }, () => pick(words)).join(' ');
  // Fractal noise compresses about as badly as a photograph.
  const photo = (id) => `<svg width="100%" height="170"><filter id="f${id}"><feTurbulence type="fractalNoise"
    baseFrequency="0.02" numOctaves="7" seed="${id}"/></filter>
    <rect width="100%" height="100%" filter="url(#f${id})"/></svg>`;
  const card =
    () => `<article>${photos ? photo(Math.floor(random() * 1e6)) : `<i style="background:hsl(${random() * 360} 60% 85%)"></i>`}
    <h3>${sentence(2)}</h3><p>${sentence(8 + Math.floor(random() * 14))}</p>
    <b>${(10 + random() * 80).toFixed(2)}</b> <button>Add to cart</button></article>`;
  return `<style>
    body { margin: 0; font: 14px/20px sans-serif; color: #1f2937; height: ${height}px; overflow: hidden }
    header { background: #1e3a8a; color: white; padding: 20px 32px; font-size: 20px }
    main { display: grid; grid-template-columns: repeat(4, 1fr); gap: 24px; padding: 24px 32px }
    article { border: 1px solid #d1d5db; border-radius: 8px; padding: 16px; box-shadow: 0 1px 3px #0002 }
    i { display: block; height: 60px; border-radius: 4px }
    button { float: right; background: #2563eb; color: white; border: 0; border-radius: 4px; height: 20px }
  </style><header>${sentence(3)}</header><main>${Array.from({ length: Math.ceil(height / 220) * 4 }, card).join('')}</main>`;
}

async function capture(browser, spec, files) {
  const random = seededRandom(seed * 100 + pages.indexOf(spec));
  const page = await browser.newPage({ viewport: spec, deviceScaleFactor: spec.scale ?? 1 });
  await page.setContent(shopPage(random, spec));
  const expected = await page.screenshot();
  await page.evaluate(
    ([shifted, at]) => {
      const prices = [...document.querySelectorAll('b')].filter((b) => b.getBoundingClientRect().bottom < innerHeight);
      if (shifted)
        document
          .querySelector('header')
          .insertAdjacentHTML('afterend', '<div style="height:24px;background:#fde68a">Sale</div>');
      else prices[Math.floor(at * prices.length)].textContent = '99.99';
    },
    [spec.shifted, random()],
  );
  const actual = await page.screenshot();
  await page.close();
  writeFileSync(files.expected, expected);
  writeFileSync(files.actual, actual);
  writeFileSync(files.diff, playwrightCompare(expected, actual).diff);
}

const picked = ({ name }) => process.env.BENCH_PAGES?.split(',').includes(name) ?? true;

function pairsIn(folder) {
  const diffs = join(root, '.cache/screenshots-given');
  mkdirSync(diffs, { recursive: true });
  return readdirSync(folder)
    .filter((file) => file.endsWith('-expected.png'))
    .map((file) => ({ name: file.slice(0, -'-expected.png'.length) }))
    .filter(picked)
    .map(({ name }) => {
      const [expected, actual] = ['expected', 'actual'].map((kind) => join(folder, `${name}-${kind}.png`));
      const [png, diff] = [readFileSync(expected), join(diffs, `${name}-diff.png`)];
      writeFileSync(diff, playwrightCompare(png, readFileSync(actual)).diff);
      return { name, label: `${name} ${png.readUInt32BE(16)}×${png.readUInt32BE(20)}`, expected, actual, diff };
    });
}

/** Gives `{ name, label, expected, actual, diff }` for each page, the last three as paths. */
export async function screenshots() {
  if (process.env.BENCH_PAIRS) return pairsIn(process.env.BENCH_PAIRS);
  const dir = join(root, `.cache/screenshots-${seed}`);
  mkdirSync(dir, { recursive: true });
  let browser;
  const all = [];
  for (const spec of pages.filter(picked)) {
    const files = Object.fromEntries(
      ['expected', 'actual', 'diff'].map((kind) => [kind, join(dir, `${spec.name}-${kind}.png`)]),
    );
    if (!existsSync(files.diff)) {
      browser ??= await chromium.launch(launchOptions());
      await capture(browser, spec, files);
    }
    const { name, width, height, scale = 1 } = spec;
    all.push({ name, label: `${name} ${width * scale}×${height * scale}`, ...files });
  }
  await browser?.close();
  return all;
}
