// A spec for running with and without stepglass/register. CHANGED=1 edits the pages after their baselines were made.
const { writeFileSync } = require('node:fs');
const { test, expect } = require('@playwright/test');
const { version } = require('@playwright/test/package.json');
const restless = require('./restless.json');

const changed = process.env.CHANGED === '1';
const since = (oldest) => version.localeCompare(oldest, 'en', { numeric: true }) >= 0;
/** An expected failure keeps its worker, which keeps the run short. */
const failsOnceChanged = () => test.fail(changed);
const onlyOnceChanged = () => test.skip(!changed);

const shop = ({ price = '19.99', ink = '#212529', tint = '#cfe2ff', extra = '', height = 0 } = {}) => `<style>
  body { margin: 0; padding: 16px; font: 16px/24px sans-serif; color: ${ink}; min-height: ${height}px }
  .card { border: 1px solid #ccc; border-radius: 8px; padding: 12px; background: ${tint} }
</style><h1>Your cart</h1><div class="card">Total <b id="price">${price}</b></div><p>Free shipping</p>${extra}`;
const repriced = (rest) => shop({ price: changed ? '74.50' : '19.99', ...rest });

function scenario(title, html, assert, before) {
  test(title, async ({ page }) => {
    before?.();
    await page.setContent(html);
    await assert(page);
  });
}
const shoot = (name, options) => (page) => expect(page).toHaveScreenshot(name, options);

scenario('same @modes @remote', shop(), shoot('same.png'));
scenario('differs @modes @remote', repriced(), shoot('differs.png', { threshold: 0.1 }), failsOnceChanged);
scenario('drifts @modes', shop(changed ? { ink: '#495057', tint: '#e2d9f3' } : {}), shoot('drifts.png'));
scenario('noise', shop(changed ? { tint: '#cfe2fe' } : {}), shoot('noise.png'));
scenario('missing @modes', shop(), shoot('missing.png'), () => {
  onlyOnceChanged();
  test.fail();
});
scenario('unnamed', repriced(), (page) => expect(page).toHaveScreenshot(), failsOnceChanged);
scenario(
  'taller',
  shop({ height: changed ? 700 : 600 }),
  shoot(['full', 'page.png'], { fullPage: true }),
  failsOnceChanged,
);
scenario('within a budget', repriced(), shoot('budget.png', { maxDiffPixels: 900, maxDiffPixelRatio: 0.5 }));
scenario(
  'past a ratio',
  repriced(),
  shoot('ratio.png', { maxDiffPixels: 900, maxDiffPixelRatio: 1e-5 }),
  failsOnceChanged,
);
scenario('another comparator', repriced(), shoot('ssim.png', { _comparator: 'ssim-cie94' }), failsOnceChanged);
scenario(
  'transparent',
  repriced({ tint: '#0d6efd55' }),
  shoot('clear.png', { omitBackground: true }),
  failsOnceChanged,
);
scenario('clip', repriced(), shoot('clip.png', { clip: { x: 10, y: 70, width: 150, height: 90 } }), failsOnceChanged);
scenario('masked', repriced(), (page) =>
  shoot('masked.png', { mask: [page.locator('.card')], maskColor: '#0f0' })(page),
);
scenario('styled', repriced(), (page) => {
  const stylePath = test.info().outputPath('hide.css');
  writeFileSync(stylePath, '#price { visibility: hidden }');
  return shoot('styled.png', { stylePath })(page);
});
scenario(
  'animation and caret',
  repriced({
    extra: '<input autofocus><style>h1 { animation: 1s infinite fade } @keyframes fade { to { opacity: 0 } }</style>',
  }),
  async (page) => {
    await expect.soft(page).toHaveScreenshot('animated.png');
    // The page is left as it was found.
    expect(await page.evaluate(() => [document.getAnimations().length, document.styleSheets.length])).toEqual([1, 2]);
  },
  failsOnceChanged,
);
scenario(
  'locator',
  repriced(),
  (page) => expect(page.locator('.card'), 'the card').toHaveScreenshot('card.png'),
  failsOnceChanged,
);
scenario(
  'several at once @concurrent',
  repriced(),
  (page) =>
    Promise.all([
      expect.soft(page.locator('#price')).toHaveScreenshot('price.png'),
      expect.soft(page.locator('h1')).toHaveScreenshot('heading.png'),
    ]),
  failsOnceChanged,
);
scenario(
  'names that share files',
  repriced(),
  async (page) => {
    await expect.soft(page.locator('h1')).toHaveScreenshot('shared.png');
    await expect.soft(page.locator('#price')).toHaveScreenshot('shared-1.png');
    if (changed) await expect.soft(page.locator('p')).toHaveScreenshot('shared.png');
  },
  failsOnceChanged,
);
scenario('not', repriced(), (page) => expect(page, 'moved on').not.toHaveScreenshot('same.png'), onlyOnceChanged);
scenario('toPass', repriced(), (page) =>
  expect(async () => {
    try {
      await shoot('retried.png')(page);
    } finally {
      await page.setContent(shop());
    }
  }).toPass({ intervals: [0] }),
);
scenario('locator handler', shop({ extra: '<dialog open onclick="this.remove()">Cookies</dialog>' }), async (page) => {
  await page.addLocatorHandler(page.locator('dialog'), (dialog) => dialog.click());
  await shoot('same.png')(page);
});
test('paused clock', async ({ page }) => {
  failsOnceChanged();
  await page.clock.install({ time: 0 });
  await page.setContent(repriced());
  await page.clock.pauseAt(600_000);
  await shoot('paused.png')(page);
});
test.describe(() => {
  test.use({ deviceScaleFactor: 2 });
  scenario('device scale', repriced(), shoot('scaled.png', { scale: 'device' }), failsOnceChanged);
});
if (since('1.62')) {
  scenario('WebP same', shop(), shoot('same.webp'));
  scenario('WebP differs', repriced(), shoot('differs.webp'), failsOnceChanged);
  scenario('WebP drifts', shop(changed ? { ink: '#495057' } : {}), shoot('drifts.webp'));
}

const matches = (name, options) => async (page) => expect(await page.screenshot(options)).toMatchSnapshot(name);
scenario('buffer differs @modes', repriced(), matches('buffer.png'), failsOnceChanged);
scenario('buffer drifts', shop(changed ? { ink: '#495057' } : {}), matches('buffer-drifts.png'));
scenario('JPEG differs', repriced(), matches('buffer.jpg', { type: 'jpeg' }), failsOnceChanged);
test('text', () => {
  failsOnceChanged();
  test.info().snapshotPath('by-hand.png');
  expect('hello').toMatchSnapshot('same.txt');
  if (changed) expect('goodbye').not.toMatchSnapshot('same.txt');
  expect(String(changed)).toMatchSnapshot('differs.txt');
});
test('no comparison', () => {});

test.describe(() => {
  test.skip(!changed);
  test.fail();
  scenario('never still @timed @remote', shop({ extra: restless }), async (page) => {
    // However slow the machine, it ends with two captures that differ.
    for (let timeout = 1000; ; timeout *= 2) {
      const error = await shoot('same.png', { timeout })(page).catch((caught) => caught);
      if (error.message.includes('waiting 250ms')) throw error;
    }
  });
  scenario('not, but the same @timed', shop(), (page) =>
    expect(page).not.toHaveScreenshot('same.png', { timeout: 1500 }),
  );
  scenario('no such element @timed', shop(), (page) =>
    expect(page.locator('nav')).toHaveScreenshot('same.png', { timeout: 300 }),
  );
  scenario('closed page', shop(), (page) => page.close().then(() => shoot('same.png')(page)));
  // Old versions really write there.
  if (since('1.62')) scenario('outside the folder', shop(), shoot(['..', '..', 'out.png']));
  scenario('Git LFS pointer', shop(), shoot('pointer.png'));
  scenario('Git LFS pointer, buffer', shop(), matches('pointer.png'));
  scenario('bytes after the end', shop(), shoot('trailing.png'));
  if (since('1.62')) {
    // Older versions spin on this for ever.
    scenario('bad selector', shop(), async (page) => {
      await expect(page.locator('##')).toHaveScreenshot('same.png');
      // Playwright 1.62 lets it pass, and so must register.
      throw new Error('it passed');
    });
    scenario('aborted @timed', shop(), (page) => {
      const stop = new AbortController();
      const assertion = expect(page.locator('nav')).toHaveScreenshot('same.png', { signal: stop.signal });
      setTimeout(() => stop.abort('enough'), 100);
      return assertion;
    });
  }
});
