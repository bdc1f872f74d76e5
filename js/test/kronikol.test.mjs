import assert from 'node:assert/strict';
import { cpSync, existsSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';
import { outline, readAttempts } from './support/kronikol-contract.mjs';
import { createProject, needsPlaywright, root, start } from './support/project.mjs';
import { startTrackedApp } from './support/tracked-app.mjs';

const reporter = (options = {}) => [['dot'], ['stepglass/kronikol', options]];
const named = (attempts, name) => attempts.filter(({ start }) => start.testName === name);
const COMMAND =
  'kronikol ingest kronikol-results/taps --tests kronikol-results/taps/tests.jsonl --attachments-base kronikol-results';

const SHOP_SPEC = `const { test, expect } = require('stepglass/test');
const password = ['hunter', 2].join('');
test.describe('shop', () => {
  test.beforeEach(async ({ page }) => {
    await test.step('open it', () => page.goto('/shop?token=' + password));
    expect(1).toBe(1);
  });
  test('orders @smoke', async ({ page }, testInfo) => {
    await test.step('Given a password', () => page.getByLabel('Password').fill(password));
    await test.step('When the trial is accepted', async () => {
      await test.step('press it', () => page.getByRole('button', { name: 'Accept trial' }).click());
      await page.waitForTimeout(1);
      await testInfo.attach('receipt #1/é', { body: '{}', contentType: 'application/json' });
    });
    await expect(page.getByRole('heading')).toHaveText('Ordered');
    let polls = 0;
    await expect.poll(() => ++polls, { intervals: [1] }).toBe(3);
    require('node:fs').writeFileSync(testInfo.outputPath('log.txt'), 'kept');
    testInfo.attachments.push({ name: 'log', path: testInfo.outputPath('log.txt'), contentType: 'text/plain' });
    testInfo.attachments.push({ name: 'dashboard', path: 'https://example.com/a', contentType: 'text/html' });
  });
  test('fails', async ({ page }) => {
    await page.getByLabel('Password').fill(password);
    await test.step('Then it is empty', () => expect(page.getByLabel('Password')).toHaveValue('', { timeout: 1000 }));
  });
});`;

const VERDICTS_SPEC = `const { test, expect } = require('@playwright/test');
test('known bug', () => { test.fail(); expect(1).toBe(2); });
test('fixed bug', () => { test.fail(); });
test.skip('skipped', () => {});
test('skips itself', () => test.step('check', async () => test.skip()));
test('slow', () => test.step('hang', () => new Promise(() => test.setTimeout(1))));
test('crashes', () => process.kill(process.pid, 'SIGKILL'));
test('odd steps', async ({}, testInfo) => {
  await test.step('bypass', () => testInfo.attach('kronikol-bypass', { body: 'no card reader' }));
  await test.step.skip?.('later', () => {});
  testInfo.attachments.push({ name: 'gone', path: testInfo.outputPath('gone.txt'), contentType: 'text/plain' });
});`;

const FLAKY_SPEC = `const { test, expect } = require('stepglass/test');
test('flaky', async ({}, testInfo) => {
  if (!testInfo.retry) process.kill(process.pid, 'SIGKILL');
  await testInfo.attach('note', { body: 'hello' });
});`;

test('a real run', async (t) => {
  const { urls, requests } = await startTrackedApp(t);
  const links = {
    Report: 'https://ci.example.com/#?testId={playwrightTestId}',
    Trace: 'https://traces.example.com/{testId}',
  };
  const project = createProject(t, {
    prefix: 'stepglass é # ',
    config: { reporter: reporter({ links }), use: { baseURL: urls.app } },
    files: {
      'shop.spec.js': SHOP_SPEC,
      'verdicts.spec.js': VERDICTS_SPEC,
      'kronikol-results/taps/tests.jsonl': 'stale\n',
      'kronikol-results/taps/backend.ndjson': 'theirs\n',
      'kronikol-results/stepglass-attachments/stale.txt': '',
    },
  });
  const { code, stdout, stderr } = await project.test();
  rmSync(project.path('test-results'), { recursive: true });
  const attempts = readAttempts(project.path('kronikol-results'));
  const [orders] = named(attempts, 'shop › orders @smoke');
  const [fails] = named(attempts, 'shop › fails');
  const saved = ({ attachments }, name) =>
    project.read(`kronikol-results/${attachments.find((one) => one.name === name).path}`);

  await t.test('ends with the command, and one line for the vanished attachment', () => {
    assert.equal(code, 1);
    assert.ok(
      stdout.endsWith(
        `recorded 9 tests. To draw the report, run:\n  ${COMMAND} -o kronikol-results/report --run-window --clean-attachments\n`,
      ),
      stdout,
    );
    assert.doesNotMatch(stdout, /calls: true/, 'a tap is there');
    assert.match(stderr, /^stepglass\/kronikol: an attachment was not saved: ENOENT.*gone\.txt.*\n$/);
  });

  await t.test('draws actions, steps and assertions in order', needsPlaywright('1.57'), () => {
    assert.deepEqual(outline(orders), [
      '-> Open /shop',
      'step 0 [Given] a password: passed',
      '-> Fill "Password" with "•••"',
      'step 0 [When] the trial is accepted: passed',
      'step 1 [] press it: passed',
      '-> Click "Accept trial"',
      'passed: "heading" to have text',
      'passed: Expect to be',
    ]);
  });

  await t.test("gives the backend's calls to the action that caused them", () => {
    const actions = orders.records.filter(({ kind }) => kind);
    assert.deepEqual(
      actions.map(({ method }) => method.split(' ')[0]),
      ['Open', 'Fill', 'Click'],
    );
    assert.equal(orders.records.length, 8);
    const { method, uri, content, timestamp, durationMs, testId } = actions[2];
    const { headers, time } = requests.find(({ path }) => path === '/stock');
    assert.deepEqual(
      [method, uri, testId],
      ['Click "Accept trial"', `${urls.app}/shop`, headers['test-tracking-current-test-id']],
    );
    assert.match(content, /button.*name.*Accept trial/);
    assert.ok(Date.parse(timestamp) <= time && time <= Date.parse(timestamp) + durationMs);
  });

  await t.test('names the scenario', () => {
    const { feature, sourceFile, sourceLine, tags } = orders.start;
    assert.deepEqual([feature, sourceFile, sourceLine, tags], ['shop.spec.js', 'shop.spec.js', 8, ['@smoke']]);
  });

  await t.test('keeps its own copy of each attachment, and links', () => {
    assert.deepEqual(
      orders.attachments.map(({ name }) => name),
      ['receipt #1/é', 'log', 'dashboard', 'Report', 'Trace'],
    );
    assert.deepEqual([saved(orders, 'receipt #1/é'), saved(orders, 'log')], ['{}', 'kept']);
    const [dashboard, report, trace] = orders.attachments.slice(2).map(({ path }) => path);
    assert.deepEqual(
      [dashboard, trace],
      ['https://example.com/a', `https://traces.example.com/${orders.start.testId}`],
    );
    assert.match(report, /testId=[0-9a-f]{20}-[0-9a-f]{20}$/);
  });

  await t.test('puts an attachment on its step', needsPlaywright('1.45'), () => {
    assert.deepEqual(
      orders.attachments.slice(0, 2).map(({ step }) => step),
      [1, undefined],
    );
  });

  await t.test('gives a failure to its assertion, step and end, with no typed text in any file', () => {
    for (const { status, error } of [...fails.records.slice(-2), fails.end]) {
      assert.equal(status, 'failed');
      assert.match(error, /toHaveValue/);
    }
    const files = readdirSync(project.path('kronikol-results'), { recursive: true }).filter((name) =>
      name.includes('.'),
    );
    for (const name of files) assert.doesNotMatch(project.read(`kronikol-results/${name}`), /hunter2/, name);
  });

  await t.test('has a masked copy of the error context', needsPlaywright('1.57'), () => {
    assert.match(saved(fails, 'error-context'), /textbox.*•••/);
    assert.doesNotMatch(saved(fails, 'error-context'), /Test source|require\(/);
  });

  await t.test('gives every test an id and a verdict, fixture or not', () => {
    const others = attempts.filter(({ start }) => start.feature === 'verdicts.spec.js');
    assert.deepEqual(Object.fromEntries(others.map(({ start, end }) => [start.testName, end.status])), {
      'known bug': 'passed',
      'fixed bug': 'failed',
      skipped: 'skipped',
      'skips itself': 'skipped',
      slow: 'failed',
      crashes: 'failed',
      'odd steps': 'passed',
    });
    assert.equal(new Set(attempts.map(({ start }) => start.testId)).size, 9);
    assert.deepEqual(outline(named(attempts, 'skips itself')[0]), ['step 0 [] check: skipped']);
  });

  await t.test('tells bypassed and skipped steps', needsPlaywright('1.52'), () => {
    assert.deepEqual(outline(named(attempts, 'odd steps')[0]), [
      'step 0 [] bypass: bypassed',
      'step 0 [] later: skipped',
    ]);
  });

  await t.test('replaces only its own files, and none under --list', async () => {
    assert.equal(project.read('kronikol-results/taps/backend.ndjson'), 'theirs\n');
    assert.ok(!existsSync(project.path('kronikol-results/stepglass-attachments/stale.txt')));
    const before = project.read('kronikol-results/taps/tests.jsonl');
    assert.doesNotMatch((await project.test(['--list'])).stdout, /kronikol ingest/);
    assert.equal(project.read('kronikol-results/taps/tests.jsonl'), before);
  });

  await t.test('follows its options', needsPlaywright('1.57'), async () => {
    const options = {
      outputDir: "it's here",
      labels: 'raw',
      revealInput: true,
      callerName: 'Ann',
      serviceName: 'shop',
    };
    project.configure({ reporter: [['json'], ['stepglass/kronikol', options]], use: { baseURL: urls.app } });
    const { stdout, stderr } = await project.test(['--grep=orders']);
    const { method, callerName, serviceName } = readAttempts(project.path("it's here"))[0].records[2];
    assert.deepEqual([method, callerName, serviceName], [`Fill "hunter2" getByLabel('Password')`, 'Ann', 'shop']);
    assert.equal(JSON.parse(stdout).stats.expected, 1);
    assert.ok(stderr.includes(`--attachments-base 'it'\\''s here' `), stderr);
  });
});

test('retries share an id, even after a crash; projects and repeats do not', async (t) => {
  const config = { retries: 1, projects: [{ name: 'one', repeatEach: 2 }, { name: 'two' }] };
  const project = createProject(t, { config: { ...config, reporter: reporter() }, files: { 'a.spec.js': FLAKY_SPEC } });
  function check() {
    const attempts = readAttempts(project.path('kronikol-results'));
    for (const name of ['flaky [one]', 'flaky [one] (repeat 1)', 'flaky [two]']) {
      const [first, second] = named(attempts, name).map(({ end }) => end);
      assert.deepEqual([first.attempt, first.status, second.attempt, second.status], [1, 'failed', 2, 'passed']);
      assert.equal(first.testId, second.testId);
    }
    assert.deepEqual([attempts.length, new Set(attempts.map(({ end }) => end.testId)).size], [6, 3]);
  }
  const { code, stdout } = await project.test();
  assert.equal(code, 0);
  assert.match(stdout, /no HTTP calls.*use: \{ kronikol: \{ calls: true \} \}/);
  check();

  await t.test('and so do merged shards', needsPlaywright('1.45'), async () => {
    for (const shard of [1, 2]) {
      await project.test([`--shard=${shard}/2`, '--reporter=blob'], {
        env: { PLAYWRIGHT_BLOB_OUTPUT_FILE: `blobs/${shard}.zip` },
      });
    }
    project.write({ 'kronikol-results/taps/tests.jsonl': 'stale\n' });
    const { stdout } = await project.playwright(['merge-reports', '--reporter=stepglass/kronikol', 'blobs']);
    assert.ok(stdout.includes(COMMAND), stdout);
    check();
  });
});

test('playwright-bdd: Cucumber Messages and the records join on the id', needsPlaywright('1.45'), async (t) => {
  const { urls, requests } = await startTrackedApp(t);
  const project = createProject(t, {
    config: { retries: 1, use: { baseURL: urls.app } },
    files: {
      'shop.feature': `@shop
Feature: Shop
  Background:
    Given the shop is open
  Scenario Outline: Order <size>
    When I order
    Then it works on attempt <attempt>
    Examples:
      | size  | attempt |
      | small | 1       |
      | large | 2       |
`,
      'steps.js': `const { mergeTests } = require('@playwright/test');
        const { createBdd, test: bdd } = require('playwright-bdd');
        const { test: tracked, expect } = require('stepglass/test');
        const test = (exports.test = mergeTests(bdd, tracked));
        const { Given, When, Then } = createBdd(test);
        Given('the shop is open', ({ page }) => page.goto('/shop'));
        When('I order', ({ page }) => Promise.all([page.waitForResponse('**/order'), page.getByRole('button', { name: 'Accept trial' }).click()]));
        Then('it works on attempt {int}', ({ $testInfo }, attempt) => expect($testInfo.retry + 1, 'it works').toBe(attempt));`,
    },
  });
  // A copy finds the project's Playwright, where a link would find the checkout's.
  cpSync(join(root, 'node_modules/playwright-bdd'), project.path('node_modules/playwright-bdd'), { recursive: true });
  const env = {
    NODE_PATH: [
      join(realpathSync(project.path('node_modules/@playwright/test')), '../..'),
      join(root, 'node_modules'),
    ].join(delimiter),
  };
  project.write({
    'playwright.config.js': `${project.read('playwright.config.js')}
      const { defineBddConfig, cucumberReporter } = require('playwright-bdd');
      module.exports.testDir = defineBddConfig({ features: '*.feature', steps: 'steps.js' });
      module.exports.reporter = [cucumberReporter('message', { outputFile: 'out/messages.ndjson' }), ['stepglass/kronikol']];`,
  });
  const generated = await start(process.execPath, ['node_modules/playwright-bdd/dist/cli/index.js'], {
    cwd: project.dir,
    env,
  });
  assert.equal(generated.code, 0, generated.stderr);
  const { code, stdout } = await project.test([], { env });
  assert.equal(code, 0, stdout);
  assert.ok(stdout.includes(`${COMMAND} --cucumber-messages out/messages.ndjson -o`), stdout);

  const attempts = readAttempts(project.path('kronikol-results'));
  const ids = attempts.map(({ start }) => start.testId);
  const attached = project
    .read('out/messages.ndjson')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).attachment)
    .filter((attachment) => attachment?.fileName === 'kronikol-test-id')
    .map(({ body, contentEncoding }) => (contentEncoding === 'BASE64' ? atob(body) : body));
  assert.deepEqual(attached, ids);
  assert.deepEqual(
    ids.map((id) => ids.indexOf(id)),
    [0, 1, 1],
  );
  assert.deepEqual(
    requests
      .filter(({ server }) => server === 'backend')
      .map(({ headers }) => headers['test-tracking-current-test-id']),
    ids,
  );
  // The messages have their own, which Kronikol would list beside a masked one.
  assert.ok(!attempts[1].attachments.some(({ name }) => name.includes('error-context')));
  const { feature, testName, tags } = attempts[1].start;
  assert.deepEqual([feature, testName, tags], ['Shop', 'Order <size> › Order large', ['@shop']]);
  assert.deepEqual(outline(attempts[1]), [
    'background 0 [Given] the shop is open: passed',
    '-> Open /shop',
    'step 0 [When] I order: passed',
    '-> Click "Accept trial"',
    'step 0 [Then] it works on attempt 2: failed',
    'failed: it works',
  ]);
});
