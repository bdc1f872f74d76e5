import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { test } from 'node:test';
import { closedOrigin } from './support/closed-origin.mjs';
import { resultsOf } from './support/identity-results.mjs';
import { callOutline, readAttempts } from './support/kronikol-contract.mjs';
import { createProject, needsPlaywright } from './support/project.mjs';
import { startTrackedApp } from './support/tracked-app.mjs';

const SECRETS = ['typed-Secret-1', 'env-Secret-2', 'named-Secret-3', 'header-Secret-4'];

const batchesOf = ({ attachments }) =>
  attachments
    .filter(({ name }) => name === '_stepglass-calls')
    .map(({ body }) => Buffer.from(body, 'base64').toString());
const linesOf = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** A call's last line stands. */
const callsOf = (result) =>
  [
    ...new Map(
      batchesOf(result)
        .flatMap(linesOf)
        .map((call) => [call.id, call]),
    ).values(),
  ].sort((a, b) => a.id - b.id);

const outline = ({ method, url, status, failure }) =>
  `${method} ${new URL(url).pathname} ${status ?? failure ?? 'unanswered'}`;

test('the fixture records calls', async (t) => {
  const { urls, requests } = await startTrackedApp(t);
  const hasBlobs = !needsPlaywright('1.45').skip;
  const project = createProject(t, {
    config: {
      reporter: [['json', { outputFile: 'report.json' }], ['stepglass/kronikol'], ...(hasBlobs ? [['blob']] : [])],
      use: { baseURL: urls.app, kronikol: { calls: true } },
    },
    files: { 'calls.spec.js': readFileSync(new URL('support/calls-spec.cjs', import.meta.url)) },
  });
  const env = { URLS: JSON.stringify({ ...urls, closed: await closedOrigin(t) }), SHOP_TOKEN: 'env-Secret-2' };
  await project.test([], { env });
  const results = resultsOf(project.read('report.json'));
  const attempts = (title) => results.filter((result) => result.title === title);
  const passed = (title) => {
    const [result] = attempts(title);
    assert.deepEqual([result.status, result.errors, result.stderr], ['passed', [], []]);
    return callsOf(result);
  };

  await t.test('each hop of pages, frames, popups and workers, and no static file', () => {
    const calls = passed('pages');
    assert.deepEqual(calls.map(outline), [
      'GET /leaves 302',
      'GET /page 200',
      'GET /frame 200',
      'DELETE /missing 404',
      'GET /refused net::ERR_CONNECTION_REFUSED',
      'POST /xhr 200',
      'GET /popup 200',
      'GET /from-worker 200',
      'GET /unanswered unanswered',
    ]);
    assert.ok(calls.every(({ request, response, caller }) => !request && !response && !caller));
  });

  await t.test("a call's times hold the server's, so that a backend's hops nest in it", () => {
    for (const { url, startTime, endTime } of [...passed('pages'), ...passed('API requests')]) {
      const { pathname } = new URL(url);
      if (!['/xhr', '/popup', '/arrives'].includes(pathname)) continue;
      const { time } = requests.find(({ path }) => path === pathname);
      assert.ok(Math.floor(startTime) <= time && time <= endTime, `${pathname}: ${startTime} ${time} ${endTime}`);
    }
  });

  await t.test('each hop of API requests, and their failures', () => {
    const outlines = passed('API requests').map(outline);
    assert.match(outlines.pop(), /^GET \/unanswered .*(timeout|timed out)/i);
    assert.deepEqual(outlines, [
      'POST /leaves 302',
      'GET /arrives 200',
      'GET /missing 404',
      'GET /leaves 302',
      'GET /refused ECONNREFUSED',
    ]);
  });

  await t.test('a call that is routed or passed on counts once', () => {
    assert.deepEqual(passed('routes and a service worker').map(outline), [
      'GET /page 200',
      'GET /mocked 201',
      'GET /blocked net::ERR_FAILED',
      'GET /new 200',
      'GET /fetched 200',
      // Under a route, older versions do not announce what a service worker answers.
      ...(needsPlaywright('1.45').skip ? [] : ['GET /forwarded 200', 'GET /unrouted 200']),
    ]);
  });

  await t.test('services are named by host, renamed or left out', () => {
    assert.deepEqual(
      passed('services').map(({ service }) => service),
      ['shop', new URL(urls.foreign).host],
    );
  });

  await t.test('bodies are text only, masked and cut, and cost the server no request', () => {
    const [, json, form, long, ...others] = passed('bodies');
    for (const { request, response } of [json, form]) {
      assert.match(request.body, /item"?[:=]"?tea/);
      assert.equal(response.body, request.body);
    }
    assert.ok(json.request.headers.some(({ name, value }) => name === 'content-type' && value === 'application/json'));
    assert.ok(long.response.body.length < 140_000 && long.response.body.startsWith('long text'));
    assert.deepEqual(others.map(outline), [
      'GET /picture 200',
      'HEAD /head 200',
      'GET /as-blob 200',
      'GET /stream 200',
      'GET /file 200',
    ]);
    for (const { url, response } of others) if (!url.includes('/as-blob')) assert.equal(response.body, undefined, url);
    const paths = requests.map(({ path }) => path).filter((path) => ['/head', '/as-blob', '/file'].includes(path));
    assert.deepEqual(paths, ['/head', '/as-blob', '/file']);
  });

  await t.test('no secret leaves the worker in a call', () => {
    const attached = results.flatMap(batchesOf).join('');
    assert.deepEqual(
      SECRETS.filter((secret) => attached.includes(secret)),
      [],
    );
    assert.doesNotMatch(passed('bodies')[1].request.body, /739152/);
  });

  await t.test('each attempt has its own calls', () => {
    assert.deepEqual(
      attempts('flaky').map((attempt) => callsOf(attempt).map(outline)),
      [['GET /try-0 200'], ['GET /try-1 200']],
    );
  });

  await t.test('a worker that dies keeps its calls', needsPlaywright('1.45'), () => {
    assert.deepEqual(callsOf(attempts('crashes')[0]).map(outline), ['GET /first 200', 'GET /last 200']);
    assert.deepEqual(
      callsOf(attempts('exits')[0]).map(outline),
      Array.from({ length: 30 }, (_, i) => `GET /${i} 200`),
    );
  });

  await t.test('nothing is recorded by default, and a wrong option is named', () => {
    assert.deepEqual(passed('off'), []);
    assert.match(
      attempts('wrong calls')[0].errors[0].message,
      /option calls must be true, false or 'bodies', got 'all'/,
    );
    assert.match(
      attempts('wrong services')[0].errors[0].message,
      /option services must be a map from origins to names or false/,
    );
  });

  const diagrams = () =>
    readAttempts(project.path('kronikol-results')).map((attempt) => [attempt.start.testName, callOutline(attempt)]);
  const drawn = diagrams();
  const drawnFor = (title) => drawn.findLast(([name]) => name === title)[1];

  await t.test('Kronikol gets each call under its action, and a second participant', () => {
    const [opening, order, ...admin] = drawnFor('an admin sees the order');
    assert.match(opening, /^Open .*: GET \/shop 200$/);
    assert.match(order, /^Click .*: POST \/order 200$/);
    assert.deepEqual(admin, ['Admin: GET /orders 200', 'Admin: GET /refunds 200']);
    assert.match(drawnFor('flaky').join(), /^[^,]*GET \/try-1 200$/);
    const capture = project.read('kronikol-results/taps/ui.ndjson');
    assert.match(capture, /…truncated \(200000 chars total\)/);
    assert.deepEqual(
      SECRETS.filter((secret) => capture.includes(secret)),
      [],
    );
  });

  await t.test(
    "a crashed worker's calls reach Kronikol, and a merge has them all",
    needsPlaywright('1.45'),
    async () => {
      assert.equal(drawnFor('crashes').length, 2);
      rmSync(project.path('kronikol-results'), { recursive: true });
      await project.playwright(['merge-reports', '--reporter=stepglass/kronikol', 'blob-report']);
      assert.deepEqual(diagrams(), drawn);
    },
  );
});
