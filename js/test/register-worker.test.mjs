// How stepglass/register loads, what it sends, and how it steps aside. Only one of these needs a browser.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { readSeal, sealed } from '../../dist/worker/register/seal.js';
import { needsPlaywright, playwrightVersion } from './support/project.mjs';
import { createScenarios } from './support/register-runs.mjs';

const supported = needsPlaywright('1.45.0');
const REGISTER = '1';

function square(grey, side = 40) {
  const png = new PNG({ width: side, height: side });
  png.data.fill(Buffer.from([grey, grey, grey, 255]));
  return PNG.sync.write(png);
}

const files = {
  'baselines/a.png': square(200),
  'faded.png': square(180),
  'black.png': square(0),
  'buffers.spec.js': `
    const { readFileSync } = require('node:fs');
    const { test, expect } = require('@playwright/test');
    test('drifts', () => expect(readFileSync('faded.png')).toMatchSnapshot('a.png', { threshold: 0.3 }));
    test('differs', () => expect(readFileSync('black.png')).toMatchSnapshot('a.png'));
    test('empty', () => {});
    test.skip('skipped', () => {});`,
};

test('notes survive a blob report, and other reporters do not show them', supported, async (t) => {
  const project = createScenarios(t, files);
  const env = { REGISTER, PLAYWRIGHT_JSON_OUTPUT_NAME: 'report.json', PLAYWRIGHT_JUNIT_OUTPUT_NAME: 'report.xml' };
  const live = await project.run(env, '--reporter=blob,list,json,junit,./witness.js');
  assert.match(live.stdout, /1 failed/);
  assert.doesNotMatch(live.stdout + live.stderr + project.read('report.xml'), /_stepglass/);
  if (!needsPlaywright('1.51.0').skip) {
    // The JSON reporter lists every attachment, and only drift needs any.
    assert.deepEqual(project.read('report.json').match(/_stepglass[\w-]*/g), [
      '_stepglass-image-1',
      '_stepglass-image-2',
    ]);
  }

  await project.playwright(['merge-reports', 'blob-report', '--reporter=./witness.js']);
  for (const { drifts, differs, empty, skipped } of [live.tests, project.witnessed()]) {
    const [{ baseline, result, threshold, expected, actual }] = drifts.comparisons;
    assert.deepEqual([baseline, result, threshold], [project.path('baselines/a.png'), 'passed', 0.3]);
    assert.deepEqual(
      [expected, actual].map((index) => drifts.attachments[index].bytes),
      [square(200), square(180)],
    );
    assert.deepEqual(differs.attachments[differs.comparisons[0].actual].bytes, square(0));
    assert.deepEqual([empty.observed, empty.comparisons, skipped.attachments], [true, [], []]);
  }
});

test('does not claim to have seen a run that ignores snapshots', supported, async (t) => {
  const { tests } = await createScenarios(t, files).run({ REGISTER }, '--ignore-snapshots');
  assert.deepEqual([tests.differs.status, tests.differs.observed], ['passed', false]);
});

test('loads from an ES module, twice, and beside stepglass/test', supported, async (t) => {
  const project = createScenarios(t, {
    ...files,
    'esm.config.mjs': `
      import 'stepglass/register';
      import config from './playwright.config.js';
      export default { ...config, testMatch: '*.mjs', testIgnore: '*.config.mjs' };`,
    'esm.spec.mjs': `
      import { expect, test } from 'stepglass/test';
      test('text', () => expect('a').toMatchSnapshot('a.txt'));`,
    'baselines/a.txt': 'a',
  });
  const { code, tests } = await project.run({ REGISTER }, '--config=esm.config.mjs');
  assert.deepEqual([code, tests.text.comparisons.map(({ result }) => result)], [0, ['passed']]);
});

test('says once that Playwright is too old, and steps aside', { skip: !supported.skip }, async (t) => {
  const { tests, stderr } = await createScenarios(t, files).run({ REGISTER });
  assert.deepEqual(stderr.match(/1\.45 or later.*/g), [`1.45 or later, and this is ${playwrightVersion}`]);
  assert.deepEqual(
    Object.values(tests).map(({ status }) => status),
    ['passed', 'failed', 'passed', 'skipped'],
  );
});

test('says once that the core cannot run, and leaves the comparing to Playwright', supported, async (t) => {
  const project = createScenarios(t, files);
  project.write({ 'node_modules/stepglass/dist/core.wasm': 'not a module' });
  const { tests } = await project.run({ REGISTER }, '--retries=1');
  assert.deepEqual(
    Object.values(tests).map(({ status }) => status),
    ['passed', 'failed', 'passed', 'skipped'],
  );
  assert.match(tests.drifts.output, /^stepglass\/register: images are compared by Playwright: the core stopped/);
  assert.equal(tests.differs.output, '');
  assert.match(tests.differs.errors[0].message, /1600 pixels/);
});

test('a green screenshot is one quick capture, with no core and no page map', supported, async (t) => {
  const project = createScenarios(t, {
    'green.spec.js': `
      const { test, expect } = require('@playwright/test');
      test('green', async ({ page }) => {
        await page.setContent('<h1>Green</h1>');
        await expect(page).toHaveScreenshot('green.png');
      });`,
  });
  await project.run({ REGISTER }, '--update-snapshots');
  project.write({ 'node_modules/stepglass/dist/core.wasm': 'not a module' });
  const { tests } = await project.run({ REGISTER, DEBUG: 'pw:protocol' });
  assert.equal(tests.green.status, 'passed');
  assert.doesNotMatch(tests.green.output, /stepglass\/register:/);
  const captures = tests.green.output.split('\n').filter((line) => line.includes('"Page.captureScreenshot"'));
  assert.deepEqual(
    captures.map((line) => line.includes('"optimizeForSpeed":true')),
    [true],
  );
});

test('a seal holds only for its capture, in its file', () => {
  const [file, capture] = [square(10), Buffer.from('a capture')];
  const withSeal = sealed(file, capture);
  assert.equal(readSeal(file), undefined);
  assert.deepEqual([capture, Buffer.from('another')].map(readSeal(withSeal)), [true, false]);
  assert.deepEqual(PNG.sync.read(withSeal).data, PNG.sync.read(file).data);
  const checksumOfSeal = withSeal.length - 16;
  for (let at = 0; at < withSeal.length; at++) {
    const edited = Buffer.from(withSeal);
    edited[at] ^= 1;
    assert.equal(readSeal(edited)?.(capture) ?? false, at >= checksumOfSeal && at < checksumOfSeal + 4, `byte ${at}`);
  }
});
