// Whole Playwright runs, beside `list` alone.
import { createProject } from '../test/support/project.mjs';
import { seededRandom } from '../test/support/random.mjs';
import { figure, median, table, target, untilExit } from './measure.mjs';
import { shopPage } from './shop.mjs';

// Prints the runner's memory after each test, the core's thread included.
const memoryProbe = `module.exports = class { rss = []; printsToStdio() { return false; }
  onTestEnd() { this.rss.push(process.memoryUsage.rss() / 2 ** 20); }
  onEnd() { require('node:fs').writeFileSync('rss.json', JSON.stringify(this.rss)); } };`;

async function alternate(project, setups, { rounds, code, env }) {
  const rows = Object.keys(setups).map((reporters) => ({ reporters, times: [] }));
  for (let round = 0; round < rounds; round++) {
    for (const row of round % 2 ? rows.toReversed() : rows) {
      const start = performance.now();
      const run = await project.test([`--reporter=${setups[row.reporters]},./memory.js`], { env });
      if (run.code !== code || run.stderr) throw new Error(run.stdout.slice(-2000) + run.stderr);
      row.times.push((performance.now() - start) / 1000);
      row.rss = JSON.parse(project.read('rss.json'));
    }
  }
  return rows.map(({ reporters, times, rss }) => ({
    reporters,
    seconds: median(times).toFixed(2),
    ...Object.fromEntries(
      [25, 50, 100].map((share) => [`MiB at ${share}%`, rss[Math.ceil((rss.length * share) / 100) - 1]]),
    ),
  }));
}

function report(title, rows, percent) {
  table(title, rows);
  const extra = 100 * (rows[1].seconds / rows[0].seconds - 1);
  target(`within ${percent}% of list`, `${figure(extra)}%`, extra <= percent);
}

const green = createProject(untilExit, {
  files: {
    'memory.js': memoryProbe,
    'green.spec.js': `const { test, expect } = require('@playwright/test');
      for (let i = 0; i < 2000; i++) test('green ' + i, () => test.step('Given a number', async () => expect(i).toBe(i)));`,
  },
});
const all = { list: 'list', 'all three': 'stepglass,stepglass/diffdeck,stepglass/kronikol', stepglass: 'stepglass' };
report(
  '2,000 green tests that do no work',
  await alternate(green, all, {
    rounds: Number(process.env.BENCH_ROUNDS ?? 9),
    code: 0,
    env: { DIFFDECK_MODE: 'write' },
  }),
  3,
);

const count = Number(process.env.BENCH_FAILURES ?? 200);
if (count === 0) process.exit();
const red = createProject(untilExit, {
  config: { workers: 2, fullyParallel: true, snapshotPathTemplate: '{arg}{ext}', expect: { timeout: 60_000 } },
  files: {
    'memory.js': memoryProbe,
    'page.html': shopPage(seededRandom(7), 3000),
    'red.spec.js': `const { test, expect } = require('@playwright/test');
      for (let i = 0; i < ${count}; i++) test('red ' + i, async ({ page }) => {
        await page.setContent(require('node:fs').readFileSync('page.html', 'utf8'));
        if (!process.env.BASELINE) await page.locator('b').nth(i % 40).evaluate((price, i) => { price.textContent = i; }, i);
        await expect(page).toHaveScreenshot('page.png', { fullPage: true });
      });`,
  },
});
await red.test(['--update-snapshots', '--grep', 'red 0$'], { env: { BASELINE: '1' } });
const env = { FORCE_COLOR: '1', STEPGLASS_MODE: 'blocks' };
report(
  `${count} failing full-page screenshots, 1280×3000`,
  await alternate(red, { list: 'list', stepglass: 'stepglass' }, { rounds: 1, code: 1, env }),
  10,
);
