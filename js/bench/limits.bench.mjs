// Start-up, size, memory, and the images that are hardest on the verdict.
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { Instance } from '../../dist/wasm/instance.js';
import { root } from '../scripts/browser.mjs';
import { figure, median, race, table, target } from './measure.mjs';
import { odiff } from './odiff.mjs';
import { screenshots } from './screenshots.mjs';

const node = (...args) => execFileSync(process.execPath, args, { cwd: root, encoding: 'utf8' });
const coldLoad = `const { exchange } = require('./dist/wasm/call.js'); const start = performance.now();
  exchange('none', Buffer.from('{}'), []); console.log(performance.now() - start);`;
const coldMs = median(Array.from({ length: 15 }, () => Number(node('-e', coldLoad))));
const [{ size }] = Object.values(
  JSON.parse(execFileSync('npm', ['pack', '--dry-run', '--ignore-scripts', '--json'], { cwd: root })),
);
console.log('\n### Start-up and size\n');
target('cold load, to the first answer, at most 100 ms', `${figure(coldMs)} ms`, coldMs <= 100);
target('tarball at most 2.5 MB', `${(size / 1e6).toFixed(2)} MB`, size <= 2.5e6);

const module = new WebAssembly.Module(readFileSync(join(root, 'dist/core.wasm')));
const terminal = { mode: 'blocks', colors: true, columns: 100 };

function measure(operation, request, inputs, repeats = 1) {
  const instance = new Instance(module);
  const start = performance.now();
  for (let i = 0; i < repeats; i++) {
    const [status, json] = instance.exchange([Buffer.from(operation), Buffer.from(JSON.stringify(request)), ...inputs]);
    if (String(status) !== 'ok') throw new Error(String(json));
  }
  return { ms: (performance.now() - start) / repeats, MiB: instance.memoryBytes / 2 ** 20 };
}

const pages = await screenshots();
// The limits are set for this page, which BENCH_PAGES or BENCH_PAIRS may leave out.
for (const page of pages.filter(({ name }) => name === 'huge')) {
  const files = ['expected', 'actual', 'diff'].map((kind) => readFileSync(page[kind]));
  const observation = { name: 'page.png', result: 'differs' };
  const failure = measure('describeComparison', { observation, terminal }, files, 10).MiB;
  const pair = measure('explain', { terminal }, files.slice(0, 2), 10).MiB;
  target(`at most 64 MiB of wasm memory for a failure on ${page.label}`, `${figure(failure)} MiB`, failure <= 64);
  target(`at most 96 MiB for two PNGs of ${page.label}`, `${figure(pair)} MiB`, pair <= 96);
}

function grey(width, height, shade) {
  const data = Buffer.alloc(width * height);
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) data[y * width + x] = shade(x, y);
  return sharp(data, { raw: { width, height, channels: 1 } })
    .toColourspace('srgb')
    .png()
    .toBuffer();
}

const item = (x, y) => (y % 20 < 10 && (x * 7 + (y % 20) * 13) % 11 < 3 ? 30 : 255);
const hardPairs = {
  'blank rows, one dot': [() => 255, (x, y) => (x === 9 && y === 500 ? 0 : 255)],
  'repeated rows, shifted': [item, (x, y) => (y < 27 ? 200 : item(x, y - 27))],
  'every other pixel differs': [() => 255, (x, y) => ((x + y) % 2) * 255],
  'a dot every 20 pixels': [() => 255, (x, y) => (x % 20 || y % 20 ? 255 : 0)],
  'every edge moved a little': [item, (x, y) => (3 * item(x, y) + item(x + 10, y)) / 4],
  'every pixel tinted': [item, (x, y) => item(x, y) - 6],
};
const rows = [];
for (const [name, shades] of Object.entries(hardPairs)) {
  const row = { pair: name };
  for (const [label, width, height] of [
    ['3.7 MP', 1280, 2890],
    ['37 MP', 1280, 28900],
  ]) {
    const { ms, MiB } = measure(
      'explain',
      { terminal },
      await Promise.all(shades.map((shade) => grey(width, height, shade))),
    );
    Object.assign(row, { [`${label}, ms`]: ms, [`${label}, MiB`]: MiB });
  }
  rows.push(row);
}
table('Counts, verdict and picture on hard pairs', rows);

function diff(expected, actual) {
  const { stdout, stderr } = spawnSync(process.execPath, ['dist/cli/main.js', 'diff', expected, actual], { cwd: root });
  if (!stdout.includes('px different')) throw new Error(String(stderr));
}

const commands = [];
for (const { label, expected, actual } of pages) {
  const results = await race({
    'stepglass diff': () => diff(expected, actual),
    'node, doing nothing': () => node('-e', ''),
    odiff: () => odiff(expected, actual),
  });
  commands.push({ page: label, ...results });
}
table('Whole commands (ms)', commands);
const smallMs = Math.min(...commands.map((row) => row['stepglass diff']));
target('stepglass diff on a small pair in 150 ms', `${figure(smallMs)} ms`, smallMs <= 150);
