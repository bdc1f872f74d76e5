// One broad suite, run with and without stepglass/register, must give the same results.
import assert from 'node:assert/strict';
import { cpSync, readdirSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { after, before, describe, test } from 'node:test';
import { launchOptions } from '../scripts/browser.mjs';
import { needsPlaywright } from './support/project.mjs';
import { contentOf, createScenarios, hasMap, mapOf, seenByUser } from './support/register-runs.mjs';

const REGISTER = '1';
const CHANGED = '1';

describe('stepglass/register', needsPlaywright('1.45.0'), () => {
  const project = createScenarios({ after });
  const runs = {};

  function useBaselines(folder) {
    rmSync(project.path('baselines'), { recursive: true, force: true });
    cpSync(project.path(folder), project.path('baselines'), { recursive: true });
  }

  async function makeBaselines(folder, env) {
    rmSync(project.path('baselines'), { recursive: true, force: true });
    const run = await project.run(env, '--update-snapshots');
    project.write({
      'baselines/pointer.png': 'version https://git-lfs.github.com/spec/v1\n',
      'baselines/trailing.png': Buffer.concat([project.read('baselines/same.png', null), Buffer.from('\r\n')]),
    });
    cpSync(project.path('baselines'), project.path(folder), { recursive: true });
    return run;
  }

  async function contentsOf(folder) {
    const names = readdirSync(project.path(folder), { recursive: true }).filter((name) => name.includes('.'));
    return Promise.all(
      names.sort().map(async (name) => [name, await contentOf(project.read(`${folder}/${name}`, null))]),
    );
  }

  async function assertSameResults(ours, playwrights) {
    assert.deepEqual(Object.keys(ours.tests), Object.keys(playwrights.tests));
    for (const [title, result] of Object.entries(ours.tests)) {
      assert.deepEqual({ [title]: await seenByUser(result) }, { [title]: await seenByUser(playwrights.tests[title]) });
    }
    assert.equal(ours.code, playwrights.code);
  }

  before(async () => {
    runs.madeWithout = await makeBaselines('made-without', {});
    runs.madeWith = await makeBaselines('made-with', { REGISTER });
    useBaselines('made-without');
    runs.without = await project.run({ CHANGED });
    useBaselines('made-with');
    runs.with = await project.run({ CHANGED, REGISTER });
  });

  test('writes the same baselines', async () => {
    assert.equal(runs.madeWithout.code, 0);
    await assertSameResults(runs.madeWith, runs.madeWithout);
    assert.deepEqual(await contentsOf('made-with'), await contentsOf('made-without'));
  });

  test('gives the same results, messages, steps and attachments', async () => {
    assert.equal(runs.without.code, 0);
    await assertSameResults(runs.with, runs.without);
  });

  test('observes each comparison', () => {
    // Old versions join a name's parts with a dash.
    const brief = (comparison) => {
      const images = ['expected', 'actual', 'previous', 'diff'].filter((role) => role in comparison);
      return [
        ...(comparison.negated ? ['not'] : []),
        comparison.name.replace('full-page', 'full/page'),
        comparison.result,
        ...images,
      ].join(' ');
    };
    const expected = {
      same: 'same.png passed',
      differs: 'differs.png differs expected actual diff',
      drifts: 'drifts.png passed expected actual',
      noise: 'noise.png passed',
      taller: 'full/page.png differs expected actual diff',
      'within a budget': 'budget.png passed expected actual',
      'another comparator': 'ssim.png differs expected actual diff',
      'several at once': 'price.png differs expected actual diff, heading.png passed',
      not: 'not same.png passed',
      toPass: 'retried.png differs expected actual diff, retried-1.png passed',
      'buffer differs': 'buffer.png differs expected actual diff',
      'buffer drifts': 'buffer-drifts.png passed expected actual',
      text: 'by-hand.png aborted, same.txt passed, not same-1.txt passed, differs.txt differs expected actual',
      'no comparison': '',
      'not, but the same': 'not same.png differs',
      'closed page': 'same.png aborted',
      'Git LFS pointer, buffer': 'pointer.png aborted',
    };
    const { tests } = runs.with;
    const seen = Object.keys(expected).map((title) => [title, tests[title].comparisons.map(brief).join(', ')]);
    assert.deepEqual(Object.fromEntries(seen), expected);
    assert.match(brief(tests.missing.comparisons[0]), /^missing.png missing .*actual$/);
    assert.match(brief(tests['never still'].comparisons.at(-1)), /^same.*png unstable expected actual/);
    assert.ok(Object.values(tests).every(({ observed }) => observed));
    assert.ok(Object.values(runs.without.tests).every(({ observed }) => !observed));
  });

  test('tells the baseline, the tolerance in force and the place', () => {
    const { comparisons, attachments } = runs.with.tests.differs;
    const [{ baseline, threshold, location, actual }] = comparisons;
    assert.deepEqual([baseline, threshold], [project.path('baselines/differs.png'), 0.1]);
    assert.match(location, /scenarios\.spec\.js:\d+:\d+$/);
    assert.equal(attachments[actual].name, 'differs-actual.png');
    const [{ maxDiffPixels, maxDiffPixelRatio }] = runs.with.tests['within a budget'].comparisons;
    assert.deepEqual([maxDiffPixels, maxDiffPixelRatio], [900, 0.5]);
  });

  test('keeps the images of a comparison whose files a later one overwrites', async () => {
    const { comparisons, attachments } = runs.with.tests['names that share files'];
    const [price, paragraph] = await Promise.all(
      comparisons.slice(1).map(({ actual }) => contentOf(attachments[actual].bytes)),
    );
    const [{ actual }] = runs.with.tests['several at once'].comparisons;
    assert.equal(price, await contentOf(runs.with.tests['several at once'].attachments[actual].bytes));
    assert.notEqual(price, paragraph);
  });

  test('puts a page map in each screenshot that it writes, and no text that is hidden', async () => {
    const written = Object.entries(runs.with.tests)
      .filter(([title]) => !/^(buffer|JPEG|text|within a budget|WebP drifts)/.test(title))
      .flatMap(([title, { comparisons, attachments }]) =>
        comparisons.filter((each) => 'actual' in each).map(({ actual }) => [title, attachments[actual].bytes]),
      );
    assert.ok(written.length > 15);
    assert.equal(
      hasMap(
        runs.with.tests['within a budget'].attachments.findLast(({ name }) => name.startsWith('_stepglass-image'))
          .bytes,
      ),
      false,
    );
    assert.deepEqual(
      written.filter(([, bytes]) => !hasMap(bytes)),
      [],
    );
    assert.match(mapOf(project.read('made-with/same.png', null)), /19\.99/);
    for (const name of ['masked', 'styled']) {
      const map = mapOf(project.read(`made-with/${name}.png`, null));
      assert.match(map, /Free shipping/);
      assert.doesNotMatch(map, /19\.99/);
    }
  });

  /** Runs the same tests both ways, each from the given baselines. */
  async function bothWays(folders, env, ...args) {
    const results = [];
    for (const [index, folder] of folders.entries()) {
      useBaselines(folder);
      const run = await project.run({ CHANGED, ...env, ...(index > 0 && { REGISTER }) }, ...args);
      results.push({ ...run, baselines: await contentsOf('baselines') });
    }
    const [playwrights, ours] = results;
    await assertSameResults(ours, playwrights);
    assert.deepEqual(ours.baselines, playwrights.baselines);
    return ours.tests;
  }
  const resultOf = ({ comparisons }) => comparisons.at(-1).result;

  test("passes and fails alike on the other's baselines, under traces", async () => {
    const missingMode = needsPlaywright('1.50.0').skip ? [] : ['--update-snapshots=missing'];
    const tests = await bothWays(['made-with', 'made-without'], {}, '--grep=@modes', '--trace=on', ...missingMode);
    assert.deepEqual([tests.same, tests.drifts, tests.differs].map(resultOf), ['passed', 'passed', 'differs']);
    assert.ok(tests.differs.attachments.some(({ name }) => name === 'trace'));
  });

  for (const [mode, differs, drifts] of [
    ['all', 'updated', 'updated'],
    ['changed', 'updated', 'passed'],
    ['none', 'differs', 'passed'],
  ]) {
    test(`--update-snapshots=${mode} does the same`, needsPlaywright('1.50.0'), async () => {
      const tests = await bothWays(['made-without', 'made-with'], {}, '--grep=@modes', `--update-snapshots=${mode}`);
      const results = [tests.same, tests.differs, tests['buffer differs'], tests.drifts, tests.missing].map(resultOf);
      assert.deepEqual(results, ['passed', differs, differs, drifts, 'missing']);
      assert.deepEqual(project.read('baselines/same.png', null), project.read('made-with/same.png', null));
    });
  }

  test('--update-snapshots=all adds a page map to an old baseline', needsPlaywright('1.50.0'), async () => {
    useBaselines('made-without');
    await project.run({ REGISTER }, '--grep=same @modes', '--update-snapshots=all');
    assert.deepEqual(project.read('baselines/same.png', null), project.read('made-with/same.png', null));
  });

  // Playwright 1.45 reports each message to a remote browser as a step of its own, whose title register changes.
  test('leaves a remote browser to Playwright, and still observes', needsPlaywright('1.52.0'), async (t) => {
    const { chromium } = createRequire(project.path('index.js'))('@playwright/test');
    const server = await chromium.launchServer({ ...launchOptions(), host: '127.0.0.1' });
    t.after(() => server.close());
    const tests = await bothWays(['made-without', 'made-with'], { SERVER: server.wsEndpoint() }, '--grep=@remote');
    assert.deepEqual([tests.same, tests.differs, tests['never still']].map(resultOf), [
      'passed',
      'differs',
      'unstable',
    ]);
    assert.equal(tests.differs.comparisons[0].threshold, 0.1);
  });
});
