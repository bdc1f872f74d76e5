// All that touches the browser, in one browser: register, causes, the fixture, calls, videos and the review page.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { launchOptions as chromiumOptions } from '../../scripts/browser.mjs';
import { callOutline, readAttempts } from '../support/kronikol-contract.mjs';
import { createProject, installDir } from '../support/project.mjs';
import { register, statusOf } from '../support/review.mjs';
import { PATIENCE_MS } from '../support/timing.mjs';
import { startTrackedApp, TRACKING_HEADERS, trackingOf } from '../support/tracked-app.mjs';

const { browserName = 'chromium', launchOptions = chromiumOptions() } = JSON.parse(
  process.env.STEPGLASS_TEST_BROWSER ?? '{}',
);

/** Playwright's own Firefox and WebKit repeat a route's headers at a redirect, so their pages are stamped only on request. */
const repeatsHeaders = browserName !== 'chromium' && !launchOptions.channel;

const SCREENSHOTS = `const { test, expect } = require('@playwright/test');
  const now = (before, after) => (process.env.CHANGED ? after : before);
  const card = (page, style, text = 'Total 19.99') => page.setContent(
    '<!doctype html><style>.card { font: 24px serif; padding: 8px; background: #cfe2ff; ' + style + ' }</style>' +
    '<p class="card">' + text + '</p><p>Thank you</p>');
  test('padding', async ({ page }) => {
    await card(page, now('', 'padding: 20px'));
    await expect(page).toHaveScreenshot('padding.png', { fullPage: true });
  });
  test('price', async ({ page }) => {
    await card(page, '', now('Total 19.99', 'Total 24.50'));
    await expect(page.locator('.card')).toHaveScreenshot('price.png');
  });
  test('tint', async ({ page }) => {
    await card(page, now('', 'background: #e2d9f3'));
    await expect(page).toHaveScreenshot('tint.png');
  });
  test('same', async ({ page }) => {
    await card(page, '');
    await expect(page).toHaveScreenshot('same.png');
  });`;

const shopping = ({ foreign }) => `const { test, expect } = require('stepglass/test');
  test.describe(() => {
    test.use({ kronikol: { allowRedirectLeak: true } });
    test('allows the leak', ({ page }) => page.goto('/allowed'));
  });
  test.use({ video: 'on' });
  test('orders', async ({ page }) => {
    await page.goto('/shop');
    await page.getByLabel('Password').fill('hunter2-secret');
    await page.getByRole('button').click();
    await expect(page.getByRole('heading')).toHaveText('Ordered');
    await page.route('**/routed', (route) => route.continue());
    await page.evaluate(() => fetch('/routed').then(() => fetch('${foreign}/pixel')).then(() => {}));
    await page.request.get('/api');
    await page.goto('/away?to=${foreign}/landing');
  });`;

test(`in ${browserName}`, async (t) => {
  const { urls, requests } = await startTrackedApp(t);
  const project = createProject(t, {
    config: {
      reporter: [['stepglass'], ['stepglass/kronikol']],
      use: {
        browserName,
        launchOptions,
        channel: launchOptions.channel,
        baseURL: urls.app,
        viewport: { width: 500, height: 200 },
        kronikol: { calls: 'bodies' },
      },
    },
    files: { 'screenshots.spec.js': SCREENSHOTS, 'shopping.spec.js': shopping(urls) },
  });
  register(project);
  const first = await project.test(['screenshots', '--update-snapshots']);
  assert.equal(first.code, 0, first.stdout + first.stderr);
  const run = await project.test([], { env: { CHANGED: '1' } });
  const output = first.stdout + first.stderr + run.stdout + run.stderr;
  const { snapshots, causes } = await statusOf(project);

  await t.test('register leaves the results as they are, and sees drift', () => {
    assert.match(run.stdout, /2 failed[\s\S]*4 passed/);
    assert.doesNotMatch(output, /stepglass\/register:/);
    assert.deepEqual(
      snapshots.map(({ name, state }) => `${name} ${state}`),
      ['padding.png differs', 'price.png differs', 'tint.png drifted'],
    );
  });
  await t.test('each change has its one cause, from the page maps', () => {
    const described = ({ causes: ids }) =>
      causes.filter(({ id }) => ids.includes(id)).map(({ kind, property, from, to }) => [kind, property, from, to]);
    assert.deepEqual(snapshots.map(described), [
      [['style', 'padding', '8px', '20px']],
      [['text', undefined, 'Total 19.99', 'Total 24.50']],
      [['style', 'background-color', '#cfe2ff', '#e2d9f3']],
    ]);
  });

  const stampsOn = (path) => Object.keys(trackingOf(requests.find((request) => request.path === path).headers)).sort();
  await t.test("the fixture stamps the app's requests, and no one else's", () => {
    const all = TRACKING_HEADERS.toSorted();
    for (const path of ['/api', '/allowed']) assert.deepEqual(stampsOn(path), all, path);
    for (const path of ['/shop', '/order', '/routed', '/away']) {
      assert.deepEqual(stampsOn(path), repeatsHeaders ? [] : all, path);
    }
    for (const path of ['/pixel', '/landing']) assert.deepEqual(stampsOn(path), [], path);
  });
  await t.test('the fixture speaks only where it leaves pages unstamped, and then once', () => {
    assert.deepEqual(
      (output.match(/stepglass\/test:.*/g) ?? []).map((line) => line.includes('allowRedirectLeak')),
      repeatsHeaders ? [true] : [],
    );
  });
  await t.test('calls are recorded, and typed text is masked', () => {
    const calls = callOutline(readAttempts(project.path('kronikol-results')).at(-1));
    assert.deepEqual(
      calls.map((call) => / (\w+ \/\w+)\S* (\S+)$/.exec(call).slice(1).join(' ')),
      [
        'GET /shop 200',
        'POST /order 200',
        'GET /routed 200',
        'GET /pixel 200',
        'GET /api 200',
        'GET /away 302',
        'GET /landing 200',
      ],
    );
    assert.match(calls[0], /^Open/);
    for (const file of ['tests.jsonl', 'ui.ndjson']) {
      assert.doesNotMatch(project.read(`kronikol-results/taps/${file}`), /hunter2/);
    }
  });

  await t.test('the review page', async (t) => {
    const playwright = createRequire(join(installDir, 'package.json'))('playwright-core');
    const browser = await playwright[browserName].launch(launchOptions);
    t.after(() => browser.close());
    const page = await browser.newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    const showsImages = () =>
      page.waitForFunction(() => {
        const images = [...document.querySelectorAll('figure img')];
        return images.length > 0 && images.every(({ naturalWidth }) => naturalWidth > 0);
      });

    await t.test('as a file, it shows images and offers the command', async () => {
      await page.goto((await project.stepglass(['show'])).stdout.trim());
      await page.locator('.row', { hasText: 'price.png' }).click();
      await showsImages();
      await page.getByRole('checkbox', { name: 'Tick price.png', exact: true }).check();
      assert.match(await page.locator('#command').textContent(), /stepglass accept /);
    });
    await t.test('served, it accepts, and plays the video', async (t) => {
      const serving = project.stepglass(['show', '--serve']);
      t.after(() => serving.child.kill() && serving);
      await page.goto(String(await once(serving.child.stdout, 'data')).trim());
      await page.locator('.row', { hasText: 'price.png' }).click();
      await showsImages();
      const { baseline, actual } = snapshots[1];
      await page.getByRole('checkbox', { name: 'Tick price.png', exact: true }).check();
      await page.getByRole('button', { name: 'Accept 1' }).click();
      await page.getByRole('button', { name: /^Undo/ }).waitFor();
      assert.deepEqual(project.read(baseline, null), project.read(actual, null));

      await page.locator('#recordings').click();
      await page.locator('.row', { hasText: 'orders' }).click();
      await page.locator('.step', { hasText: 'Click' }).click();
      await page.waitForFunction(() => {
        const { currentTime, seeking, videoWidth } = document.querySelector('video');
        return videoWidth > 0 && !seeking && currentTime > 0;
      });
    });
    assert.deepEqual(errors, []);
  });
});
