// Playwright tests that run twice, with and without the fixture. A path tells what must happen to its request:
// one that starts with /no, or has the header x-unstamped, carries no identity. Every other carries the test's.
// biome-ignore-all lint/correctness/noEmptyPattern: Playwright reads fixture names from the pattern.
const { app, partner, foreign } = JSON.parse(process.env.URLS);

const link = (base, query) => `${base}?${new URLSearchParams(query)}`;
const get = (frame, url, init) => frame.evaluate(([url, init]) => fetch(url, init).then((r) => r.text()), [url, init]);
const script = (code) => `<script>${code}</script>`;

module.exports = ({ test, expect }) => {
  test.beforeEach(({}, { project, title }) => fetch(link(`${app}/mark`, { title: `${project.name}: ${title}` })));

  test('a page, its resources and the second hop', async ({ page }) => {
    await page.goto(
      link('/page', { html: `<img src="/image"><img src="${foreign}/no-image"><script src="/script?js=1"></script>` }),
    );
    await page.goto('/shop');
    await page.click('button');
    await expect(page.locator('h1')).toHaveText('Ordered');
  });

  test('popups from their first request', async ({ page, context }) => {
    const popup = link('/popup', { html: '<img src="/popup-image">' });
    await page.goto(link('/page', { html: `<a href="/tab" target="_blank" rel="noopener">tab</a>` }));
    for (const open of [() => page.evaluate((url) => void window.open(url), popup), () => page.click('a')]) {
      const [opened] = await Promise.all([context.waitForEvent('page'), open()]);
      await opened.waitForURL(/popup|tab/);
    }
  });

  test('frames', async ({ page }) => {
    const nested = link(`${foreign}/no-nested`, { html: `<img src="${app}/from-nested">` });
    const outside = link(`${foreign}/no-frame`, {
      html: `<img src="${app}/from-foreign"><iframe src="${nested}"></iframe>`,
    });
    const blocking = script(`x = new XMLHttpRequest(); x.open('GET', '/blocking', false); x.send()`);
    const html = `<iframe src="/frame"></iframe><iframe src="${outside}"></iframe><iframe srcdoc="${blocking}"></iframe>`;
    await page.goto(link('/page', { html }));
  });

  test('workers', async ({ page }) => {
    await page.goto('/page');
    const urls = [
      link('/worker', { js: `fetch('/from-worker').then(() => postMessage(1))` }),
      link('/shared-worker', { js: `onconnect = (e) => fetch('/from-shared').then(() => e.ports[0].postMessage(1))` }),
      link('/service-worker', {
        js: `onactivate = () => clients.claim(); onfetch = (e) => e.respondWith(fetch('/from-service'))`,
      }),
    ];
    await page.evaluate(async ([dedicated, shared, service]) => {
      const heard = (target, event) => new Promise((resolve) => Object.assign(target, { [event]: resolve }));
      await heard(new Worker(dedicated), 'onmessage');
      await heard(new SharedWorker(shared).port, 'onmessage');
      await Promise.all([
        heard(navigator.serviceWorker, 'oncontrollerchange'),
        navigator.serviceWorker.register(service),
      ]);
      await fetch('/answered-by-the-worker');
    }, urls);
  });

  test("the test's own routes", async ({ page, context }) => {
    await context.route('**/continued', (route) => route.continue());
    await page.route('**/changed', (route) =>
      route.continue({ headers: { ...route.request().headers(), 'x-own': '1' } }),
    );
    await page.route('**/moved', (route) => route.continue({ url: `${foreign}/no-moved` }));
    await page.route('**/mocked', (route) => route.fulfill({ body: 'mock' }));
    await page.route('**/fetched', async (route) => route.fulfill({ response: await route.fetch() }));
    await page.goto('/continued');
    for (const url of ['/changed', '/moved', '/fetched']) await get(page, url);
    expect(await get(page, '/mocked')).toBe('mock');
    await context.unrouteAll?.();
    await get(page, '/afterwards');
  });

  test('cross-origin fetches', async ({ page }) => {
    await page.goto('/page');
    await get(page, `${foreign}/no-simple`);
    await get(page, `${partner}/simple`);
    await get(page, `${partner}/preflighted`, { headers: { 'x-allowed': '1' } });
  });

  test('redirects in the browser', async ({ page }) => {
    const andBack = link('/leaves', { to: link(`${foreign}/no-stop`, { to: `${app}/returns` }) });
    await page.goto(andBack);
    await get(page, link('/posts', { to: `${foreign}/no-post`, status: 307 }), { method: 'POST', body: 'abc' });
    for (const to of ['/stays', `${partner}/preflighted`]) {
      await get(page, link('/posts', { to, status: 307 }), {
        method: 'POST',
        body: 'abc',
        headers: { 'x-allowed': '1' },
      });
    }
  });

  test('API requests and their redirects', async ({ page, request }) => {
    for (const client of [request, page.request]) {
      await client.post('/order', { data: { a: 1 }, headers: { 'x-own': '1' } });
      await client.get(`${foreign}/no-direct`);
      const response = await client.get(link('/leaves', { to: link(`${foreign}/no-stop`, { to: `${app}/returns` }) }));
      expect(response.url()).toBe(`${app}/returns`);
    }
  });

  test('the HTTP cache', async ({ page }) => {
    const cached = link('/cached', { set: JSON.stringify({ 'cache-control': 'max-age=600' }) });
    await page.goto('/page');
    await get(page, cached);
    await get(page, cached);
  });

  test('cookies, referrers and bodies', async ({ page }) => {
    const cookie = (value) => JSON.stringify({ 'set-cookie': value });
    await page.goto(link('/page', { set: cookie('a=1') }), { referer: `${foreign}/from` });
    await get(
      page,
      link('/logs-out', { set: cookie('a=; Max-Age=0'), to: link('/logs-in', { set: cookie('b=2'), to: '/in' }) }),
    );
    await get(page, '/anonymous', { credentials: 'omit', referrerPolicy: 'no-referrer' });
    await get(page, '/custom', { headers: { 'x-name': 'cv.pdf', 'x-empty': '' } });
    await page.goto(link('/leaves', { to: `${foreign}/no-cookie` }));
    await page.goto('/page');
    await page.evaluate(() => fetch('/upload', { method: 'PUT', body: new Blob([new Uint8Array(3e6)]) }));
  });

  test('accents in a header cost only their own request its identity', async ({ page }) => {
    const send = `(name, value) => fetch('${app}/file', { headers: { [name]: value, ...(/[^ -~]/.test(value) && { 'x-unstamped': 1 }) } }).then((r) => r.text())`;
    const sendAll = `Promise.all(['cv.pdf', 'résumé.pdf', 'r', 'é', 'cv.pdf'].flatMap((value) =>
      ['x-name', 'authorization'].map((name) => (${send})(name, value))))`;
    await page.goto('/page');
    await page.evaluate(sendAll);
    await page.evaluate(`(${send})('x-name', 'later.pdf')`);
    const worker = link('/worker', { js: `${sendAll}.then(() => postMessage(1))` });
    await page.evaluate(
      (url) => new Promise((done) => Object.assign(new Worker(url), { onmessage: done })).then(() => {}),
      worker,
    );
  });

  test('a request that Playwright announces otherwise, or never, goes on', async ({ page }) => {
    await page.route('**/old', (route) => route.continue({ url: `${app}/./new` }));
    await page.route('**/added', (route) =>
      route.continue({ headers: { ...route.request().headers(), 'x-own': '1' } }),
    );
    await page.goto('/page');
    for (let i = 0; i < 6; i++) await get(page, '/old', { headers: { 'x-own': `${i}` } });
    await page.evaluate(() => {
      for (const url of ['/old', '/added']) {
        const xhr = new XMLHttpRequest();
        xhr.open('POST', url, false);
        xhr.send('text');
      }
    });
    await page.unroute('**/old');
    await page.unroute('**/added');
    await get(page, '/icons/favicon.ico', { headers: { 'x-own': '1' } });
  });

  test('large uploads go by unstamped, and the requests around them do not', async ({ page }) => {
    await page.goto('/page');
    const statuses = await page.evaluate(async () => {
      const body = new Blob([new Uint8Array(17 << 20)]);
      const byXhr = (url, body, then) =>
        new Promise((resolve) => {
          const xhr = new XMLHttpRequest();
          xhr.onload = xhr.onabort = ({ type }) => resolve(`${type} ${xhr.status}`);
          xhr.open('POST', url);
          xhr.send(body);
          then?.(xhr);
        });
      const byFetch = (...args) => fetch(...args).then(({ status }) => status);
      const form = new FormData();
      form.append('file', body);
      return [
        await byFetch('/no-blob?status=307&to=/no-moved', { method: 'PUT', body }),
        await byFetch(new Request('/no-request', { method: 'PUT', body }).clone()),
        await byXhr('/no-xhr', body, () => history.pushState(null, '', '/page')),
        await byXhr('/favicon.ico', body, (xhr) => xhr.abort()),
        await byXhr('/favicon.ico', form, () => form.delete('file')),
        ...(await Promise.all([
          byFetch('/no-slow', { method: 'PUT', body }),
          byFetch('/beside?a=*'),
          byXhr('/beside'),
        ])),
      ];
    });
    expect(statuses).toEqual([200, 200, 'load 200', 'abort 0', 'load 200', 200, 200, 'load 200']);
    await get(page, '/afterwards');

    const unanswered = page.waitForRequest('**/unanswered');
    await page.evaluate(() => void fetch('/unanswered', { method: 'PUT', body: new Blob([new Uint8Array(17 << 20)]) }));
    await unanswered;
    await page.goto('/page');
    await page.goto('/page');
    await get(page, '/after-leaving');

    const js = `onmessage = ({ data }) => fetch('/no-worker', { method: 'PUT', body: data }).then(() => postMessage(1))`;
    const [worker] = await Promise.all([
      page.waitForEvent('worker'),
      page.evaluate((url) => void Object.assign(window, { worker: new Worker(url) }), link('/worker', { js })),
    ]);
    await worker.evaluate('0');
    await page.evaluate(async () => {
      window.worker.postMessage(new Blob([new Uint8Array(17 << 20)]));
      await new Promise((onmessage) => Object.assign(window.worker, { onmessage }));
    });
  });

  test("a page's fetch, Request and XHR seem native", async ({ page }) => {
    const said = [];
    page.on('console', (message) => said.push(message.text()));
    await page.goto(link('/page', { html: '<iframe sandbox src="/sandboxed"></iframe>' }));
    const facts = await page.evaluate(async () => {
      class Own extends Request {}
      return [
        [fetch, Request, XMLHttpRequest.prototype.open].map((f) => `${f.name} ${f.length} ${/native code/.test(f)}`),
        [new Request('/').constructor === Request, new Own('/') instanceof Own, new Own('/') instanceof Request],
        Object.keys(window).filter((name) => /stepglass/.test(name)),
        await fetch().catch(({ name }) => name),
      ];
    });
    expect(facts).toEqual([['fetch 1 true', 'Request 1 true', 'open 2 true'], [true, true, true], [], 'TypeError']);
    expect(said).toEqual([]);
  });

  test('a beacon and a download', async ({ page }) => {
    const file = link('/file', { set: JSON.stringify({ 'content-disposition': 'attachment' }) });
    await page.goto(link('/page', { html: `<a href="${file}">file</a>` }));
    await Promise.all([page.waitForResponse('**/beacon'), page.evaluate(() => navigator.sendBeacon('/beacon', 'x'))]);
    const [download] = await Promise.all([page.waitForEvent('download'), page.click('a')]);
    expect(await download.failure()).toBe(null);
  });

  test.describe(() => {
    test.use({ extraHTTPHeaders: { 'x-allowed': 'own' }, httpCredentials: { username: 'a', password: 'b' } });
    test('extra headers and credentials', async ({ page, request }) => {
      await page.goto('/private');
      await page.setExtraHTTPHeaders({ 'x-page': '1' });
      await get(page, '/later');
      await request.get('/private');
    });
  });

  test.describe(() => {
    test.use({ extraHTTPHeaders: { Cookie: 'c=3' } });
    test('a cookie among the extra headers', async ({ page }) => {
      await page.goto('/page');
      await get(page, link('/logs-in', { set: JSON.stringify({ 'set-cookie': 'a=1' }) }));
      await get(page, '/in');
    });
  });

  test.describe(() => {
    test.use({ baseURL: ({}, use) => use(undefined) });
    test('no baseURL', async ({ page, request }) => {
      await page.goto(link(`${app}/opened`, { to: `${foreign}/no-redirected` }));
      await page.goto(link(`${app}/page`, { html: `<iframe src="${foreign}/no-frame"></iframe>` }));
      await request.get(`${app}/api`);
      const [popup] = await Promise.all([
        page.waitForEvent('popup'),
        page.evaluate((url) => void window.open(url), `${foreign}/popup`),
      ]);
      await popup.waitForURL('**/popup');
    });
    test('no baseURL, in the next test', async ({ page }) => {
      await page.goto(link(`${app}/page`, { html: `<img src="${foreign}/no-image">` }));
    });
  });

  test.describe(() => {
    test.use({ kronikol: { origins: 'all' } });
    test('all origins', async ({ page, request }) => {
      await page.goto('/page');
      await get(page, `${foreign}/simple`);
      await request.get(`${foreign}/api`);
    });
  });
};
