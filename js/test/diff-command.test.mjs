import assert from 'node:assert/strict';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { scanDiff } from '../../dist/entries/core.mjs';
import { createProject, root } from './support/project.mjs';

test('stepglass diff', async (t) => {
  const project = createProject(t);
  cpSync(join(root, 'testdata/images'), project.dir, { recursive: true });
  const diff = (line, options) => project.stepglass(['diff', ...line.split(' ')], options);

  await t.test('exits 1 with counts and verdict, and draws only when asked or on a terminal', async () => {
    const text = '8 px different · +15 anti-aliased · 7×9 at 64,58\n1 region changed\n';
    assert.deepEqual(await diff('price-expected.png price-actual.png'), {
      code: 1,
      signal: null,
      stdout: text,
      stderr: '',
    });
    const drawn = await diff('price-expected.png price-actual.png', { env: { PLAYWRIGHT_FORCE_TTY: '80' } });
    assert.match(drawn.stdout, /expected +actual +diff.*\n.*▀/);
  });

  await t.test('lists the causes of a change that has several', async () => {
    const edited = PNG.sync.read(project.read('banner-actual.png', null));
    edited.data.set([255, 0, 255, 255], edited.data.length - 4 * (3 * edited.width + 5));
    writeFileSync(join(project.dir, 'two.png'), PNG.sync.write(edited));
    const lines = (await diff('price-expected.png two.png')).stdout.trim().split('\n').slice(1);
    assert.match(lines.join('|'), /^20 px inserted at y=24 · the rest moved down\|changed 1×1 at \d+,\d+$/);
    const { causes } = JSON.parse((await diff('price-expected.png two.png --json')).stdout);
    assert.deepEqual(
      causes.map(({ text }) => text),
      lines,
    );
  });

  await t.test('exits 0 where Playwright would pass', async () => {
    assert.equal((await diff('price-expected.png price-actual.png --threshold 1')).code, 0);
    const same = await diff('price-expected.png price-expected.webp');
    assert.deepEqual([same.code, same.stdout], [0, '0 px different\nno pixel differs\n']);
  });

  await t.test('--json and --out agree', async () => {
    const { verdict, regions, shifts, different, box } = JSON.parse(
      (await diff('price-expected.png banner-actual.png --json --out é#/diff.png')).stdout,
    );
    assert.deepEqual([verdict.kind, regions, shifts], ['shift', [], [{ y: 24, rows: 20 }]]);
    const written = scanDiff(project.read('é#/diff.png', null));
    assert.deepEqual([written.different, written.box], [different, box]);
  });

  await t.test('faults exit 1 and wrong usage 2, in one line each', async () => {
    for (const [line, code, message] of [
      ['price-expected.png cut.png', 1, /the actual image is cut short/],
      ['nowhere.png cut.png', 1, /no such file.*nowhere\.png/],
      ['price-expected.png', 2, /takes two images, got 1/],
      ['a b --threshold=0,2', 2, /--threshold must be a number from 0 to 1, got "0,2"/],
      ['a b --treshold 1', 2, /Unknown option '--treshold'/],
      ['price-expected.png price-actual.png --out ./price-actual.png', 2, /would overwrite/],
    ]) {
      const run = await diff(line);
      assert.deepEqual([run.code, run.stderr.split('\n').length], [code, 2], line);
      assert.match(run.stderr, message);
    }
  });

  await t.test('every command has --help, and an unknown one is wrong usage', async () => {
    for (const command of [[], ['diff'], ['accept'], ['show'], ['upload']]) {
      const run = await project.stepglass([...command, '--help']);
      assert.deepEqual([run.code, run.stdout.startsWith(`Usage: stepglass ${command}`)], [0, true], command.join());
    }
    assert.equal((await project.stepglass(['toString'])).code, 2);
  });
});
