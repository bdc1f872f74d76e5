// What a terminal ends up showing, scrollback included, when rows are redrawn among pictures and output.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import xterm from '@xterm/headless';
import { needsPlaywright } from './support/project.mjs';
import { snapshotProject } from './support/snapshots.mjs';

const COLUMNS = 90;
const TESTS = 14;

async function finalScreen(output, rows) {
  const terminal = new xterm.Terminal({
    cols: COLUMNS,
    rows,
    scrollback: 5000,
    convertEol: true,
    allowProposedApi: true,
  });
  await new Promise((resolve) => terminal.write(output, resolve));
  const lines = [];
  for (let y = 0; y < terminal.buffer.active.length; y++) {
    const line = terminal.buffer.active.getLine(y);
    lines.push((line.isWrapped ? lines.pop() : '') + line.translateToString(true));
  }
  return lines.slice(
    0,
    lines.findIndex((line) => /^ {2}(1\) |\d+ failed)/.test(line)),
  );
}

const outputs = [
  (i) => `short ${i}`,
  (i) => `wide ${i} ${'日本語'.repeat(40)}`,
  (i) => `\x1b[32mcoloured ${i} ${'x'.repeat(70)}\x1b[39m`,
  (i) => `exact ${i} `.padEnd(2 * COLUMNS, '='),
  (i) => Array.from({ length: 30 }, (_, line) => `many ${i}.${line}`).join('\n'),
];
const outputOf = (i) => outputs[i % outputs.length](i);

const spec = `const outputs = ${JSON.stringify(Array.from({ length: TESTS }, (_, i) => outputOf(i)))};
  for (let i = 0; i < ${TESTS}; i++) test('case ' + i + ' 値段', async ({}, { retry }) => {
    await test.step('wait', () => sleep(i === 1 ? 2500 : (i * 137) % 400));
    if (!retry) console.log(outputs[i]);
    await test.step('check', async () => {
      await sleep((i * 53) % 200);
      if (i % 4 === 2) expect(image(i % 8 === 2 ? 'price-actual.png' : 'banner-actual.png')).toMatchSnapshot('shot-' + i + '.png');
    });
  });`;

for (const [name, rows, options, env] of [
  ['a tall terminal', 60, {}, {}],
  ['a short terminal, with steps', 14, { printSteps: true }, {}],
  ['NO_COLOR', 24, {}, { NO_COLOR: '1' }],
]) {
  test(`live rows stay whole in ${name}`, needsPlaywright('1.62.1'), async (t) => {
    const project = snapshotProject(t, {
      spec,
      baselines: Object.fromEntries([2, 6, 10].map((i) => [`shot-${i}.png`, 'price-expected.png'])),
      config: { workers: 4, fullyParallel: true, retries: 1, reporter: [['stepglass', options]] },
    });
    const { stdout } = await project.test([], { env: { PLAYWRIGHT_FORCE_TTY: `${COLUMNS}x${rows}`, ...env } });
    const screen = await finalScreen(stdout, rows);
    const shown = `\n${screen.join('\n')}\n`;
    const left = screen.filter((line) => line && !/^Running|^ {7}(\S| *$)|^ +\d+\.\d+ .*\(\S+s\)$/.test(line));
    const take = (matches) => {
      const at = left.findIndex(matches);
      assert.notEqual(at, -1, `${matches} is not in ${shown}`);
      return left.splice(at, 1)[0];
    };

    for (let i = 0; i < TESTS; i++) {
      for (const wanted of outputOf(i).replaceAll('\x1b[32m', '').replaceAll('\x1b[39m', '').split('\n')) {
        take((line) => line.replaceAll(' ', '') === wanted.replaceAll(' ', ''));
      }
      const fails = i % 4 === 2;
      for (const retry of fails ? ['', ' \\(retry #1\\)'] : ['']) {
        const row = take((line) =>
          new RegExp(`^ {2}${fails ? '✘' : '✓'} +\\d+ a.spec.js:\\S+ › case ${i} 値段${retry} \\(\\S+s\\)$`).test(line),
        );
        const below = shown.slice(shown.indexOf(row) + row.length + 1).match(/^(?: {7}[^\d\n].*\n| {7}\d+ .*\n)*/)[0];
        if (!fails) assert.equal(below, '', shown);
        else
          assert.match(
            below,
            new RegExp(
              `^ +\\d+ px different.*\\n.*\\n(.*expected.*\\n([▀ ]+\\n){5,}|.*drawn above\\n)?.*shot-${i}-diff.png\\n$`,
            ),
            shown,
          );
      }
    }
    assert.deepEqual(left, [], shown);
    assert.equal(shown.includes('▀'), !env.NO_COLOR);
  });
}
