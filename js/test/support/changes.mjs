// Known changes to a small page, for real Chromium to render. The kinds are model-labelled, from how each change is made.
import { chromium } from 'playwright-core';
import { launchOptions } from '../../scripts/browser.mjs';

const themes = {
  light: '--page: #fff; --ink: #1f2937; --line: #e5e7eb; --card: #f9fafb; --tint: #fafafa',
  dark: '--page: #111827; --ink: #e5e7eb; --line: #263042; --card: #1a2232; --tint: #161d2c',
};

const icons = {
  plus: 'M8 3v10M3 8h10',
  minus: 'M3 8h10',
  cross: 'M4 4l8 8M12 4l-8 8',
  left: 'M10 3L5 8l5 5',
  right: 'M6 3l5 5-5 5',
};

const list = (items) => items.map((item) => `<li>${item}</li>`).join('');

function page(
  theme,
  font,
  { css = '', price = '19.99', note = 'Ships in two days.', icon = 'plus', top = '', items = ['Tea', 'Cups'] },
) {
  return `<style>
    html { ${themes[theme]}; background: var(--page); color: var(--ink); font: ${font} }
    body { margin: 0; width: 320px } main { padding: 12px; line-height: 20px } p { margin: 6px 0 }
    header { padding: 8px 12px; border-bottom: 1px solid var(--line); line-height: 20px }
    .card { background: var(--card); border: 1px solid var(--line); border-radius: 6px; padding: 8px }
    button { font: inherit; background: #2563eb; color: #fff; border: 0; border-radius: 4px; padding: 4px 12px }
    a { color: #2563eb } ul { margin: 0; padding: 0 16px } .note { display: inline-block }
    svg { stroke: var(--ink); stroke-width: 1.5; fill: none; vertical-align: middle }
    ${css}
  </style><header>Kettle shop</header>${top}<main><div class="card"><p>Total <span class="price">${price}</span></p>
    <p><span class="note">${note}</span></p></div><p><button>Pay now</button> <a>Terms</a>
    <svg width="16" height="16"><path d="${icons[icon]}"/></svg>
    <svg class="dot" width="24" height="24"><circle cx="12" cy="12" r="7.2"/></svg></p><ul>${list(items)}</ul></main>`;
}

const banner = '<div style="height: 24px; line-height: 24px; background: #fde68a; color: #000">Sale today</div>';
const nudged = '.dot circle { cx: 12.3px; cy: 12.2px }';
const nudgedCard = (y) => `.card { transform: translateY(${y}px) rotate(0.001deg) }`;
const ruledRows = 'ul { padding: 0 } li { display: block; border-bottom: 1px solid #888 }';
const ruledCells =
  'ul { display: inline-flex; padding: 0 } li { display: block; width: 60px; border-right: 1px solid #888 }';
const smallPrint = '.price { font: 10px monospace }';
const subpixelText = (x) =>
  `main { text-rendering: geometricPrecision; transform: translateX(${x}px) rotate(0.001deg) }`;

/** [true kind, name, after, before, how to shoot] */
export const changes = [
  ['identical', 'nothing', {}],
  ['noise', 'an icon moved by a third of a pixel', { css: nudged }],
  ['noise', 'a turned icon turned a little more', { css: 'path { rotate: 11deg }' }, { css: 'path { rotate: 10deg }' }],
  ['noise', 'text moved by a quarter of a pixel', { css: subpixelText(0.25) }, { css: subpixelText(0) }],
  ['noise', 'a fill rounded the other way', { css: 'button { background: #2564eb }' }],
  ['noise', 'a card moved by a fifth of a pixel', { css: nudgedCard(0.2) }, { css: nudgedCard(0) }],
  ['shift', 'a banner pushes a full page down', { top: banner }, {}, { fullPage: true }],
  ['shift', 'a banner pushes the viewport down', { top: banner }],
  ['shift', 'a banner is removed', {}, { top: banner }, { fullPage: true }],
  ['shift', 'more padding', { css: 'main { padding-top: 20px }' }, {}, { fullPage: true }],
  ['shift', 'a list item is inserted', { items: ['Tea', 'Spoons', 'Cups'] }, {}, { fullPage: true }],
  [
    'size',
    'one pixel wider',
    { css: 'main { border-right: 1px solid var(--page); width: 296px }' },
    {},
    { of: 'main' },
  ],
  ['size', 'more room at the bottom', { css: 'main { padding-bottom: 60px }' }, {}, { fullPage: true }],
  ['color', 'a button turns red', { css: 'button { background: #dc2626 }' }],
  ['color', 'a link turns red', { css: 'a { color: #dc2626 }' }],
  ['color', 'a link is a shade darker', { css: 'a { color: #1d4ed8 }' }],
  [
    'color',
    'a faint border is a shade redder',
    { css: '.card { border-color: color-mix(in srgb, var(--line) 94%, red) }' },
  ],
  ['color', 'a tinted background', { css: 'html { background: var(--tint) }' }],
  ['content', '19.99 becomes 18.99', { price: '18.99' }],
  ['content', '6 becomes 8', { price: '8' }, { price: '6' }],
  ['content', '3 becomes 8', { price: '8' }, { price: '3' }],
  ['content', 'a point becomes a comma', { price: '19,99' }],
  ['content', 'a full stop is dropped', { note: 'Ships in two days' }],
  [
    'content',
    'a full stop is dropped from an element that shrinks',
    { note: 'Ships in two days' },
    {},
    { of: '.note' },
  ],
  ['content', 'a digit is added to an element that grows', { price: '19.991' }, {}, { of: '.price' }],
  ['content', 'a faint border turns invisible', { css: '.card { border-color: transparent }' }],
  ['content', 'a rule turns invisible', { css: 'header { border-color: transparent }' }],
  ['content', 'a rule is removed and the page moves up', { css: 'header { border: 0 }' }, {}, { fullPage: true }],
  ['content', "a rule is removed from an element's edge", { css: 'header { border: 0 }' }, {}, { of: 'header' }],
  [
    'content',
    'a row is added below a rule',
    { css: ruledRows, items: ['Tea', 'Cups', 'Fee'] },
    { css: ruledRows },
    { of: 'ul' },
  ],
  [
    'content',
    'a cell is dropped beside a rule',
    { css: ruledCells, items: ['Tea'] },
    { css: ruledCells },
    { of: 'ul' },
  ],
  [
    'content',
    "a rule at an element's edge gets thicker",
    { css: 'header { border-width: 3px }' },
    {},
    { of: 'header' },
  ],
  ['content', 'small 5 becomes S', { css: smallPrint, price: '1S' }, { css: smallPrint, price: '15' }],
  ['content', 'an accent turns round', { css: smallPrint, price: 'è' }, { css: smallPrint, price: 'é' }],
  ['content', 'a rule gets thicker', { css: 'header { border-width: 2px }' }],
  ['content', 'plus becomes minus', { icon: 'minus' }],
  ['content', 'plus becomes a cross', { icon: 'cross' }],
  ['content', 'an arrow turns round', { icon: 'right' }, { icon: 'left' }],
  ['content', 'bold type', { css: '.price { font-weight: bold }' }],
  ['content', 'slightly bolder type', { css: '.price { -webkit-text-stroke: 0.2px }' }],
  ['content', 'an element moves one pixel', { css: 'button { position: relative; left: 1px }' }],
  ['content', 'corners one pixel squarer', { css: 'button { border-radius: 3px }' }],
  ['content', 'a digit changes in text that turns red', { price: '18.99', css: '.card { color: #dc2626 }' }],
  [
    'content',
    'a banner, and more room at the bottom',
    { top: banner, css: 'main { padding-bottom: 60px }' },
    {},
    { fullPage: true },
  ],
  ['content', 'squarer corners', { css: 'button { border-radius: 2px }' }],
  ['content', 'a digit changes below a banner', { top: banner, price: '18.99' }, {}, { fullPage: true }],
  [
    'content',
    'a digit changes in a taller page',
    { price: '18.99', css: 'main { padding-bottom: 60px }' },
    {},
    { fullPage: true },
  ],
  [
    'content',
    'a digit changes among moved text',
    { price: '18.99', css: subpixelText(0.25) },
    { css: subpixelText(0) },
  ],
  ['content', 'a digit changes on a tinted page', { price: '18.99', css: 'html { background: var(--tint) }' }],
  [
    'content',
    'a list counts on by one',
    { items: ['Item 2', 'Item 3', 'Item 4'] },
    { items: ['Item 1', 'Item 2', 'Item 3'] },
  ],
].map(([kind, name, after, before = {}, shot = {}]) => ({ kind, name, after, before, shot }));

/** Gives each change with `variant`, `scale`, `expected` and `actual`: at scale 1 and 2, light and dark. */
export async function renderChanges({ fonts = ['14px sans-serif'], cases = changes } = {}) {
  const browser = await chromium.launch(launchOptions());
  const rendered = [];
  try {
    for (const scale of [1, 2]) {
      const tab = await browser.newPage({ viewport: { width: 320, height: 240 }, deviceScaleFactor: scale });
      const shots = new Map();
      const shoot = async (html, { of, fullPage }) => {
        const key = `${of} ${fullPage} ${html}`;
        if (!shots.has(key)) {
          await tab.setContent(html);
          await tab.evaluate(() => scrollTo(0, 0));
          shots.set(key, await (of ? tab.locator(of).screenshot() : tab.screenshot({ fullPage })));
        }
        return shots.get(key);
      };
      for (const [theme, font] of Object.keys(themes).flatMap((theme) => fonts.map((font) => [theme, font]))) {
        for (const change of cases) {
          const expected = await shoot(page(theme, font, change.before), change.shot);
          const actual = await shoot(page(theme, font, change.after), change.shot);
          rendered.push({ ...change, variant: `${theme}, ${scale}×, ${font}`, scale, expected, actual });
        }
      }
    }
  } finally {
    await browser.close();
  }
  return rendered;
}

/** Rows for a table of true kind against verdict. */
export function confusion(results) {
  const kinds = ['identical', 'noise', 'shift', 'size', 'color', 'content'];
  const count = (kind, said) => results.filter((result) => result.kind === kind && result.said === said).length;
  return kinds.map((kind) => ({
    'made as ↓, called →': kind,
    ...Object.fromEntries(kinds.map((said) => [said, count(kind, said)])),
  }));
}
