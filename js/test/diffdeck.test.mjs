// The reporter with a real browser and real video.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { stripVTControlCharacters } from 'node:util';
import { ffmpegPath } from '../scripts/browser.mjs';
import { closedOrigin } from './support/closed-origin.mjs';
import { confirm, filesUnder, flipError, flipSpec, sidecarsUnder, startServer, TOKEN } from './support/diffdeck.mjs';
import { createProject, needsPlaywright, root } from './support/project.mjs';
import { PATIENCE_MS } from './support/timing.mjs';

const PEER = '@diffdeckai/playwright-reporter';
// Specs wait for `video().path()`: some versions keep no video without a frame, and give the path after the first.
const small = { video: 'on', viewport: { width: 320, height: 240 } };

test('a run beside the DiffDeck reporter', async (t) => {
  const theirs = await startServer(t);
  // The other reporter does not wait for its last video, so it is our slow server that keeps the run going.
  const ours = await startServer(t, (_upload, response) =>
    theirs.received(3).then(() => setTimeout(confirm, 1500, response)),
  );
  const spec = readFileSync(join(root, 'testdata/steps/capture.spec.js'), 'utf8')
    .replaceAll('127.0.0.1:9', new URL(await closedOrigin(t)).host)
    .replace('actionTimeout: 5000', 'actionTimeout: 0')
    // This fails with its text in the call log too, and needs no time-out for that.
    .replace("getByLabel('Locked').fill('hunter2', { timeout: 1000 })", "getByRole('heading').fill('hunter2')");
  const project = createProject(t, {
    prefix: 'step glass é#',
    packages: [PEER],
    config: {
      testDir: 'e2e',
      use: small,
      reporter: [
        [PEER, { host: theirs.host }],
        [PEER, { mode: 'write' }],
        ['stepglass/diffdeck', { host: `${ours.host}//`, uploadTimeout: 3 * PATIENCE_MS }],
      ],
    },
    files: { 'e2e/shop/a.spec.js': spec },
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
    assert.equal(theirs.uploads.length, 3);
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
  // How near a step lies to its picture depends on the machine, so the benchmark measures that.
  const afterZero = sidecarsUnder(project.path('test-results')).map((sidecar) => {
    const { steps } = sidecar.metadata;
    const titles = ['delay', 'flip'].filter((title) => steps.find((step) => step.title === title).endMs > 0);
    return `${sidecar.test}, ${Number.isNaN(flipError(sidecar)) ? 'white' : 'black'}: ${titles.join(' ')}`;
  });
  assert.deepEqual(afterZero.sort(), ['popup, black: flip', 'popup, white: delay flip', 'slow fixture, black: flip']);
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
            for (const end = Date.now() + ${PATIENCE_MS}; fs.existsSync(folder) && Date.now() < end; ) {
              Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
            }
          }
        };`,
      'a.spec.js': `const { test } = require('@playwright/test');
        test('prompt', async ({ page }) => { await page.setContent('One'); await page.video().path(); });
        test('late', async ({ page }, testInfo) => {
          require('fs').writeFileSync('late.txt', testInfo.outputPath());
          await page.setContent('Two');
          await page.video().path();
        });
        test('failing', async ({ page }) => { await page.setContent('Three'); await page.video().path(); throw 1; });`,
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
        const fs = require('fs');
        const until = (file) => test.expect.poll(() => fs.existsSync(file), { intervals: [10] }).toBe(true);
        const originals = [];
        for (const [title, name] of [['qty > 0', 'more'], ['qty < 0', 'less']]) test(title, async ({ page }, { config }) => {
          await page.setContent(title);
          originals.push([await page.video().path(), name + config.workers + '.webm']);
          if (config.workers === 1) return;
          // Both have emptied the folder before either saves a video there, and they save in turn.
          fs.writeFileSync(name + '.begun', '');
          await until(name === 'more' ? 'less.begun' : 'more2.webm');
        });
        test.afterAll(() => {
          for (const [original, copy] of originals) fs.copyFileSync(original, copy);
        });`,
    },
  });
  for (const workers of ['1', '2']) {
    const { stdout, stderr } = await project.test(['--workers', workers]);
    assert.match(stdout, /^DiffDeck: 2 sidecars written, 0 saved for later, 0 skipped$/m, stderr);
    const written = sidecarsUnder(project.path('test-results'));
    assert.deepEqual(written.map(({ test }) => test).sort(), ['qty < 0', 'qty > 0']);
    for (const { test, videoPath } of written) {
      assert.ok(
        readFileSync(videoPath).equals(project.read(`${test === 'qty > 0' ? 'more' : 'less'}${workers}.webm`, null)),
      );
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
        await page.video().path();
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
