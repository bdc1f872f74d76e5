import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { createProject, needsPlaywright } from './support/project.mjs';
import { snapshotProject, under } from './support/snapshots.mjs';
import { RESTLESS, withTwoCaptures } from './support/timing.mjs';

const PRICE = '8 px different · +15 anti-aliased · 7×9 at 64,58\n1 region changed\n';
const price = { 'price.png': 'price-expected.png' };
const failingPrice = "test('price', () => expect(image('price-actual.png')).toMatchSnapshot('price.png'));";
const withRows = needsPlaywright('1.62.1');

// biome-ignore lint/suspicious/noControlCharactersInRegex: links are escape sequences
const plain = (output) => stripVTControlCharacters(output.replace(/\x1b\]8;;.*?\x1b\\/g, ''));

test('real screenshots', async (t) => {
  const project = createProject(t, {
    prefix: 'stepglass é #',
    config: {
      reporter: [['stepglass'], ['html', { outputFolder: 'out/report' }]],
      use: { viewport: { width: 480, height: 240 } },
    },
    files: {
      'a.spec.js': `const { test, expect } = require('@playwright/test');
        const changed = process.env.CHANGED;
        test('price', async ({ page }) => {
          await page.setContent('<p style="font: 30px serif">' + (changed ? 18.99 : 19.99));
          await expect(page).toHaveScreenshot(process.env.NAME);
        });
        test('taller', async ({ page }) => {
          await page.setContent('<body style="margin: 0; height: ' + (changed ? 300 : 240) + 'px">');
          await expect(page).toHaveScreenshot('taller.png', { fullPage: true });
        });
        test('restless', async ({ page }) => {
          await page.setContent(changed ? ${RESTLESS} : '');
          await expect(page).toHaveScreenshot('restless.png', changed ? { timeout: Number(process.env.TIMEOUT) } : {});
        });
        test('fresh', async ({ page }) => {
          if (changed) await expect(page).toHaveScreenshot('fresh-' + process.env.TIMEOUT + '.png');
        });`,
    },
  });
  const NAME = needsPlaywright('1.66').skip ? 'price.png' : 'price.webp';
  assert.equal((await project.test(['--update-snapshots'], { env: { NAME } })).code, 0);
  const run = await withTwoCaptures((TIMEOUT) => project.test([], { env: { NAME, TIMEOUT, CHANGED: '1' } }));
  assert.deepEqual([run.code, run.stderr], [1, '']);

  await t.test("the count is Playwright's own, and the links are spelt out in a pipe", () => {
    const [, count] = run.stdout.match(/(\d+) pixels \(ratio/);
    const [summary, verdict, links] = under(run.stdout, 'price')[0].split('\n');
    assert.match(summary, new RegExp(`^${count} px different · \\+\\d+ anti-aliased · \\d+×\\d+ at \\d+,\\d+$`));
    assert.equal(verdict, '1 region changed');
    const [, path, url] = links.match(/^(.*) · report: (.*)#\?testId=[\w-]+$/);
    assert.ok(path.endsWith(NAME.replace('.', '-diff.')) && existsSync(project.path(path)), path);
    assert.equal(url, pathToFileURL(project.path('out/report/index.html')).href);
  });

  await t.test('unequal sizes, a restless page and a missing baseline are named', () => {
    assert.match(
      under(run.stdout, 'taller')[0],
      /^size differs · expected 480×240, got 480×300.*\n60 px taller · otherwise unchanged\n/,
    );
    assert.match(under(run.stdout, 'restless')[0], /^the page never held still/);
    assert.match(under(run.stdout, 'fresh')[0], /^no baseline yet/);
    // Older versions print their HTML report's hint after every reporter has ended.
    const closing = needsPlaywright('1.57').skip ? run.stdout : run.stdout.trimEnd().split('\n').at(-1);
    assert.match(closing, /^ {2}or run again and accept everything: npx playwright test --update-snapshots/m);
  });
});

test('which failures print a diff', needsPlaywright('1.45'), async (t) => {
  const names = ['always', 'flaky', 'expected', 'topass', 'soft1', 'soft2'];
  const project = snapshotProject(t, {
    config: { retries: 1 },
    baselines: {
      ...Object.fromEntries(names.map((name) => [`${name}.png`, 'price-expected.png'])),
      'note.txt': 'cut.png',
      'photo.jpg': 'price-actual.jpg',
    },
    spec: `const check = (name, right, as = expect) => as(image(right ? 'price-expected.png' : 'price-actual.png')).toMatchSnapshot(name + '.png');
      test('always', () => check('always'));
      test('flaky', ({}, { retry }) => check('flaky', retry));
      test('expected', () => { test.fail(); check('expected'); });
      test('text', () => expect('other').toMatchSnapshot('note.txt'));
      test('topass', async () => { let tries = 0; await expect(async () => check('topass', tries++)).toPass(); expect(1).toBe(2); });
      test('soft', () => { check('soft1', false, expect.soft); check('soft2', false, expect.soft); });
      test('jpeg', () => expect(image('banner-actual.jpg')).toMatchSnapshot('photo.jpg'));`,
  });
  const { stdout } = await project.test([], { env: { npm_config_user_agent: 'pnpm/9.0.0 npm/? node/v20' } });
  const diffs = (title) =>
    under(stdout, title)
      .map((text) => text.match(/px different/g)?.length ?? 0)
      .filter(Boolean);
  assert.deepEqual(['always', 'flaky', 'expected', 'text', 'topass', 'soft', 'jpeg'].map(diffs), [
    [1, 1],
    [1],
    [],
    [],
    [],
    [2, 2],
    [1, 1],
  ]);
  assert.ok(under(stdout, 'always').every((text) => text.startsWith(PRICE)));
  assert.ok(stdout.includes(`${under(stdout, 'jpeg')[0].split(' ')[0].replace(',', '')} pixels (ratio`));
  assert.match(
    stdout,
    /4 snapshots differ, by \d+ causes\n {4}\w{4} {2}3 .*\n(.*\n)+ {2}1 snapshot passed on retry\n(.*\n)+.*: pnpm exec playwright test --update-snapshots\n+$/,
  );
});

test('pictures', withRows, async (t) => {
  const spec = `${failingPrice}
    test('again', () => expect(image('price-actual.png')).toMatchSnapshot('again.png'));
    test('banner', () => expect(image('banner-actual.png')).toMatchSnapshot('price.png'));
    test('back', () => expect(image('price-expected.png')).toMatchSnapshot('back.png'));`;
  const project = snapshotProject(t, {
    spec,
    baselines: { ...price, 'again.png': 'price-expected.png', 'back.png': 'banner-actual.png' },
    config: { reporter: [['stepglass', { mode: 'blocks', maxImages: 1, maxRows: 7 }]] },
  });

  await t.test('one change is drawn once, within maxRows, and the limit is said once', async () => {
    const { stdout } = await project.test([], { env: { FORCE_COLOR: '1', CI: '1', STEPGLASS_MODE: '' } });
    const [first, again, banner, back] = ['price', 'again', 'banner', 'back'].map(
      (title) => under(plain(stdout), title)[0],
    );
    assert.match(first.slice(PRICE.length), /^expected +actual +diff\n([▀ ]+\n){1,6}test-results\S+\n$/);
    assert.match(again, /\nthe same change as price\.png, drawn above\n/);
    assert.deepEqual(
      [banner, back].map((text) => /maxImages \(1\) reached/.test(text)),
      [true, false],
    );
    assert.ok(stdout.includes(`\x1b]8;;${pathToFileURL(project.path('test-results/a-price/price-diff.png'))}\x1b\\`));
    assert.ok(stdout.includes('\x1b[38;5;') && !stdout.includes('\x1b[38;2;'));
  });

  await t.test('the variables override the option, and no colours means no picture', async () => {
    const drawn = async (env) => (await project.test(['-g', 'price'], { env })).stdout.match(/▀|_Ga=T|\]1337/)?.[0];
    assert.equal(await drawn({}), undefined);
    assert.equal(await drawn({ FORCE_COLOR: '1', OCELLI_MODE: 'kitty' }), '_Ga=T');
    assert.equal(await drawn({ FORCE_COLOR: '1', OCELLI_MODE: 'kitty', STEPGLASS_MODE: 'iterm' }), ']1337');
    assert.equal(await drawn({ PLAYWRIGHT_FORCE_TTY: '1', STEPGLASS_MODE: 'auto' }), '▀');
    assert.equal(await drawn({ PLAYWRIGHT_FORCE_TTY: '1', STEPGLASS_MODE: 'auto', CI: 'true' }), undefined);
  });
});

test('wrong options stop the run before any test', async (t) => {
  const project = snapshotProject(t, { spec: "test('a', () => console.log('RAN'));" });
  for (const [options, env, message] of [
    [{ maxImage: 3 }, {}, "unknown option 'maxImage'; the options are mode, maxImages"],
    [{ maxRows: 0 }, {}, 'option maxRows must be a whole number from 1 up, got 0'],
    [
      {},
      { STEPGLASS_MODE: 'kity' },
      "STEPGLASS_MODE must be one of auto, blocks, kitty, iterm, sixel, off, got 'kity'",
    ],
  ]) {
    project.configure({ reporter: [['stepglass', options]] });
    const { code, stdout, stderr } = await project.test([], { env });
    assert.ok(code !== 0 && !stdout.includes('RAN') && (stdout + stderr).includes(message), stdout + stderr);
  }
});

test("a green run prints what list prints, with list's options, and never loads the core", withRows, async (t) => {
  const project = snapshotProject(t, {
    spec: `test('one @tag', async () => { await test.step('outer', () => test.step('inner', () => console.log('out'))); });
      test.skip('two', () => {});`,
  });
  project.write({ 'node_modules/stepglass/dist/core.wasm': 'broken' });
  for (const args of [[], ['--list']]) {
    const outputs = [];
    for (const name of ['list', 'stepglass']) {
      project.configure({ reporter: [[name, { printSteps: true }]] });
      const run = await project.test(args);
      outputs.push({ ...run, stdout: run.stdout.replace(/\([\d.]+m?s\)/g, '') });
    }
    assert.deepEqual(outputs[1], outputs[0]);
    assert.match(outputs[1].stdout, args.length ? /Listing tests/ : /1\.1 .*inner/);
  }
});

test('bad images cost a line each, and the next diff works', async (t) => {
  const project = snapshotProject(t, {
    baselines: price,
    spec: `const huge = image('price-diff.png');
      huge.writeUInt32BE(900000, 16); huge.writeUInt32BE(900000, 20); huge.writeUInt32BE(require('node:zlib').crc32(huge.subarray(12, 29)), 29);
      const diffs = { missing: { path: '/nowhere/a-diff.png' }, empty: { body: Buffer.alloc(0) }, cut: { body: image('cut.png') },
        huge: { body: huge }, folder: { path: __dirname }, lone: { body: image('price-diff.png') } };
      for (const [name, source] of Object.entries(diffs)) test(name, ({}, info) => {
        info.attachments.push({ name: 'x\\u202e\\x1b[2J-diff.png', contentType: 'image/png', ...source });
        throw new Error('no');
      });
      test('vanished', ({}, info) => {
        // Gone before it is attached: a file removed later races with the reporter's link to it.
        for (const part of ['expected', 'actual', 'diff']) {
          const path = info.outputPath('price-' + part + '.png');
          if (part !== 'actual') require('node:fs').writeFileSync(path, image('price-' + part + '.png'));
          info.attachments.push({ name: 'price-' + part + '.png', contentType: 'image/png', path });
        }
        throw new Error('no');
      });
      test('hidden \\x1b[8m', () => test.step('and \\x1b[8m', () => { throw new Error('no'); }));
      test('crash', () => process.exit(3));
      ${failingPrice}`,
  });
  const { code, stdout } = await project.test();
  assert.equal(code, 1);
  assert.deepEqual(
    ['missing', 'empty', 'cut', 'huge', 'folder'].map((title) =>
      under(stdout, title)[0]
        .split('\n')[0]
        .replace(/ \(EISDIR.*/, ''),
    ),
    [
      'is missing',
      'is empty',
      'is cut short',
      'is 900000×900000, past the limit of 1000 megapixels',
      'cannot be read',
    ].map((cause) => `the diff image ${cause}`),
  );
  assert.equal(under(stdout, 'lone')[0], `${PRICE.split('\n')[0]}\nx\ufffd\ufffd[2J.png\n`);
  assert.match(under(stdout, 'vanished')[0], /^8 px different.*\nthe actual image is missing\n/);
  assert.ok(under(stdout, 'price')[0].startsWith(PRICE));
  if (!withRows.skip) assert.ok(['\u202e', '\x1b[2J', '\x1b[8m'].every((control) => !stdout.includes(control)));
});

test("a core that cannot run leaves the rows and the run's result", async (t) => {
  const project = snapshotProject(t, {
    baselines: price,
    config: { retries: 1 },
    spec: "test('flaky', ({}, { retry }) => expect(image(retry ? 'price-expected.png' : 'price-actual.png')).toMatchSnapshot('price.png'));",
  });
  for (const [file, content, cause] of [
    ['core.wasm', 'broken', /^stepglass: the core stopped: .*magic word/],
    ['wasm/worker.js', 'throw new Error("no thread")', /^stepglass: the core's thread stopped: no thread/],
  ]) {
    project.write({ [`node_modules/stepglass/dist/${file}`]: content });
    const { code, stdout } = await project.test();
    assert.equal(code, 0, stdout);
    assert.match(under(stdout, 'flaky')[0], cause);
    assert.match(stdout, /1 flaky/);
  }
});

test('a closed pipe leaves a green run green', withRows, async (t) => {
  const project = snapshotProject(t, { spec: 'for (let i = 0; i < 5; i++) test(String(i), () => sleep(50));' });
  const run = project.test();
  run.child.stdout.destroy();
  assert.deepEqual([(await run).code, (await run).stderr], [0, '']);
});

test('without the list rows, diffs come at the end', async (t) => {
  const project = snapshotProject(t, { spec: failingPrice, baselines: price });
  const expectDiffAtEnd = (stdout) =>
    assert.ok(under(stdout.slice(stdout.lastIndexOf('1 failed')), 'price')[0]?.startsWith(PRICE), stdout);

  await t.test('beside another terminal reporter, quietly', async () => {
    const { stdout } = await project.test(['--reporter=list,stepglass']);
    expectDiffAtEnd(stdout);
    assert.equal(stdout.match(/Running 1 test/g).length, 1);
    assert.doesNotMatch(stdout, /stepglass: /);
  });

  await t.test('saying what moved', async () => {
    project.write({
      'move.js': `try { delete require('node:module').createRequire(require.resolve('@playwright/test'))('playwright/lib/runner').ListReporter.prototype._updateLine; } catch {}`,
    });
    const { code, stdout } = await project.test([], { env: { NODE_OPTIONS: '--require ./move.js' } });
    expectDiffAtEnd(stdout);
    assert.equal(code, 1);
    assert.match(
      stdout,
      withRows.skip
        ? /stepglass: playwright\/lib\/runner .*1\.62\.1/
        : /stepglass: Playwright's ListReporter has no _updateLine/,
    );
    assert.match(stdout, /Running 1 test/);
  });
});

test('merge-reports prints the diffs of every shard', needsPlaywright('1.45'), async (t) => {
  const project = snapshotProject(t, {
    baselines: { ...price, 'banner.png': 'price-expected.png' },
    config: { fullyParallel: true },
    spec: `${failingPrice} test('banner', () => expect(image('banner-actual.png')).toMatchSnapshot('banner.png'));`,
  });
  for (const shard of [1, 2]) {
    await project.test([`--shard=${shard}/2`, '--reporter=blob'], {
      env: { PLAYWRIGHT_BLOB_OUTPUT_FILE: `blobs/${shard}.zip` },
    });
  }
  const { stdout } = await project.playwright(['merge-reports', '--reporter', 'stepglass', 'blobs']);
  assert.ok(under(stdout, 'price')[0].startsWith(PRICE), stdout);
  assert.match(under(stdout, 'banner')[0], /20 px inserted at y=24/);
  assert.match(stdout, /2 snapshots differ/);
  if (!withRows.skip) assert.match(stdout, /Running 2 tests/);
});
