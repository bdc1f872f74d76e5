// Real Chromium screenshots of third-party pages, before and after a change, with Playwright's own diff of each.
// BENCH_PAIRS names a folder of your own <name>-expected.png and <name>-actual.png to use instead.
// BENCH_PAGES=small,tall picks some by name.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { launchOptions, root } from '../scripts/browser.mjs';
import { playwrightCompare } from '../test/support/comparator.mjs';

const dir = join(root, '.cache/screenshots');
const SITES = ['startbootstrap-sb-admin-2@4.1.4', 'startbootstrap-agency@7.0.12', 'startbootstrap-creative@7.0.7'];

const admin = { path: 'startbootstrap-sb-admin-2/tables.html', edited: 'tbody tr:nth-child(4) td' };
const agency = { path: 'startbootstrap-agency/dist/index.html', edited: '#about h4', fullPage: true };
const pages = [
  { name: 'small', ...admin },
  { name: 'photos', path: 'startbootstrap-creative/dist/index.html', edited: 'h1' },
  { name: 'tall', ...agency },
  { name: 'shifted', ...agency, edited: '#services h2', shifted: true },
  { name: 'huge', ...agency, scale: 2 },
];

async function capture(browser, { path, edited, fullPage, shifted, scale }, files) {
  const page = await browser.newPage({ deviceScaleFactor: scale });
  // Nothing leaves the machine.
  await page.route('**', (route) => {
    const { host, pathname } = new URL(route.request().url());
    const file = join(dir, 'node_modules', pathname);
    return host === 'pages.test' && existsSync(file) ? route.fulfill({ path: file }) : route.abort();
  });
  await page.goto(`http://pages.test/${path}`);
  const shoot = () => page.screenshot({ fullPage, animations: 'disabled' });
  const expected = await shoot();
  await page
    .locator(edited)
    .first()
    .evaluate((element, shifted) => {
      if (shifted) element.insertAdjacentHTML('beforebegin', '<div style="height:24px;background:#fde68a">Sale</div>');
      else element.textContent = element.textContent.replace(/\w(?=\W*$)/, '7');
    }, shifted);
  const actual = await shoot();
  await page.close();
  writeFileSync(files.expected, expected);
  writeFileSync(files.actual, actual);
  writeFileSync(files.diff, playwrightCompare(expected, actual).diff);
}

function labelled(name, files) {
  const png = readFileSync(files.expected);
  return { name, label: `${name} ${png.readUInt32BE(16)}×${png.readUInt32BE(20)}`, ...files };
}

const picked = ({ name }) => process.env.BENCH_PAGES?.split(',').includes(name) ?? true;

function pairsIn(folder) {
  const diffs = join(root, '.cache/screenshots-given');
  mkdirSync(diffs, { recursive: true });
  return readdirSync(folder)
    .filter((file) => file.endsWith('-expected.png'))
    .map((file) => ({ name: file.slice(0, -'-expected.png'.length) }))
    .filter(picked)
    .map(({ name }) => {
      const [expected, actual] = ['expected', 'actual'].map((kind) => join(folder, `${name}-${kind}.png`));
      const diff = join(diffs, `${name}-diff.png`);
      writeFileSync(diff, playwrightCompare(readFileSync(expected), readFileSync(actual)).diff);
      return labelled(name, { expected, actual, diff });
    });
}

/** Gives `{ name, label, expected, actual, diff }` for each page, the last three as paths. */
export async function screenshots() {
  if (process.env.BENCH_PAIRS) return pairsIn(process.env.BENCH_PAIRS);
  const flags = ['--no-save', '--ignore-scripts', '--legacy-peer-deps', '--prefer-offline', '--silent'];
  if (!existsSync(join(dir, 'node_modules'))) execFileSync('npm', ['install', '--prefix', dir, ...flags, ...SITES]);
  let browser;
  const all = [];
  for (const spec of pages.filter(picked)) {
    const files = Object.fromEntries(
      ['expected', 'actual', 'diff'].map((kind) => [kind, join(dir, `${spec.name}-${kind}.png`)]),
    );
    if (!existsSync(files.diff)) {
      browser ??= await chromium.launch(launchOptions());
      await capture(browser, spec, files);
    }
    all.push(labelled(spec.name, files));
  }
  await browser?.close();
  return all;
}
