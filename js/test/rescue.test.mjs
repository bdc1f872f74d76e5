// Holding attached files, with stand-ins for Playwright's objects.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { test } from 'node:test';
import { keepVideosForRecord } from '../../dist/playwright/record-videos.js';
import { Rescue } from '../../dist/playwright/rescue.js';
import { filesUnder } from './support/diffdeck.mjs';
import { temporaryDir } from './support/project.mjs';

function runWith(t, titles, preserveOutput) {
  const outputDir = temporaryDir(t);
  const parent = { project: () => ({ outputDir }), allTests: () => tests };
  const tests = titles.map((title) => ({ parent, expectedStatus: 'passed', titlePath: () => ['', '', 'a.js', title] }));
  const rescue = new Rescue({ config: { preserveOutput }, merging: false, wants: () => true });
  const end = (index, status = 'passed') => {
    const path = join(outputDir, titles[index].replace(/\W+/g, '-'), 'video.webm');
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, titles[index]);
    const result = { status, startTime: new Date(), steps: [], attachments: [{ name: 'video', path }] };
    rescue.stepEnded(tests[index], result);
    rescue.testEnded(tests[index], result);
    return result;
  };
  const keep = (result, index) => keepVideosForRecord(tests[index], result, rescue, outputDir);
  return { outputDir, rescue, end, keep };
}

test("records get their own test's video, and no copy looks like a recording", (t) => {
  const titles = ['qty > 0', 'qty < 0', 'alone'];
  const { outputDir, rescue, end, keep } = runWith(t, titles, 'always');
  const paths = [end(0), end(1), end(2)].map((result, i) => keep(result, i)[0].path);
  rescue.close();
  assert.deepEqual(
    paths.map((path) => readFileSync(join(outputDir, path), 'utf8')),
    titles,
  );
  assert.equal(paths[2], 'alone/video.webm');
  assert.deepEqual(
    filesUnder(outputDir, '.webm').map((path) => dirname(relative(outputDir, path))),
    ['alone', 'qty-0'],
  );
});

test('a file that preserveOutput deletes can be read until its release, and is not kept', (t) => {
  const { outputDir, rescue, end, keep } = runWith(t, ['passes', 'fails'], 'failures-only');
  const passed = end(0);
  rmSync(join(outputDir, 'passes'), { recursive: true });
  assert.equal(readFileSync(rescue.pathOf(passed.attachments[0]), 'utf8'), 'passes');
  assert.deepEqual(keep(passed, 0), []);
  rescue.release(passed);
  assert.deepEqual(filesUnder(outputDir), []);
  assert.equal(keep(end(1, 'failed'), 1)[0].path, 'fails/video.webm');
});
