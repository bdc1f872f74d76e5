// A spec file for calls.test.mjs, which checks what each test recorded.
// biome-ignore-all lint/correctness/noEmptyPattern: Playwright reads fixture names from the pattern.
const { createIdentity, expect, newTrackedContext, test } = require('stepglass/test');

const { app, partner, foreign, closed } = JSON.parse(process.env.URLS);

const link = (base, query) => `${base}?${new URLSearchParams(query)}`;
const typed = (type, more) => JSON.stringify({ 'content-type': type, ...more });
const get = (page, url, init) =>
  page.evaluate(([url, init]) => fetch(url, init).then((r) => r.text(), String), [url, init]);

test('pages', async ({ page, context }) => {
  const html = `<img src=/image><script src="/script?js=1"></script><iframe src="${foreign}/frame"></iframe>`;
  await page.goto(link('/leaves', { to: link('/page', { html }) }));
  await get(page, '/missing?status=404', { method: 'DELETE' });
  await get(page, `${closed}/refused`);
  await get(page, 'data:,text');
  await page.evaluate(() => {
    const xhr = new XMLHttpRequest();
    xhr.open('POST', '/xhr', false);
    xhr.send('text');
  });
  const [popup] = await Promise.all([context.waitForEvent('page'), page.evaluate(() => void window.open('/popup'))]);
  await popup.waitForURL('**/popup');
  const worker = link('/worker', { js: `fetch('/from-worker')` });
  await Promise.all([
    context.waitForEvent('response', (response) => response.url() === `${app}/from-worker`),
    page.evaluate((url) => void Object.assign(window, { worker: new Worker(url) }), worker),
  ]);
  await Promise.all([page.waitForRequest('**/unanswered'), page.evaluate(() => void fetch('/unanswered'))]);
});

test('API requests', async ({ request, context }) => {
  await request.post('/leaves?to=/arrives');
  await context.request.get(`${foreign}/missing?status=404`);
  await expect(request.get(link('/leaves', { to: `${closed}/refused` }))).rejects.toThrow();
  await expect(request.get('/unanswered', { timeout: 500 })).rejects.toThrow();
});

test('routes and a service worker', async ({ page }) => {
  await page.route('**/mocked', (route) => route.fulfill({ status: 201 }));
  await page.route('**/blocked', (route) => route.abort());
  await page.route('**/old', (route) => route.continue({ url: `${app}/new` }));
  await page.route('**/fetched', async (route) => route.fulfill({ response: await route.fetch() }));
  await page.goto('/page');
  for (const path of ['/mocked', '/blocked', '/old', '/fetched']) await get(page, path);
  await page.evaluate(
    (url) => {
      navigator.serviceWorker.register(url);
      return new Promise((done) => navigator.serviceWorker.addEventListener('controllerchange', () => done()));
    },
    link('/worker', { js: `onactivate = () => clients.claim(); onfetch = (e) => e.respondWith(fetch(e.request))` }),
  );
  await get(page, '/forwarded');
  await page.unrouteAll?.();
  await get(page, '/unrouted');
});

test('an admin sees the order', async ({ browser, page, testIdentity }) => {
  await page.goto('/shop');
  await page.click('button');
  await expect(page.locator('h1')).toHaveText('Ordered');
  const { testName, testId, traceId } = testIdentity;
  const admin = await newTrackedContext(browser, createIdentity(testName, { testId, traceId, callerName: 'Admin' }));
  await (await admin.newPage()).goto('/orders');
  await admin.request.get('/refunds');
  await admin.close();
});

test.describe(() => {
  test.describe.configure({ retries: 1 });
  test('flaky', async ({ request }, { retry }) => {
    await request.get(`/try-${retry}`);
    expect(retry).toBe(1);
  });
});

test('crashes', async ({ request }) => {
  await request.get('/first');
  await request.get('/last');
  process.kill(process.pid, 'SIGKILL');
});

test('exits', async ({ request }) => {
  for (let i = 0; i < 30; i++) await request.get(`/${i}`);
  process.exit(1);
});

test.describe(() => {
  test.use({ kronikol: { calls: true, services: { [app]: 'shop', [partner]: false } } });
  test('services', async ({ request }) => {
    for (const origin of [app, partner, foreign]) await request.get(`${origin}/named`);
  });
});

test.describe(() => {
  test.use({ kronikol: { calls: 'bodies' } });
  test('bodies', async ({ page, request }) => {
    await page.goto('/shop');
    await page.getByLabel('Password').fill('typed-Secret-1');
    await page.keyboard.press('Tab');
    for (const key of '739152') await page.keyboard.press(key);
    const body = JSON.stringify({
      a: 'typed-Secret-1',
      b: process.env.SHOP_TOKEN,
      password: 'named-Secret-3',
      c: '739152',
      item: 'tea',
    });
    await get(page, '/echo', {
      method: 'POST',
      body,
      headers: { 'content-type': 'application/json', 'x-auth': 'header-Secret-4' },
    });
    await request.post('/echo', { form: { password: 'named-Secret-3', item: 'tea' } });
    await get(page, '/echo', { method: 'PUT', body: 'long text '.repeat(20_000) });
    await get(page, link('/picture', { set: typed('image/png') }));
    await get(page, '/head', { method: 'HEAD' });
    await page.evaluate(
      (url) =>
        fetch(url)
          .then((r) => r.blob())
          .then(() => {}),
      link('/as-blob', { set: typed('text/plain', { 'content-length': 2 }) }),
    );
    await page.evaluate(() =>
      fetch('/stream')
        .then((r) => r.body.getReader().read())
        .then(() => {}),
    );
    const file = link('/file', { set: typed('text/csv', { 'content-disposition': 'attachment' }) });
    await Promise.all([page.waitForEvent('download'), page.evaluate((url) => location.assign(url), file)]);
  });
});

test.describe(() => {
  test.use({ kronikol: {} });
  test('off', ({ request }) => request.get('/page'));
});

for (const [title, kronikol] of Object.entries({
  'wrong calls': { calls: 'all' },
  'wrong services': { services: { 'api.example.com': 'api' } },
})) {
  test.describe(() => {
    test.use({ kronikol });
    test(title, () => {});
  });
}
