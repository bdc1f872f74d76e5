// The page's panes: shifts, regions and views.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { createProject, needsPlaywright } from './support/project.mjs';
import { changeOf, recorded } from './support/review.mjs';
import { imagesLoad, open, press, show, ticked } from './support/review-page.mjs';

const WIDTH = 400;
const stir = (hash, seed) => Math.imul(hash ^ (hash >>> 15) ^ seed, 0x9e3779b1);
const grey = (...seeds) => ([...seeds, 0].reduce(stir, 1) >>> 29 === 0 ? 0 : 200);
/** Rows that all differ, so that there is one way to line them up. */
const texture = (x, y) => grey(x >> 2, y);

function draw(height, shade) {
  const png = new PNG({ width: WIDTH, height });
  for (let y = 0; y < height; y++)
    for (let x = 0; x < WIDTH; x++) png.data.writeUInt32BE(shade(x, y) * 0x01010100 + 255, (y * WIDTH + x) * 4);
  return PNG.sync.write(png, { filterType: 0 });
}
const inserted = (at, rows, shade) => (x, y) => (y < at ? shade(x, y) : y < at + rows ? 230 : shade(x, y - rows));
const priced = (x, y) => (x >= 300 && x < 340 && y >= 900 && y < 912 ? 255 : texture(x, y));
const dotted = (x, y) => (x >= 100 && x < 120 && y % 100 >= 40 && y % 100 < 50 ? 255 : texture(x, y));
const besideSidebar = (main) => (x, y) => (x < 96 ? grey(x >> 3, y, 7) : main(x, y));

const PAIRS = {
  banner: [draw(1500, texture), draw(1900, inserted(100, 400, priced))],
  dropped: [draw(1900, inserted(100, 400, texture)), draw(1500, priced)],
  line: [draw(8000, texture), draw(8010, inserted(7772, 10, texture))],
  dots: [draw(1400, texture), draw(1400, dotted)],
};

// Older versions draw no diff for images of two sizes, and do not say where a baseline is.
test('the panes', needsPlaywright('1.45'), async (t) => {
  const images = Object.entries(PAIRS).flatMap(([name, [expected, actual]]) => [
    [`shots/${name}.png`, expected],
    [`${name}.png`, actual],
  ]);
  const project = createProject(t, {
    config: { reporter: 'stepglass', snapshotPathTemplate: 'shots/{arg}{ext}' },
    files: {
      ...Object.fromEntries(images),
      'a.spec.js': `const { test, expect } = require('@playwright/test');
        test('shots', () => {
          for (const name of ${JSON.stringify(Object.keys(PAIRS))})
            expect.soft(require('node:fs').readFileSync(name + '.png')).toMatchSnapshot(name + '.png');
        });`,
    },
  });
  await project.test();
  const [expected, actual] = [texture, inserted(700, 60, texture)].map((main) => draw(1500, besideSidebar(main)));
  const change = { ...changeOf('').change, shifts: [{ y: 700, rows: 60, x: 96, width: WIDTH - 96 }] };
  project.write(recorded('column', { expected, actual, snapshot: { change } }));
  const url = await show(project);
  const page = await open(t, url);
  const panes = page.locator('.pane');
  const choose = async (name) => {
    await page.getByRole('button', { name: `${name}.png` }).click();
    await imagesLoad(page);
  };
  const view = async (key, mark) => {
    await press(page, key);
    await page.locator(mark).waitFor({ state: 'attached' });
  };
  const currentIsInView = (on = page) =>
    on.locator('.pane').evaluateAll((all) =>
      all.every((pane) => {
        const [outer, { x, y }] = [pane, pane.querySelector('.region.current')].map((one) =>
          one.getBoundingClientRect(),
        );
        return outer.left <= x && x < outer.right && outer.top <= y && y < outer.bottom;
      }),
    );
  /** The middle 200 px of a pane, which are clear of its rounded corners. */
  const middleOf = async (pane) => {
    const { x, y, height } = await pane.boundingBox();
    const clip = { x: Math.round(x) + 8, y: Math.round(y + height / 2) - 100, width: 280, height: 200 };
    return PNG.sync.read(await page.screenshot({ clip })).data;
  };
  const scrollTo = (top) =>
    panes.first().evaluate(
      (pane, top) =>
        new Promise((resolve) => {
          pane.addEventListener('scroll', resolve, { once: true });
          pane.scrollTop = top - pane.clientHeight / 2;
        }),
      top,
    );

  await press(page, 'o');
  for (const [name, y] of Object.entries({ banner: 1306, dropped: 1306, column: 1000 })) {
    await t.test(`they and the slider line up below a shift: ${name}`, async () => {
      await choose(name);
      await scrollTo(y);
      const expected = await middleOf(panes.first());
      assert.ok(new Set(expected).size > 2, 'the image is drawn');
      assert.ok(expected.equals(await middleOf(panes.last())));
      await view('2', '.wiped');
      await page.getByRole('slider').fill('100');
      const under = await middleOf(panes);
      await page.getByRole('slider').fill('0');
      assert.ok(under.equals(await middleOf(panes)));
      await view('1', 'figure + figure');
    });
  }
  await press(page, 'o');

  await t.test('a line far down is a region, and the place is kept between views', async () => {
    await choose('line');
    assert.match(await page.locator('option').textContent(), /^1 of 1 · .*10 px inserted/);
    assert.ok(await currentIsInView());
    await scrollTo(5000);
    for (const [key, mark] of Object.entries({ 2: '.wiped', 3: 'img[alt=Diff]' })) {
      await view(key, mark);
      const middle = await panes.evaluate((pane) => pane.scrollTop + pane.clientHeight / 2);
      assert.ok(Math.abs(middle - 5000) < 2, `${middle}`);
    }
    await view('1', 'figure + figure');
  });
  await t.test('the slider wipes from one image to the other', async () => {
    await view('2', '.wiped');
    await page.getByRole('slider').fill('25');
    assert.match(
      await page.locator('.layer + .layer').evaluate((one) => getComputedStyle(one).clipPath),
      /100% - 100px/,
    );
    await view('1', 'figure + figure');
  });
  await t.test('each of 14 regions can be reached', async () => {
    await choose('dots');
    const tops = new Set();
    for (let i = 0; i < 14; i++) {
      await press(page, 'n');
      assert.ok(await currentIsInView());
      tops.add(
        await page
          .locator('.region.current')
          .first()
          .evaluate((one) => one.style.getPropertyValue('--y')),
      );
    }
    assert.equal(tops.size, 14);
    await page.getByRole('combobox').selectOption({ index: 11 });
    assert.ok(await currentIsInView());
  });
  await t.test('a phone gets panes that can be used, and Back leads to the list', async (t) => {
    const phone = await open(t, url, { viewport: { width: 390, height: 664 } });
    await phone.getByRole('button', { name: 'banner.png' }).click();
    await phone.locator('figure + figure').waitFor();
    for (const pane of await phone.locator('.pane').all()) {
      const { width, height } = await pane.boundingBox();
      assert.ok(width > 350 && height > 180, `${width}×${height}`);
    }
    assert.ok(await currentIsInView(phone));
    await phone.locator('#tick-opened').check();
    assert.equal(await phone.evaluate(() => document.documentElement.scrollWidth), 390);
    await phone.goBack();
    await phone.locator('#list').waitFor();
    assert.deepEqual(await ticked(phone), ['banner.png']);
  });
});
