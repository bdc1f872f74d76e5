// biome-ignore-all lint/correctness/noEmptyPattern: Playwright reads fixture names from the pattern.
// A spec file for identity.test.mjs, which checks what the servers received.
import { execFileSync } from 'node:child_process';
import * as playwright from '@playwright/test';
import { createIdentity, currentIdentity, expect, newTrackedContext, test, track } from 'stepglass/test';

const { app, backend, foreign } = JSON.parse(process.env.URLS);
const get = (page, url, init) => page.evaluate(([url, init]) => fetch(url, init).then(() => {}), [url, init]);

async function popup(page, path) {
  const [opened] = await Promise.all([page.waitForEvent('popup'), page.evaluate((url) => void window.open(url), path)]);
  await opened.waitForURL(`**${path}`);
}

test.describe('shop', () => {
  test('café\n✓', async ({ page }) => {
    await page.goto('/shop');
    await page.click('button');
    await expect(page.locator('h1')).toHaveText('Ordered');
  });
});

test('own traceparent', ({ request }) => request.get('/own-trace', { headers: { traceparent: 'own' } }));

test('helpers', async ({ browser, page, context, request }) => {
  const admin = await newTrackedContext(browser, createIdentity('Admin', { testId: 'admin' }), {
    extraHTTPHeaders: { 'x-own': '1' },
  });
  const adminPage = await admin.newPage();
  await adminPage.goto(`/admin?html=<iframe src="/admin-frame"></iframe><img src="${foreign}/admin-foreign">`);
  await popup(adminPage, '/admin-popup');
  await admin.request.get('/admin-api');
  await admin.close();

  const guest = createIdentity('Guest', { testId: 'guest' });
  await (await track(await context.newPage(), guest)).goto('/guest');
  await (await track(request, guest)).get('/guest-api');
  await page.goto('/own');
});

test('scope', async ({ testIdentity }) => {
  const send = (path) => fetch(app + path, { headers: currentIdentity().toHeaders() });
  const job = createIdentity('Job', {
    testId: 'job',
    traceId: '0AF76519-16CD-43DD-8448-EB211C80319C',
    traceparent: false,
  });
  await Promise.all([job.run(() => new Promise(setImmediate).then(() => send('/scoped'))), send('/unscoped')]);
  expect(currentIdentity()).toBe(testIdentity);
  expect(Object.keys(job.toHeaders())).not.toContain('traceparent');
  expect(job.traceparent()).toMatch(/^00-0af7651916cd43dd8448eb211c80319c-[0-9a-f]{16}-01$/);
  expect(job.traceparent()).not.toBe(job.traceparent());
  expect(() => createIdentity('Job', { traceId: '123' })).toThrow(
    "traceId must be 32 hex digits or a GUID, not all zero, got '123'",
  );
});

test.describe(() => {
  test.use({ baseURL: ({}, use) => use(undefined) });
  let page;
  test.beforeAll(async ({ browser }) => {
    page = await browser.newPage();
    await page.goto(`${foreign}/shared`);
  });
  test.afterAll(() => page.close());
  test('first', () => get(page, '/first'));
  test('second', async ({ playwright }) => {
    await get(page, '/second');
    await (await playwright.request.newContext()).get(`${foreign}/own-client`);
  });
});

test.describe(() => {
  test.use({ kronikol: { callerName: 'Kiosk', traceparent: false, screenshots: true } });
  test('options', ({ request }) => request.get('/options'));
  test('screenshots', async ({ page }) => {
    // A browser's first screenshot is slow, and the fixture does not wait long for one.
    await page.screenshot();
    await page.goto('/red?html=<body bgcolor=red>');
    // Screenshots of a page are taken in turn, so the fixture's is done after this one.
    await page.screenshot();
    await page.goto('/blue?html=<body bgcolor=blue>');
  });
  test('closed page', ({ page }) => page.close());
});

const signedIn = playwright.test.extend({
  signIn: [({ page }, use) => page.goto('/signed-in').then(() => use()), { auto: true }],
});
playwright.mergeTests?.(signedIn, test)('merged', () => {});

const portable = test.extend({
  browser: [
    ({ browser }, use) => {
      browser._connection.toImpl(browser)._connection.createBrowserSession = () =>
        Promise.reject(new Error('CDP session is only available in Chromium'));
      return use(browser);
    },
    { scope: 'worker' },
  ],
});
portable('portable', async ({ page }) => {
  await page.route('**/routed-fallback', (route) => route.fallback());
  await page.goto('/routed');
  await popup(page, '/routed-popup');
  await get(page, '/routed-fallback');
  await get(page, `${foreign}/routed-foreign`);
  await page.request.get('/routed-api');
  await page.route('**/routed-continue', (route) => route.continue());
  await page.route('**/old', (route) => route.continue({ url: `${foreign}/routed-moved` }));
  for (const path of ['/routed-continue', '/old']) await get(page, path);
  await page.context().unrouteAll?.();
  await get(page, '/routed-later');
  await page.goto(`/routed-leaves?to=${foreign}/routed-stop?to=${app}/routed-returns`);
});

test('persistent', async ({ playwright, launchOptions }, info) => {
  const context = await track(await playwright.chromium.launchPersistentContext(info.outputPath(), launchOptions));
  await (await context.newPage()).goto(`${app}/persistent?to=${foreign}/persistent-stop`);
  await context.close();
});

// With its contexts and routes out of our reach, Chromium repeats a route's headers as Firefox and WebKit do.
const repeating = portable.extend({
  browser: [
    ({ browser }, use) => {
      const { toImpl } = browser._connection;
      browser._connection.toImpl = (client) =>
        /^(BrowserContext|Route)$/.test(client._type) ? undefined : toImpl(client);
      return use(browser);
    },
    { scope: 'worker' },
  ],
});
for (const [name, kronikol] of Object.entries({
  default: { calls: true },
  allowed: { allowRedirectLeak: true },
  all: { origins: 'all' },
  // In a worker of its own.
  again: {},
})) {
  const inWorker = name === 'again' ? repeating.extend({ other: [1, { scope: 'worker' }] }) : repeating;
  inWorker.describe(() => {
    inWorker.use({ kronikol, baseURL: ({}, use) => use(undefined) });
    inWorker(`repeating, ${name}`, async ({ page, context }) => {
      await page.goto(`${app}/${name}-leaves?to=${foreign}/${name}-stop`);
      await page.request.get(`${app}/${name}-api?to=${foreign}/${name}-api-stop`);
      if (name !== 'default') return;
      const guest = createIdentity('Guest', { testId: 'guest' });
      await (await track(await context.newPage(), guest, { allowRedirectLeak: true })).goto(`${app}/default-guest`);
      await page.goto(`${app}/default-beside-guest`);
    });
  });
}

playwright.test('no fixture', async ({ page, browser }) => {
  expect(currentIdentity).toThrow('there is none here');
  await page.goto('/before');
  await track(page.context(), createIdentity('Late', { testId: 'late' }));
  await get(page, '/after');
  await (await browser.newPage()).goto(`${app}/untracked?html=<iframe src="/untracked-frame"></iframe>`);
});

for (const outcome of ['passes', 'fails']) {
  test(`blocks and ${outcome}`, async ({ page }) => {
    await page.goto('/page');
    // The page sends its request between two meetings with the blocking program, at a host that is not stamped.
    const meet = `fetch('${backend}/meet')`;
    await page.evaluate(`void (window.held = ${meet}.then(() => Promise.all([fetch('/held'), ${meet}])))`);
    execFileSync(process.execPath, ['-e', `${meet}.then(() => ${meet}).then(() => setTimeout(() => {}, 600))`]);
    // A busy machine could take so long to hand the request over that it would seem to have come after the block.
    const blockEnd = performance.now();
    performance.now = () => blockEnd;
    await page.evaluate('held.then(() => {})');
    delete performance.now;
    expect(outcome).toBe('passes');
  });
}

test.describe(() => {
  test.use({ kronikol: { origins: ['api.example.com'] } });
  test('wrong option', () => {});
});
