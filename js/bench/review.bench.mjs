// status, accept, show and its page, on real screenshots.
import assert from 'node:assert/strict';
import { linkSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { launchOptions } from '../scripts/browser.mjs';
import { createProject } from '../test/support/project.mjs';
import { changeOf, recorded, recordName } from '../test/support/review.mjs';
import { figure, median, table, target, untilExit } from './measure.mjs';
import { screenshots } from './screenshots.mjs';

const [small] = await screenshots();
const images = { expected: readFileSync(small.expected), actual: readFileSync(small.actual) };
const steps = Array.from({ length: 40 }, (_, i) => ({
  title: `Click getByRole('button', { name: 'Item ${i}' })`,
  category: 'pw:api',
  startMs: i * 100,
  endMs: i * 100 + 80,
  durationMs: 80,
  depth: i % 3,
  location: `a.spec.js:${i}:5`,
}));

async function elapsed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

const browser = await chromium.launch(launchOptions());

async function measure(count) {
  const project = createProject(untilExit, { files: { 'expected.png': images.expected, 'actual.png': images.actual } });
  const names = Array.from({ length: count }, (_, i) => `page-${i}`);
  for (const [i, name] of names.entries()) {
    const file = `test-results/${recordName(name)}`;
    const record = { recordings: [{ retry: 0, status: 'failed', video: `${name}/video.webm`, startTime: '', steps }] };
    project.write({ [file]: recorded(name, { ...images, snapshot: changeOf(`${i % (count / 10)}`), record })[file] });
    mkdirSync(project.path('test-results', name));
    for (const image of ['expected.png', 'actual.png'])
      linkSync(project.path(image), project.path('test-results', name, image));
  }
  const command = (...args) => elapsed(async () => assert.equal((await project.stepglass(args)).code, 0));
  const samples = { status: [], accept: [], show: [], open: [] };
  for (let round = 0; round < 3; round++) {
    rmSync(project.path('shots'), { recursive: true, force: true });
    mkdirSync(project.path('shots'));
    for (const name of names) linkSync(project.path('expected.png'), project.path(`shots/${name}.png`));
    samples.status.push(await command('status'));
    samples.show.push(await command('show'));
    samples.accept.push(await command('accept', '--all'));
    assert.deepEqual(project.read(`shots/${names.at(-1)}.png`, null), images.actual);
    const page = await browser.newPage();
    samples.open.push(
      await elapsed(async () => {
        await page.goto(`file://${project.path('test-results/stepglass.html')}`);
        await page.evaluate(() => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted))));
      }),
    );
    await page.close();
  }
  rmSync(project.dir, { recursive: true });
  return {
    tests: count,
    status: median(samples.status),
    'accept --all': median(samples.accept),
    show: median(samples.show),
    'opening the page': median(samples.open),
  };
}

const rows = [];
for (const count of [10, 1000, 10_000]) rows.push(await measure(count));
await browser.close();
table(`Review, with a ${small.label} screenshot and a 40-step recording for each test (ms, whole process)`, rows);
const thousand = rows[1]['accept --all'];
target('accept --all on 1,000 snapshots in under 2 s', `${figure(thousand)} ms`, thousand < 2000);
