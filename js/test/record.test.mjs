// Real Playwright runs: what the reporter records, and what accept then does with it in another checkout.
import assert from 'node:assert/strict';
import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { createProject, needsPlaywright, start } from './support/project.mjs';
import { bar, imageFiles as images, outcomes, readRecords, sha256, imageSpec as spec } from './support/review.mjs';
import { handshakeFiles, PATIENCE_MS, RESTLESS, withTwoCaptures } from './support/timing.mjs';

const baselineOf = (name, file = 'a') => `${file}.spec.js-snapshots/${name}-${process.platform}.png`;
const baselines = (names, file) => Object.fromEntries(names.map((name) => [baselineOf(name, file), bar(10)]));
const snapshotsOf = (dir) => readRecords(dir).flatMap(({ snapshots }) => snapshots);
const since = (version) => !needsPlaywright(version).skip;
const LONG = `${'a-very-long-name-'.repeat(5)}end`;

test('a run with every kind of snapshot', async (t) => {
  const files = {
    ...images,
    ...baselines(['plain', 'one', 'two', 'dir/nested', LONG, 'taller', 'tries', 'late', 'early', 'shared', 'known']),
    ...baselines(['steady', 'flaky', 'varied', 'first', 'second', 'serial', 'stays'], 'b'),
    'a.spec.js': spec(`
      // It gives up at once when the next wait would outlast the time-out.
      const twoTries = { timeout: ${PATIENCE_MS}, intervals: [0, ${2 * PATIENCE_MS}] };
      test('plain', () => expect(image('new')).toMatchSnapshot('plain.png'));
      test('soft', () => {
        expect.soft('text').toMatchSnapshot('text.txt');
        expect.soft(image('new')).toMatchSnapshot('one.png');
        expect.soft(image('other')).toMatchSnapshot('fresh.png');
        expect.soft(image('other'), 'a message').toMatchSnapshot('two.png');
        expect.soft(image('new')).toMatchSnapshot(['dir', 'nested.png']);
        expect.soft(image('other')).toMatchSnapshot('${LONG}.png');
        expect.soft(image('tall')).toMatchSnapshot('taller.png');
      });
      test('toPass', async () => {
        let tries = 0;
        await expect(() => expect(image(tries++ ? 'old' : 'new')).toMatchSnapshot('late.png')).toPass();
        tries = 0;
        await expect(() => expect(image(tries++ ? 'new' : 'other')).toMatchSnapshot('tries.png'))
          .toPass(twoTries);
      });
      test('toPass fails further on', async () => {
        let tries = 0;
        await expect(() => {
          expect(image(tries++ ? 'old' : 'new')).toMatchSnapshot('early.png');
          expect(1).toBe(2);
        }).toPass(twoTries);
      });
      test('rival A', () => expect(image('new')).toMatchSnapshot('shared.png'));
      test('rival B', () => expect(image('other')).toMatchSnapshot('shared.png'));
      test('known bug', () => { test.fail(); expect(image('new')).toMatchSnapshot('known.png'); });
      test('own attachment', () => test.info().attach('mine-actual.png', { path: __dirname + '/img/new.png' }));
      test('green', () => {});`),
    'b.spec.js': spec(`
      test.describe.configure({ retries: 1 });
      test('retried', () => {
        expect.soft(byRetry('tinted', 'new')).toMatchSnapshot('steady.png');
        expect.soft(byRetry('new', 'old')).toMatchSnapshot('flaky.png');
        expect.soft(byRetry('other', 'new')).toMatchSnapshot('varied.png');
        expect.soft(byRetry('old', 'new')).toMatchSnapshot('second.png');
      });
      test.describe.serial('group', () => {
        test('passes first', () => expect(byRetry('old', 'new')).toMatchSnapshot('serial.png'));
        test('skipped on retry', () => expect(image('new')).toMatchSnapshot('stays.png'));
      });`),
    'a.spec.js-snapshots/text-linux.txt': 'other text',
  };
  const config = { reporter: [['stepglass']], workers: 2 };
  const ci = createProject(t, { config, files, prefix: 'stepglass ci é#-' });
  ci.write({ 'summary.md': 'earlier\n' });
  const run = await ci.test([], { env: { GITHUB_STEP_SUMMARY: ci.path('summary.md') } });
  const local = createProject(t, { config, files, prefix: 'stepglass local é#-' });
  cpSync(ci.path('test-results'), local.path('downloads/shard 1'), { recursive: true });
  const accepted = await local.stepglass(['accept', '--all', '--from', 'downloads']);
  const said = outcomes(accepted);
  const now = (name, file) => local.read(baselineOf(name, file), null);

  await t.test('the digest offers the page, then a cause, and --update-snapshots last', () => {
    assert.match(
      run.stdout,
      / {2}review: npx --no stepglass show --serve\n {2}accept the \d+ that have only (\w{4}): npx --no stepglass accept --cause \1\n.*: npx playwright test --update-snapshots\n+$/,
    );
    assert.doesNotMatch(run.stdout, /could not write/);
  });
  await t.test('records name no folder of the machine, and no hidden file', () => {
    const records = readRecords(ci.path('test-results'));
    assert.ok(!JSON.stringify(records).includes('stepglass ci'));
    assert.deepEqual(
      records.filter(({ test }) => /green|own attachment|known bug/.test(test.titles)),
      [],
    );
    const [plain] = records.find(({ test }) => test.titles[0] === 'plain').snapshots;
    assert.equal(plain.baseline, baselineOf('plain'));
    assert.equal(plain.baselineSha256, sha256(bar(10)));
    assert.equal(plain.marks.different, 80);
    assert.equal(plain.change.verdict.kind, 'content');
    assert.doesNotMatch(plain.actual, /(^|\/)\./);
  });
  await t.test('each baseline gets its own capture', () => {
    const wanted = { plain: 'new', one: 'new', two: 'other', 'dir/nested': 'new', [LONG]: 'other', taller: 'tall' };
    for (const [name, image] of Object.entries(wanted)) assert.deepEqual(now(name), images[`img/${image}.png`], name);
  });
  await t.test('a baseline that only CI has is added', () => assert.deepEqual(now('fresh'), bar(30)));
  await t.test('only the last try inside toPass is accepted', () => assert.deepEqual(now('tries'), bar(20)));
  await t.test('attempts may differ in bytes that the comparator lets pass', () => {
    assert.deepEqual(now('steady', 'b'), bar(20));
  });
  await t.test('a retry that was skipped is no pass', () => assert.deepEqual(now('stays', 'b'), bar(20)));
  for (const [name, reason, file] of [
    ['late', /superseded/],
    ['early', /superseded/],
    ['shared', /another test wants different bytes.*rival/],
    ['flaky', /passed on retry/, 'b'],
    ['varied', /differed between attempts/, 'b'],
    ['second', /differed between attempts/, 'b'],
    ['serial', /differed between attempts/, 'b'],
  ]) {
    await t.test(`${name} is refused`, () => {
      assert.match(said[`${name}.png`] ?? accepted.stdout, reason);
      assert.deepEqual(now(name, file), bar(10));
      assert.equal(accepted.code, 1);
    });
  }
  await t.test('an expected failure is left alone', () => assert.deepEqual(now('known'), bar(10)));
  await t.test('the step summary is appended', () => {
    const summary = ci.read('summary.md');
    assert.match(summary, /^earlier\n\n### stepglass\n\n\*\*\d+ snapshots differ, by \d causes\*\*/);
    assert.match(summary, /\n- 1 snapshot passed on retry\n/);
    assert.match(summary, /\| `npx --no stepglass accept --cause \w{4}` \|\n/);
  });
  await t.test('a lost record is named', async () => {
    const [lost] = readdirSync(local.path('downloads/shard 1')).filter((name) => /^stepglass-\w+\.json$/.test(name));
    rmSync(local.path('downloads/shard 1', lost));
    const { stderr } = await local.stepglass(['accept', '--from', 'downloads']);
    assert.equal(stderr, `stepglass: downloads/shard 1/${lost} is missing\n`);
  });
});

test('screenshots from a browser', async (t) => {
  const webp = since('1.66.0') ? "await expect.soft(page).toHaveScreenshot('price.webp');" : '';
  const project = createProject(t, {
    config: {
      reporter: [['stepglass'], ['./handshake.js']],
      outputDir: 'my results',
      ...(since('1.45.0') && { preserveOutput: 'never', snapshotPathTemplate: 'golden/{projectName}/{arg}{ext}' }),
      projects: [{ name: 'small', use: { viewport: { width: 200, height: 100 } } }],
    },
    files: {
      ...handshakeFiles,
      'a.spec.js': spec(`
        // The worker deletes a test's images without waiting for the reporter to hold them.
        test.afterEach(() => require('./handshake.js').waitForReporters(test));
        test('price', async ({ page }) => {
          await page.setContent('<p>' + (process.env.PRICE ?? '18.99'));
          await expect.soft(page).toHaveScreenshot('price.png');
          await expect.soft(page.locator('p')).toHaveScreenshot();
          ${webp}
        });
        test('restless', async ({ page }) => {
          const { TIMEOUT } = process.env;
          await page.setContent(TIMEOUT ? ${RESTLESS} : '');
          await expect(page).toHaveScreenshot('restless.png', TIMEOUT ? { timeout: Number(TIMEOUT) } : {});
        });`),
    },
  });
  assert.equal((await project.test(['--update-snapshots'], { env: { PRICE: '19.99' } })).code, 0);
  const { stdout } = await withTwoCaptures((TIMEOUT) => project.test([], { env: { TIMEOUT } }));
  assert.match(stdout, /: npx --no stepglass accept --cause \w+ --from 'my results'\n/);
  const command = "npx --no stepglass accept --from 'my results'";

  mkdirSync(project.path('node_modules/.bin'));
  symlinkSync('../stepglass/dist/cli/main.js', project.path('node_modules/.bin/stepglass'));
  const npx = (flags) =>
    start('sh', ['-c', `${command} ${flags}`], { cwd: project.dir, env: { npm_config_offline: 'true' } });
  assert.match((await npx('--all --dry-run')).stdout, /dry run: [23] snapshots would be accepted · 1 refused/);
  const said = outcomes(await npx('--all'));
  assert.equal(said['restless.png'], 'the page never held still');
  assert.equal((await project.test(['--grep', 'price'])).code, 0);
});

const small = {
  ...images,
  ...baselines(['one', 'two']),
  'a.spec.js': spec(`
    test.describe.configure({ mode: 'parallel' });
    test('one', () => {
      expect.soft(image('new')).toMatchSnapshot('one.png');
      expect.soft(image('other')).toMatchSnapshot('fresh.png');
    });
    test('two', () => expect(image('new')).toMatchSnapshot('two.png'));
    test('filmed', () => test.info().attach('video', { path: __dirname + '/film.webm' }));`),
  'film.webm': 'a film',
};

test('shards and blob reports', needsPlaywright('1.45.0'), async (t) => {
  const ci = createProject(t, { config: { reporter: [['blob'], ['stepglass']] }, files: small });
  const local = createProject(t, { files: small });
  for (const shard of [1, 2]) {
    await ci.test([`--shard=${shard}/2`]);
    cpSync(ci.path('blob-report'), local.path('blobs'), { recursive: true });
    cpSync(ci.path('test-results'), local.path('overlaid'), { recursive: true });
  }
  const merge = () =>
    local.playwright(['merge-reports', '--reporter', 'stepglass', 'blobs'], {
      env: { GITHUB_STEP_SUMMARY: local.path('summary.md') },
    });
  const { stdout } = await merge();
  const all = { 'one.png': 'accepted', 'two.png': 'accepted', 'fresh.png': 'accepted' };

  await t.test('shards can be unpacked over each other', async () => {
    assert.deepEqual(outcomes(await local.stepglass(['accept', '--all', '--dry-run', '--from', 'overlaid'])), all);
  });
  await t.test('merge-reports gives one set of groups and one summary', () => {
    assert.match(stdout, /2 snapshots differ, by 1 cause\n/);
    assert.match(stdout, /: npx --no stepglass accept --cause \w+\n/);
    assert.match(local.read('summary.md'), /\| 2 \| .* \| one\.png .*<br>two\.png /);
  });
  await t.test('merged records are those of the shards, and need no blob', async () => {
    const essence = (dir) =>
      snapshotsOf(local.path(dir))
        .map(({ expected, actual, diff, reach, ...rest }) => rest)
        .sort((a, b) => a.name.localeCompare(b.name));
    assert.deepEqual(essence('test-results'), essence('overlaid'));
    rmSync(local.path('blobs'), { recursive: true });
    const filmed = readRecords(local.path('test-results')).find(({ recordings }) => recordings.length > 0);
    assert.equal(filmed.test.file, 'a.spec.js');
    assert.equal(local.read(`test-results/${filmed.recordings[0].video}`), 'a film');
    assert.deepEqual(outcomes(await local.stepglass(['accept', '--all'])), all);
    assert.deepEqual(local.read(baselineOf('fresh'), null), bar(30));
  });
  await t.test('a blob made without stepglass still finds baselines in the default place', async () => {
    rmSync(ci.path(baselineOf('fresh')));
    await ci.test(['--reporter=blob']);
    const other = createProject(t, { files: small });
    await other.playwright(['merge-reports', '--reporter', 'stepglass', ci.path('blob-report')]);
    assert.deepEqual(outcomes(await other.stepglass(['accept', '--all'])), all);
    assert.equal((await other.test(['--reporter=dot'])).code, 0);
  });
});

test('a missing baseline under each updateSnapshots mode', async (t) => {
  const files = {
    ...images,
    'a.spec.js': spec("test('one', () => expect(image('new')).toMatchSnapshot('fresh.png'));"),
  };
  const modes = {
    none: since('1.52.0'),
    missing: true,
    all: since('1.45.0'),
    ...(since('1.52.0') && { changed: true }),
  };
  for (const [updateSnapshots, captured] of Object.entries(modes)) {
    await t.test(updateSnapshots, async (t) => {
      const project = createProject(t, { config: { reporter: [['stepglass']], updateSnapshots }, files });
      await project.test();
      rmSync(project.path('a.spec.js-snapshots'), { recursive: true, force: true });
      const said = outcomes(await project.stepglass(['accept', '--all']));
      assert.equal(existsSync(project.path(baselineOf('fresh'))), captured);
      if (!captured && updateSnapshots === 'none') assert.match(Object.values(said)[0], /no screenshot was taken/);
    });
  }
});

async function runTwice(t, first, second) {
  const body = `test('one', () => expect(image(test.info().repeatEachIndex ? '${second}' : '${first}')).toMatchSnapshot('one.png'));`;
  const project = createProject(t, {
    config: { reporter: [['stepglass']] },
    files: { ...small, 'a.spec.js': spec(body) },
  });
  await project.test(['--repeat-each=2']);
  return project;
}

test('a capture that only one repeat saw is refused', async (t) => {
  const project = await runTwice(t, 'new', 'old');
  assert.deepEqual(outcomes(await project.stepglass(['accept', '--all'])), {
    'one.png': 'it differed between attempts',
  });
});

test('repeats are compared by the comparator, and give one snapshot', async (t) => {
  const project = await runTwice(t, 'tinted', 'new');
  const { code, stdout } = await project.stepglass(['accept', '--all']);
  assert.deepEqual([code, stdout.trimEnd().split('\n').at(-1)], [0, '1 snapshot accepted']);
});

test('a baseline that a passing assertion needs is refused', needsPlaywright('1.62.1'), async (t) => {
  const body = `const shoot = async (page, text, name) => {
      await page.setContent('<h1>' + (process.env.CHANGED ? text : 'same'));
      await expect(page).toHaveScreenshot(name);
    };
    test('strays', ({ page }) => shoot(page, 'other', 'shared.png'));
    test('stays', ({ page }) => shoot(page, 'same', 'shared.png'));
    test('before and after', async ({ page }) => {
      await shoot(page, 'same', 'twice.png');
      await shoot(page, 'other', 'twice.png');
    });
    test('alone', ({ page }) => shoot(page, 'other', 'prix é #1.png'));`;
  for (const [snapshotPathTemplate, refusals] of [
    [undefined, 2],
    ['shots/{testName}/{arg}{ext}', 1],
  ]) {
    const config = { reporter: [['stepglass']], snapshotPathTemplate, use: { viewport: { width: 200, height: 100 } } };
    const project = createProject(t, { config, files: { 'e2e/a.spec.js': spec(body) } });
    await project.test(['--update-snapshots']);
    const run = await project.test([], { env: { CHANGED: '1' } });
    assert.match(run.stdout, new RegExp(`${refusals} snapshots? differs? from (a baseline|baselines) that`));
    const named = await project.stepglass(['accept', 'prix é #1.png', './e2e/a.spec.js:14'], {
      cwd: project.path('e2e'),
    });
    assert.deepEqual([named.stderr, named.stdout.trimEnd().split('\n').at(-1)], ['', '1 snapshot accepted']);
    const { stderr } = await project.stepglass(['accept', '--all']);
    assert.equal(stderr.match(/another assertion passed with the same baseline/g).length, refusals);
  }
});

test('a video that preserveOutput deletes is not recorded', async (t) => {
  const project = createProject(t, {
    config: { reporter: [['stepglass']], preserveOutput: 'failures-only' },
    files: small,
  });
  await project.test(['--grep', 'two|filmed']);
  assert.deepEqual(
    readRecords(project.path('test-results')).map(({ test }) => test.titles),
    [['two']],
  );
});

test('a record that cannot be written costs one line', async (t) => {
  const project = createProject(t, {
    config: { reporter: [['stepglass']] },
    files: {
      ...small,
      // Stands in for a full disk, in the runner alone.
      'full.js': `const fs = require('fs'), write = fs.writeFileSync;
        fs.writeFileSync = (path, ...rest) => {
          if (!String(path).endsWith('.partial')) return write(path, ...rest);
          write(path, 'half');
          throw Object.assign(new Error('ENOSPC: no space left on device'), { code: 'ENOSPC' });
        };`,
    },
  });
  const env = { NODE_OPTIONS: '--require ./full.js', GITHUB_STEP_SUMMARY: project.path('no/such/folder') };
  const { stdout, code } = await project.test([], { env });
  assert.equal(code, 1);
  // On old versions the first file to be written is an image's copy.
  const firstFile = /stepglass-(?:runs\/[0-9a-f]{16}\.json|files\/[0-9a-f]{20}\.png)/g;
  assert.deepEqual(stdout.replace(firstFile, 'FILE').match(/stepglass: could.*'/g), [
    `stepglass: could not write the run record: ENOSPC: no space left on device, writing '${project.path('test-results/FILE')}'`,
  ]);
  assert.equal(stdout.match(/80 px different/g).length, 2);
  assert.match(stdout, /--update-snapshots\n/);
  assert.deepEqual(
    readdirSync(project.path('test-results')).filter(
      (name) => /\.(partial|json|txt)$/.test(name) && name !== '.last-run.json',
    ),
    [],
  );
});
