// The reporter with a real browser and real video.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { stripVTControlCharacters } from 'node:util';
import { ffmpegPath } from '../scripts/browser.mjs';
import { confirm, filesUnder, flipError, flipSpec, sidecarsUnder, startServer, TOKEN } from './support/diffdeck.mjs';
import { createProject, needsPlaywright, root } from './support/project.mjs';

const PEER = '@diffdeckai/playwright-reporter';
const small = { video: 'on', viewport: { width: 320, height: 240 } };

test('a run beside the DiffDeck reporter', async (t) => {
  const [ours, theirs] = await Promise.all([
    startServer(t, (_upload, response) => setTimeout(confirm, 1500, response)),
    startServer(t),
  ]);
  const project = createProject(t, {
    prefix: 'step glass é#',
    packages: [PEER],
    config: {
      testDir: 'e2e',
      use: small,
      reporter: [
        [PEER, { host: theirs.host }],
        [PEER, { mode: 'write' }],
        ['stepglass/diffdeck', { host: `${ours.host}//` }],
      ],
    },
    files: { 'e2e/shop/a.spec.js': readFileSync(join(root, 'testdata/steps/capture.spec.js')) },
  });
  const env = { DIFFDECK_TOKEN: TOKEN, DIFFDECK_BRANCH: ' ', GITHUB_REF_NAME: 'topic/é', GITHUB_SHA: 'abc123' };
  const { code, stdout, stderr } = await project.test([], { env });
  const byTitle = ({ uploads }) => Object.fromEntries(uploads.map((upload) => [upload.fields.testTitle, upload]));
  const sent = byTitle(ours);

  await t.test('waits for a slow server, counts every video and leaves nothing behind', () => {
    assert.equal(code, 1);
    assert.match(stdout, /^DiffDeck: 3 uploaded, 0 saved for later, 0 skipped$/m);
    assert.ok(!existsSync(project.path('stepglass-unsent')));
    assert.ok(!`${stdout}${stderr}`.includes(TOKEN));
  });

  await t.test('sends the same request, field by field', () => {
    // The other reporter may not have sent its last video when the run ends.
    assert.ok(theirs.uploads.length >= 2);
    for (const expected of theirs.uploads) {
      const actual = sent[expected.fields.testTitle];
      const shape = ({ url, headers, fields, video, bytes }) => ({
        url,
        token: headers['x-ui-review-token'],
        fields: Object.entries({ ...fields, metadata: '' }),
        video: [video.name, video.type, bytes],
      });
      assert.deepEqual(shape(actual), shape(expected));
      assert.deepEqual(Object.keys(actual.metadata), Object.keys(expected.metadata));
      assert.equal(actual.metadata.schemaVersion, expected.metadata.schemaVersion);
      assert.equal(actual.metadata.testDurationMs, expected.metadata.testDurationMs);
    }
    assert.equal(sent.actions.fields.testFile, 'shop/a.spec.js');
    assert.equal(sent.actions.fields.branch, 'topic/é');
  });

  await t.test('lists the same steps, moved to the start of the video', () => {
    for (const { fields, metadata: expected } of theirs.uploads) {
      const actual = sent[fields.testTitle].metadata;
      const shift = Date.parse(actual.recordingStartTime) - Date.parse(expected.recordingStartTime);
      assert.ok(shift > 0);
      const rows = ({ steps }, by) =>
        steps
          .map(({ category, depth, startMs, endMs, error, location }) => {
            const times = [startMs, endMs].map((ms) => Math.max(Math.round(ms) - by, 0));
            return [category, depth, ...times, Boolean(error), location?.split('/').at(-1)].join();
          })
          .sort();
      assert.deepEqual(rows(actual, 0), rows(expected, shift));
    }
  });

  await t.test('gives titles their targets, and errors and locations as plain relative text', () => {
    const { steps } = sent.actions.metadata;
    assert.ok(steps.some(({ title }) => /click/i.test(title) && /Go/.test(title)));
    assert.match(steps.find(({ title }) => title === 'Given a form').location, /^shop\/a\.spec\.js:\d+:\d+$/);
    const { error } = sent.failures.metadata.steps.find(({ title }) => title === 'When it is locked');
    assert.match(error, /fill\("•••"\)/);
    assert.equal(error, stripVTControlCharacters(error));
  });

  await t.test('masks what the other reporter sends as it is', () => {
    assert.match(JSON.stringify(theirs.uploads.map(({ fields }) => fields)), /hunter/);
    assert.doesNotMatch(JSON.stringify(ours.uploads.map(({ fields }) => fields)), /hunter|s3cr/);
  });

  await t.test("stepglass upload sends the other reporter's sidecars, masked", async () => {
    const later = await startServer(t);
    const written = sidecarsUnder(project.path('test-results')).length;
    assert.equal((await project.stepglass(['upload', 'test-results'], { env: later.env })).code, 0);
    assert.equal(later.uploads.length, written);
    assert.deepEqual({ ...byTitle(later).actions.fields, metadata: '' }, { ...sent.actions.fields, metadata: '' });
    assert.doesNotMatch(JSON.stringify(later.uploads.map(({ fields }) => fields)), /hunter|s3cr/);
  });
});

test('each video has its own time zero', { skip: !ffmpegPath() && 'needs ffmpeg' }, async (t) => {
  const project = createProject(t, {
    config: { reporter: [['stepglass/diffdeck', { mode: 'write' }]] },
    files: { 'a.spec.js': flipSpec },
  });
  const { stdout } = await project.test(['--grep', 'popup|slow fixture$']);
  assert.match(stdout, /^DiffDeck: 3 sidecars written, 0 saved for later, 0 skipped$/m);
  const errors = sidecarsUnder(project.path('test-results')).map(flipError).filter(Number.isFinite);
  assert.equal(errors.length, 2);
  // From the test's start each would be over 2 s. The benchmark measures the accuracy; this must hold under load.
  for (const error of errors) assert.ok(Math.abs(error) < 1000, `a step is ${error} ms from its picture`);
});

test('no video is lost to preserveOutput, even behind a reporter that blocks', async (t) => {
  const project = createProject(t, {
    config: {
      preserveOutput: 'failures-only',
      use: small,
      reporter: [['./blocking.js'], ['stepglass/diffdeck', { mode: 'write' }]],
    },
    files: {
      // It holds the runner from the test's last step until the worker has deleted the test's folder.
      'blocking.js': `const fs = require('fs');
        module.exports = class {
          onStepBegin(test, result, step) {
            if (step.title !== 'After Hooks' || test.title !== 'late') return;
            const folder = fs.readFileSync('late.txt', 'utf8');
            for (const end = Date.now() + 30000; fs.existsSync(folder) && Date.now() < end; ) {
              Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
            }
          }
        };`,
      'a.spec.js': `const { test } = require('@playwright/test');
        test('prompt', async ({ page }) => { await page.setContent('One'); await page.waitForTimeout(300); });
        test('late', async ({ page }, testInfo) => {
          require('fs').writeFileSync('late.txt', testInfo.outputPath());
          await page.setContent('Two');
          await page.waitForTimeout(300);
        });
        test('failing', async ({ page }) => { await page.setContent('Three'); await page.waitForTimeout(300); throw 1; });`,
    },
  });
  const { stdout, stderr } = await project.test();
  assert.match(stdout, /^DiffDeck: 1 sidecar written, 2 saved for later, 0 skipped$/m, stderr);
  const saved = sidecarsUnder(project.path('stepglass-unsent'));
  assert.deepEqual(saved.map(({ test }) => test).sort(), ['late', 'prompt']);
  assert.equal(filesUnder(project.path('stepglass-unsent')).length, 4);
  const [first, second] = saved.map(({ videoPath }) => readFileSync(videoPath));
  assert.ok(first.length > 0 && second.length > 0 && !first.equals(second));
  assert.equal(sidecarsUnder(project.path('test-results'))[0].test, 'failing');
});

// Older versions have removed the originals by the time that the spec copies them.
test('tests that share an output folder each keep their own video', needsPlaywright('1.45.0'), async (t) => {
  const project = createProject(t, {
    config: { use: small, fullyParallel: true, reporter: [['stepglass/diffdeck', { mode: 'write' }]] },
    files: {
      'a.spec.js': `const { test } = require('@playwright/test');
        for (const title of ['qty > 0', 'qty < 0']) test(title, async ({ page }) => {
          await page.setContent(title);
          await page.waitForTimeout(300);
          require('fs').writeFileSync(title.includes('>') ? 'more.txt' : 'less.txt', await page.video().path());
        });
        test.afterAll(() => {
          const fs = require('fs');
          for (const name of ['more', 'less']) try { fs.copyFileSync(fs.readFileSync(name + '.txt', 'utf8'), name + '.webm'); } catch {}
        });`,
    },
  });
  for (const workers of ['1', '2']) {
    const { stdout, stderr } = await project.test(['--workers', workers]);
    assert.match(stdout, /^DiffDeck: 2 sidecars written, 0 saved for later, 0 skipped$/m, stderr);
    const written = sidecarsUnder(project.path('test-results'));
    assert.deepEqual(written.map(({ test }) => test).sort(), ['qty < 0', 'qty > 0']);
    for (const { test, videoPath } of written) {
      assert.ok(readFileSync(videoPath).equals(project.read(test === 'qty > 0' ? 'more.webm' : 'less.webm', null)));
    }
    // DiffDeck's GitHub Action sends every one of these.
    assert.equal(filesUnder(project.path('test-results'), '.webm').length, 2);
  }
});

test('merge-reports uploads only when told to', needsPlaywright('1.37.0'), async (t) => {
  const server = await startServer(t);
  const project = createProject(t, {
    config: { reporter: 'blob', use: small },
    files: {
      'a.spec.js': `require('@playwright/test').test('merged', async ({ page }) => {
        await page.setContent('<input>');
        await page.keyboard.type('hunter2');
        await page.waitForTimeout(300);
      });`,
    },
  });
  await project.test();
  const merge = (env) =>
    project.playwright(['merge-reports', '--reporter', 'stepglass/diffdeck', 'blob-report'], {
      env: { ...server.env, ...env },
    });
  assert.match((await merge()).stderr, /nothing is sent under merge-reports/);
  assert.equal(server.uploads.length, 0);

  assert.match((await merge({ DIFFDECK_MODE: 'upload' })).stdout, /1 uploaded/);
  const [{ fields, metadata }] = server.uploads;
  assert.equal(fields.testFile, 'a.spec.js');
  assert.match(metadata.steps.find(({ title }) => title.includes('•••')).location, /^a\.spec\.js:3:/);
});
