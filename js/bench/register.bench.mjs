// Whole assertions in a real run, on the pages of a third-party admin template: Playwright, playwright-odiff and register.
// BENCH_PAGES (where `memory` counts as one) and BENCH_CASES pick some by name, BENCH_ROUNDS sets how often each is timed,
// BENCH_TYPE=webp changes the format, and BENCH_ODIFF=0 leaves that peer out.
import { execFileSync } from 'node:child_process';
import { cpSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { launchOptions, root } from '../scripts/browser.mjs';
import { createProject } from '../test/support/project.mjs';
import { figure, geometricMean, median, table, target, untilExit } from './measure.mjs';

const prefix = join(root, '.cache/register-bench');
const install = ['install', '--prefix', prefix, '--no-save', '--ignore-scripts', '--legacy-peer-deps', '--silent'];
execFileSync('npm', [...install, '--prefer-offline', 'playwright-odiff@4.5.0', '@tabler/preview@1.2.0']);

const picked = (all, names) => all.filter(({ name }) => !names || names.split(',').includes(name));
const pages = picked(
  [
    { name: 'invoice', fullPage: false },
    { name: 'settings', fullPage: true },
    { name: 'photogrid', fullPage: true },
    { name: 'tables', fullPage: true },
    { name: 'changelog', fullPage: true, clip: { x: 0, y: 0, width: 1280, height: 8000 } },
  ],
  process.env.BENCH_PAGES,
);
const cases = picked(
  [
    { name: 'same', title: 'passes, same pixels', atLeast: 1.5 },
    { name: 'unsealed', title: 'passes, same pixels, on a baseline written without register', atLeast: 1 },
    {
      name: 'noise',
      title: 'passes within tolerance: noise',
      atLeast: 2,
      css: '.navbar { background: #fefefe }',
    },
    {
      name: 'budget',
      title: 'passes within tolerance: a pixel budget',
      atLeast: 2,
      css: '.nav-link-title { color: #f00 }',
      maxDiffPixels: 10000,
    },
    {
      name: 'drift',
      title: 'passes within tolerance: drift, with its page map',
      atLeast: 2,
      css: '.nav-link-title { opacity: 0.85 }',
    },
    {
      name: 'fails',
      title: 'fails, with its page map',
      atLeast: 1.5,
      css: '.nav-link-title { color: #f00 }',
      fails: true,
    },
  ],
  process.env.BENCH_CASES,
);
const type = process.env.BENCH_TYPE ?? 'png';
const contenders = ['playwright', ...(type === 'png' && process.env.BENCH_ODIFF !== '0' ? ['odiff'] : []), 'register'];
const settings = {
  pages,
  cases,
  type,
  rounds: Number(process.env.BENCH_ROUNDS ?? 5),
  site: join(prefix, 'node_modules/@tabler/preview/dist'),
};

const config = `
const { CONTENDER } = process.env;
if (CONTENDER === 'register') require('stepglass/register');
module.exports = {
  workers: 1, reporter: 'null', timeout: 0, expect: { timeout: 60000 }, snapshotPathTemplate: 'baselines/{arg}{ext}',
  use: { launchOptions: ${JSON.stringify(launchOptions())} },
};`;

const spec = `
const { existsSync, writeFileSync } = require('node:fs');
const { test, expect } = require('@playwright/test');
const { CONTENDER, WRITING } = process.env;
if (CONTENDER === 'odiff') require('playwright-odiff/setup');
const { pages, cases, type, rounds, site } = ${JSON.stringify(settings)};
const times = {};
test.afterAll(() => writeFileSync('times.json', JSON.stringify(times)));
for (const { name, ...options } of pages) test(name, async ({ page }) => {
  // Nothing leaves the machine.
  await page.route('**', (route) => {
    const { host, pathname } = new URL(route.request().url());
    return host === 'pages.test' && existsSync(site + pathname) ? route.fulfill({ path: site + pathname }) : route.abort();
  });
  await page.goto('http://pages.test/' + name + '.html');
  const sheet = await page.addStyleTag({ content: ' ' });
  const assert = (owner, tolerance) => expect(page)[CONTENDER === 'odiff' ? 'toHaveScreenshotOdiff' : 'toHaveScreenshot']([owner, name + '.' + type], { ...options, ...tolerance });
  await page.screenshot({ ...options, animations: 'disabled' });
  if (WRITING) return assert(CONTENDER);
  for (const { name: kind, title, atLeast, css = '', fails = false, ...tolerance } of cases) {
    // It goes on trying until the time-out, so its time for a failure is whatever that is.
    if (fails && CONTENDER === 'odiff') continue;
    await sheet.evaluate((style, css) => { style.textContent = css; }, css);
    for (let round = 0; round < rounds; round++) {
      const start = performance.now();
      const failed = await assert(CONTENDER === 'register' && kind !== 'unsealed' ? 'register' : 'playwright', tolerance).then(() => false, () => true);
      (times[kind + ' ' + name] ??= []).push(performance.now() - start);
      expect(failed, kind).toBe(fails);
    }
  }
});`;

const memorySpec = `
const { writeFileSync } = require('node:fs');
require('node:v8').setFlagsFromString('--expose-gc');
const collect = require('node:vm').runInNewContext('gc');
const { test, expect } = require('@playwright/test');
const held = [];
for (let hundred = 1; hundred <= 10; hundred++) test('hundred ' + hundred, async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 200 });
  for (let round = 0; round < 100; round++) {
    // In turn the same pixels and, within a budget, others.
    if (round % 10 === 0) await page.setContent('<h1>Total ' + (round % 20) + '</h1>');
    await expect(page).toHaveScreenshot('memory.png', { maxDiffPixels: 2000 });
    if (process.env.WRITING) return;
  }
  collect();
  const { heapUsed, external } = process.memoryUsage();
  held.push((heapUsed + external) / 1e6);
  writeFileSync('times.json', JSON.stringify(held));
});`;

const project = createProject(untilExit, {
  files: { 'playwright.config.js': config, 'pages.spec.js': spec, 'memory.spec.js': memorySpec, 'times.json': '{}' },
});
// Copied, so that it finds the project's Playwright.
cpSync(join(prefix, 'node_modules/playwright-odiff'), project.path('node_modules/playwright-odiff'), {
  recursive: true,
});
symlinkSync(join(prefix, 'node_modules/odiff-bin'), project.path('node_modules/odiff-bin'));

async function run(env, args = []) {
  const { code, stdout, stderr } = await project.test([...args, '--reporter=dot'], { env });
  if (code !== 0 || stderr.includes('stepglass/register')) throw new Error(`${env.CONTENDER}: ${stdout}${stderr}`);
  return JSON.parse(project.read('times.json'));
}

async function measureAssertions() {
  for (const CONTENDER of ['playwright', 'register'])
    await run({ CONTENDER, WRITING: '1' }, ['pages', '--update-snapshots']);
  const times = {};
  for (const CONTENDER of contenders) times[CONTENDER] = await run({ CONTENDER }, ['pages']);

  for (const { name: kind, title, atLeast } of cases) {
    const rows = pages.map(({ name }) => {
      const ms = Object.fromEntries(
        contenders.map((contender) => [contender, median(times[contender][`${kind} ${name}`] ?? ['time-out'])]),
      );
      return { page: name, ...ms, 'times faster': ms.playwright / ms.register };
    });
    table(`An assertion that ${title} (ms)`, rows);
    const gains = rows.map((row) => row['times faster']);
    const mean = geometricMean(gains);
    target(
      `at least ${atLeast}× Playwright`,
      `${figure(mean)}×, at worst ${figure(Math.min(...gains))}×`,
      mean >= atLeast,
    );
  }

  const sizes = pages.map(({ name }) => {
    const [playwright, register] = ['playwright', 'register'].map(
      (owner) => statSync(project.path('baselines', owner, `${name}.${type}`)).size / 1000,
    );
    const height = type === 'png' ? project.read(`baselines/playwright/${name}.png`, null).readUInt32BE(20) : '';
    return { page: name, height, playwright, register, '% larger': (register / playwright - 1) * 100 };
  });
  table('Baselines (kB)', sizes);
  const growth = Math.max(...sizes.map((row) => row['% larger']));
  target('baselines at most 10% larger', `${figure(growth)}%`, growth <= 10);
}

async function measureMemory() {
  await run({ CONTENDER: 'register', WRITING: '1' }, ['memory', '--grep=hundred 10', '--update-snapshots']);
  const held = await run({ CONTENDER: 'register' }, ['memory']);
  const [early, late] = [held[1], held.at(-1)];
  const measured = `${figure(early)} MB after 200, ${figure(late)} MB after 1,000`;
  target("a worker's memory stays flat over 1,000 assertions", measured, late < early * 1.1);
}

if (pages.length > 0) await measureAssertions();
if (picked([{ name: 'memory' }], process.env.BENCH_PAGES).length > 0) await measureMemory();
