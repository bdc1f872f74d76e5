import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { chromium } from '@playwright/test';
import { PNG } from 'pngjs';
import { launchOptions } from '../scripts/browser.mjs';
import { resultsOf } from './support/identity-results.mjs';
import { createProject, needsPlaywright } from './support/project.mjs';
import { startTrackedApp, TRACKING_HEADERS, trackingOf } from './support/tracked-app.mjs';

test('the fixture adds its headers where they belong, and changes nothing else', async (t) => {
  const { urls, requests } = await startTrackedApp(t);
  const project = createProject(t, {
    config: {
      reporter: 'json',
      use: { baseURL: urls.app, kronikol: { origins: [urls.partner] } },
      projects: ['plain', 'tracked'].map((name) => ({ name, testMatch: `${name}.spec.js` })),
    },
    files: {
      'scenarios.js': readFileSync(new URL('support/identity-scenarios.cjs', import.meta.url)),
      'plain.spec.js': `require('./scenarios')(require('@playwright/test'))`,
      'tracked.spec.js': `require('./scenarios')(require('stepglass/test'))`,
    },
  });
  const { stdout } = await project.test([], { env: { URLS: JSON.stringify(urls) } });
  const results = resultsOf(stdout);

  for (const tracked of results.filter(({ project }) => project === 'tracked')) {
    await t.test(tracked.title, () => {
      const plain = results.find(({ project, title }) => project === 'plain' && title === tracked.title);
      assert.deepEqual([plain.errors, tracked.errors, tracked.stderr], [[], [], []]);
      const received = (project) => requests.filter(({ mark }) => mark === `${project}: ${tracked.title}`);
      assert.notEqual(received('plain').length, 0);
      assert.deepEqual(withoutTracking(received('tracked')), withoutTracking(received('plain')));

      const wrong = received('tracked').filter(({ path, method, headers }) => {
        const stamped = !path.startsWith('/no') && !headers['x-unstamped'] && method !== 'OPTIONS';
        const count = Object.keys(trackingOf(headers)).length;
        return stamped ? count !== 5 || headers['test-tracking-current-test-id'] !== tracked.id : count !== 0;
      });
      assert.deepEqual(
        wrong.map(({ path }) => path),
        [],
      );
    });
  }
});

function withoutTracking(requests) {
  return requests
    .map(({ server, method, path, bodyBytes, headers }) => {
      const others = Object.entries(headers).filter(([name]) => !TRACKING_HEADERS.includes(name));
      return [`${method} ${server} ${path} ${bodyBytes}`, ...others.map((header) => header.join(': ')).sort()];
    })
    .sort();
}

test('ids, helpers, screenshots and faults', async (t) => {
  const { urls, requests } = await startTrackedApp(t);
  const project = createProject(t, {
    config: {
      reporter: 'json',
      use: { baseURL: urls.app },
      projects: [
        { name: 'main', testMatch: 'main.spec.mjs' },
        ...['one', 'two'].map((name) => ({ name, testMatch: 'ids.spec.js', retries: 1, repeatEach: 2 })),
      ],
    },
    files: {
      'main.spec.mjs': readFileSync(new URL('support/identity-helpers.mjs', import.meta.url)),
      'ids.spec.js': `
        const { test, expect } = require('stepglass/test');
        test.use({ launchOptions: { executablePath: '/no/browser' }, kronikol: { screenshots: true } });
        test('flaky', ({ testIdentity }, { retry, project }) => expect(retry > 0 || project.name === 'two').toBe(true));`,
    },
  });
  const env = { URLS: JSON.stringify(urls) };
  const results = resultsOf((await project.test([], { env })).stdout);
  const passed = (title) => {
    const result = results.find((result) => result.title === title);
    assert.deepEqual(result.errors, []);
    return result;
  };
  const trackingAt = (path) => trackingOf(requests.find((request) => request.path === path).headers);
  const idAt = (path) => trackingAt(path)['test-tracking-current-test-id'];

  await t.test('an id is the same across retries, and differs by project, repeat and run', async () => {
    const ids = results.filter(({ title }) => title === 'flaky').map(({ id }) => id);
    const distinct = [...new Set(ids)];
    assert.deepEqual(
      distinct.map((id) => ids.filter((other) => other === id).length),
      [2, 2, 1, 1],
    );
    const again = resultsOf((await project.test(['--project=two'])).stdout).map(({ id }) => id);
    assert.equal(new Set([...distinct, ...again]).size, 6);
  });

  await t.test('a test that uses no browser starts none', () => {
    assert.deepEqual(
      results.filter(({ project }) => project === 'two').map(({ status }) => status),
      ['passed', 'passed'],
    );
  });

  await t.test('both hops get the five headers, whatever the name', () => {
    const { id } = passed('café\n✓');
    const { traceparent, ...rest } = trackingAt('/stock');
    assert.deepEqual(trackingAt('/order'), trackingAt('/stock'));
    assert.match(traceparent, new RegExp(`^00-${id}-[0-9a-f]{16}-01$`));
    assert.deepEqual(rest, {
      'test-tracking-current-test-name': `UTF-8''${encodeURIComponent('shop › café\n✓')}`,
      'test-tracking-current-test-id': id,
      'test-tracking-caller-name': 'Browser',
      'test-tracking-trace-id': id.replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-'),
    });
  });

  await t.test("options, and the app's own traceparent", () => {
    passed('options');
    assert.equal(trackingAt('/options')['test-tracking-caller-name'], 'Kiosk');
    assert.equal(trackingAt('/options').traceparent, undefined);
    assert.equal(idAt('/own-trace'), passed('own traceparent').id);
    assert.equal(trackingAt('/own-trace').traceparent, 'own');
    const [{ message }] = results.find(({ title }) => title === 'wrong option').errors;
    assert.match(message, /option origins must be 'all' or an array of origins .*, got \[ 'api.example.com' \]/);
  });

  await t.test('helpers give a context, a page or a client an identity of its own', () => {
    const { id } = passed('helpers');
    const paths = [
      '/admin',
      '/admin-frame',
      '/admin-popup',
      '/admin-api',
      '/admin-foreign',
      '/guest',
      '/guest-api',
      '/own',
    ];
    assert.deepEqual(paths.map(idAt), ['admin', 'admin', 'admin', 'admin', undefined, 'guest', 'guest', id]);
    assert.equal(requests.find(({ path }) => path === '/admin').headers['x-own'], '1');
  });

  await t.test('a page that is already open can be stamped without the fixture', () => {
    passed('no fixture');
    assert.deepEqual(['/before', '/after', '/untracked-frame'].map(idAt), [undefined, 'late', undefined]);
  });

  await t.test("a scope lets the test's own client join", () => {
    assert.deepEqual(['/unscoped', '/scoped'].map(idAt), [passed('scope').id, 'job']);
  });

  await t.test('a page shared between tests follows the running one', needsPlaywright('1.45'), () => {
    assert.deepEqual(
      ['/first', '/second', '/own-client'].map(idAt),
      ['first', 'second', 'second'].map((title) => passed(title).id),
    );
  });

  await t.test('it composes with mergeTests', needsPlaywright('1.39'), () => {
    assert.equal(idAt('/signed-in'), passed('merged').id);
  });

  await t.test('screenshots show the first load and the end', () => {
    const shots = (title) => passed(title).attachments.filter(({ name }) => name.startsWith('screenshot'));
    const colourOf = ({ name, body }) => [name, ...PNG.sync.read(Buffer.from(body, 'base64')).data.subarray(0, 3)];
    assert.deepEqual(shots('screenshots').map(colourOf), [
      ['screenshot-start.png', 255, 0, 0],
      ['screenshot-end.png', 0, 0, 255],
    ]);
    assert.deepEqual(shots('closed page'), []);
  });

  await t.test('a browser with no DevTools protocol is stamped by a route', () => {
    const { id } = passed('portable');
    for (const end of ['', '-popup', '-fallback', '-api', '-continue', '-later', '-leaves']) {
      assert.equal(idAt(`/routed${end}`), id, end);
    }
    for (const end of ['-foreign', '-moved', '-stop']) assert.equal(idAt(`/routed${end}`), undefined, end);
    // Older versions drop a route's headers at the first redirect.
    if (!needsPlaywright('1.52').skip) assert.equal(idAt('/routed-returns'), id);
  });

  await t.test("a persistent context's redirect is stamped hop by hop", () => {
    assert.deepEqual(['/persistent', '/persistent-stop'].map(idAt), [passed('persistent').id, undefined]);
  });

  await t.test('where a redirect would leak the headers, pages get none unless that is allowed', () => {
    const { id, attachments } = passed('repeating, default');
    assert.deepEqual(
      ['/default-leaves', '/default-stop', '/default-api-stop', '/default-beside-guest'].map(trackingAt),
      [{}, {}, {}, {}],
    );
    assert.deepEqual(['/default-api', '/default-guest'].map(idAt), [id, 'guest']);
    const calls = attachments.filter(({ name }) => name === '_stepglass-calls').map(({ body }) => atob(body));
    assert.match(calls.join(), /default-leaves/);
    for (const name of ['allowed', 'all']) assert.equal(idAt(`/${name}-leaves`), passed(`repeating, ${name}`).id);
    if (!needsPlaywright('1.45').skip) assert.equal(idAt('/allowed-stop'), passed('repeating, allowed').id);

    assert.notEqual(passed('repeating, again').workerIndex, passed('repeating, default').workerIndex);
    const said = results
      .flatMap(({ stderr }) => stderr)
      .filter(({ text }) => text?.includes('allowRedirectLeak: true'));
    assert.equal(said.length, 1);
  });

  await t.test('a test that fails after blocking a request is told so, and no other is', () => {
    const said = (title) =>
      results
        .find((result) => result.title === title)
        .stderr.map(({ text }) => text)
        .join('');
    assert.match(said('blocks and fails'), /^stepglass\/test: this test blocked its process for \d+\.\d s[^\n]*\n$/);
    assert.deepEqual([said('blocks and passes'), said('wrong option')], ['', '']);
  });

  await t.test('a broken core costs one line', async () => {
    project.write({ 'node_modules/stepglass/dist/core.wasm': 'cut' });
    const [result] = resultsOf((await project.test(['--grep=café'], { env })).stdout);
    assert.equal(result.status, 'passed');
    assert.match(
      result.stderr.map(({ text }) => text).join(''),
      /^[^\n]*carry no test identity: the core stopped[^\n]*\n$/,
    );
  });
});

test('workers that share one remote browser stamp only their own pages', needsPlaywright('1.66'), async (t) => {
  const { urls, requests } = await startTrackedApp(t);
  const server = await chromium.launchServer({ ...launchOptions(), host: '127.0.0.1' });
  t.after(() => server.close());
  const project = createProject(t, {
    config: {
      reporter: 'json',
      workers: 2,
      fullyParallel: true,
      use: { baseURL: urls.app, connectOptions: { wsEndpoint: server.wsEndpoint() } },
    },
    files: {
      'shared.spec.js': `
        const { existsSync, writeFileSync } = require('node:fs');
        const { test, expect } = require('stepglass/test');
        async function meet(point, own, other) {
          writeFileSync(point + own, '');
          await expect.poll(() => existsSync(point + other), { timeout: 0 }).toBe(true);
        }
        for (const [own, other] of ['ab', 'ba']) test(own, async ({ page, request }) => {
          await meet('ready', own, other);
          await page.goto('/' + own + '?html=<iframe src="/' + own + '"></iframe>');
          await request.get('/' + own);
          await meet('done', own, other);
        });`,
    },
  });
  const results = resultsOf((await project.test()).stdout);
  assert.deepEqual(
    requests.map(({ path, headers }) => `${path} ${headers['test-tracking-current-test-id']}`).sort(),
    results.flatMap(({ title, id }) => Array(3).fill(`/${title} ${id}`)),
  );
});
