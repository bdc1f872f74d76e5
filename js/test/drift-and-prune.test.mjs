// What only stepglass/register can see: screenshots that pass though they changed, and baselines that no test uses.
import assert from 'node:assert/strict';
import { cpSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import { createProject, needsPlaywright } from './support/project.mjs';
import { bar, imageFiles, imageSpec, outcomes, register, statusOf } from './support/review.mjs';

const recent = needsPlaywright('1.62.1');

test('screenshots that pass, but changed', recent, async (t) => {
  const project = createProject(t, {
    config: {
      reporter: [['stepglass', { foldCallLogs: true }]],
      use: { viewport: { width: 300, height: 120 } },
    },
    files: {
      'a.spec.js': imageSpec(`const now = (before, after) => (process.env.CHANGED ? after : before);
        const show = (page, style, text = 'Total 19.99') => page.setContent('<p style="font: 30px serif; ' + style + '">' + text);
        test('tinted', async ({ page }) => {
          await show(page, 'background: ' + now('#cfe2ff', '#e2d9f3'));
          await expect(page).toHaveScreenshot('tinted.png');
        });
        test('budget', async ({ page }) => {
          await show(page, '', now('19.99', '18.99'));
          await expect(page).toHaveScreenshot('budget.png', { maxDiffPixels: 500 });
        });
        test('same', async ({ page }) => {
          await show(page, '');
          await expect(page).toHaveScreenshot('same.png');
        });
        test('fails', async ({ page }) => {
          await show(page, 'color: ' + now('black', 'red'));
          await expect(page).toHaveScreenshot('fails.png');
        });`),
    },
  });
  register(project);
  await project.test(['--update-snapshots']);
  const { stdout } = await project.test([], { env: { CHANGED: '1' } });
  const { snapshots } = await statusOf(project);

  assert.match(stdout, /✓.*› tinted .*\n {7}tinted\.png passed, but changed\n(.*\n)?.*#cfe2ff → #e2d9f3/);
  assert.match(stdout, /changed within the threshold · \d+×\d+ at (.*\n)+? {7}.*tinted-actual-2\.png/);
  assert.match(stdout, /✓.*› budget .*\n +✓/);
  assert.match(
    stdout,
    /1 snapshot passed, but changed, by 1 cause\n.*#e2d9f3.*\n {2}1 snapshot changed within its pixel budget\n/,
  );
  assert.match(stdout, /pixels \(ratio(.*\n)+ {2}3 passed/);
  assert.doesNotMatch(stdout, /Call log/);
  assert.deepEqual(
    snapshots.map(({ name, state }) => `${name} ${state}`),
    ['tinted.png drifted', 'budget.png drifted', 'fails.png differs'],
  );
  assert.match((await project.stepglass(['status'])).stdout, /within a pixel budget:\n {4}budget\.png/);

  const accept = async (...args) => Object.keys(outcomes(await project.stepglass(['accept', ...args])));
  assert.deepEqual(await accept('--all'), ['fails.png']);
  assert.deepEqual(await accept('--cause', snapshots[0].causes[0]), ['tinted.png']);
  assert.deepEqual(await accept('budget.png'), ['budget.png']);
  const again = await project.test([], { env: { CHANGED: '1' } });
  assert.deepEqual([again.code, /snapshot/.test(again.stdout)], [0, false]);
});

test('unused baselines', recent, async (t) => {
  const own = (name, spec = 'a') => `${spec}.spec.js-snapshots/${name}-${process.platform}.png`;
  const kept = [own('used'), own('skipped', 'b'), 'a.spec.js-snapshots/old-aix.png', 'a.spec.js-snapshots/old.txt'];
  const project = createProject(t, {
    config: { reporter: [['stepglass']], fullyParallel: true },
    files: {
      ...imageFiles,
      ...Object.fromEntries([...kept, own('any', 'deleted')].map((path) => [path, bar(10)])),
      [own('before')]: bar(20),
      'a.spec.js': imageSpec(`test('one', () => expect(image('old')).toMatchSnapshot('used.png'));
        test[process.env.ONLY ?? 'describe']('two', () => process.env.ONLY || test('it', () => expect(image('new')).toMatchSnapshot('after.png')));`),
      'b.spec.js': imageSpec("test('three', () => test.step.skip('later', () => {}));"),
    },
  });
  const refusal = async (...args) => {
    const { code, stderr } = await project.stepglass(['prune', ...args]);
    return code === 1 && stderr;
  };
  await project.test(['--ignore-snapshots']);
  assert.match(await refusal(), /nothing was removed: .*--ignore-snapshots/);
  await project.test(['--update-snapshots=none']);
  assert.match(await refusal(), /put import 'stepglass\/register'/);
  register(project);
  await project.test([], { env: { ONLY: 'only' } });
  assert.match(await refusal(), /\.only/);

  // One shard gets none of the three tests.
  for (const shard of [1, 2, 3, 4]) {
    await project.test([`--shard=${shard}/4`]);
    cpSync(project.path('test-results'), project.path(`shards/${shard}`), { recursive: true });
  }
  const allButOne = [1, 3, 4].flatMap((shard) => ['--from', `shards/${shard}`]);
  assert.match(await refusal(...allButOne), /shard 2 of 4 are missing/);
  const { unused, renamed } = await statusOf(project, '--from', 'shards');
  assert.deepEqual(
    [unused, renamed],
    [[own('before'), own('any', 'deleted')], [{ from: own('before'), to: own('after') }]],
  );

  const left = () =>
    readdirSync(project.dir, { recursive: true })
      .filter((path) => /^\w+\.spec\.js-snapshots\/./.test(path))
      .sort();
  const before = left();
  assert.match(
    (await project.stepglass(['prune', '--dry-run', '--from', 'shards'])).stdout,
    /2 unused baselines would be removed · 1 kept/,
  );
  assert.deepEqual(left(), before);
  assert.equal((await project.stepglass(['prune', '--from', 'shards'])).code, 0);
  assert.deepEqual(left(), [...kept, own('after')].sort());
});
