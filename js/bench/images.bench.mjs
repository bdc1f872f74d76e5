// stepglass/core and the reporter's image work, from encoded bytes to the answer, beside the peers.
import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import sharp from 'sharp';
import { compare, drawDiff, scanDiff } from '../../dist/entries/core.mjs';
import { call } from '../../dist/wasm/call.js';
import { getComparator } from '../test/support/comparator.mjs';
import { figure, geometricMean, race, table, target } from './measure.mjs';
import { odiff, startOdiff } from './odiff.mjs';
import { screenshots } from './screenshots.mjs';

const pages = (await screenshots()).map((page) => ({
  ...page,
  bytes: [page.expected, page.actual, page.diff].map((path) => readFileSync(path)),
}));

function countWithPngjs(diff) {
  const { data } = PNG.sync.read(diff);
  let marks = 0;
  for (let i = 0; i < data.length; i += 4) if (data[i] === 255 && data[i + 2] === 0) marks++;
  return marks;
}

const terminal = { mode: 'blocks', colors: true, columns: 100 };
const describe = { observation: { name: 'page.png', result: 'differs' }, terminal, file: { text: 'diff.png' } };
const ratio = (rows, slow, fast) => geometricMean(rows.map((row) => row[slow] / row[fast]));
const times = (value) => `${figure(value)}×`;

// V8 optimises wasm in the background, once it has run for a while.
for (const { bytes } of pages.slice(0, 4)) {
  call('describeComparison', describe, bytes);
  compare(bytes[0], bytes[1]);
  drawDiff(bytes[0], bytes[1]);
}

const scans = [];
for (const { label, bytes } of pages) {
  const diff = bytes[2];
  const { different, antiAliased } = scanDiff(diff);
  if (different + antiAliased !== countWithPngjs(diff)) throw new Error(`${label}: the counts differ`);
  const results = await race({
    scanDiff: () => scanDiff(diff),
    'pngjs and a loop': () => countWithPngjs(diff),
    'sharp, decode only': () => sharp(diff).raw().toBuffer(),
    'whole failure': () => call('describeComparison', describe, bytes),
    'pngjs, decode only': () => PNG.sync.read(diff),
  });
  scans.push({ page: label, ...results });
}
table("Playwright's diff image (ms)", scans);
const [overPngjs, overSharp] = ['pngjs and a loop', 'sharp, decode only'].map((peer) => ratio(scans, peer, 'scanDiff'));
const whole = ratio(scans, 'whole failure', 'pngjs, decode only');
target('scanDiff at least 10× pngjs', times(overPngjs), overPngjs >= 10);
target("scanDiff faster than sharp's decode", times(overSharp), overSharp > 1);
target("a failure's summary, verdict and picture cost less than pngjs's decode", times(whole), whole < 1);

const comparisons = [];
for (const { label, bytes, expected, actual } of pages) {
  const { start, ...results } = await race({
    compare: () => compare(bytes[0], bytes[1]),
    drawDiff: () => drawDiff(bytes[0], bytes[1]),
    Playwright: () => getComparator('image/png')(bytes[1], bytes[0], {}),
    odiff: () => odiff(expected, actual),
    start: startOdiff,
  });
  // odiff is not charged for starting a process.
  comparisons.push({ page: label, ...results, odiff: results.odiff - start });
}
table('Two screenshots (ms)', comparisons);
const [overPlaywright, overOdiff] = ['Playwright', 'odiff'].map((peer) => ratio(comparisons, peer, 'compare'));
target("compare at least 5× Playwright's comparator", times(overPlaywright), overPlaywright >= 5);
target('compare 2× odiff', times(overOdiff), overOdiff >= 2);
const worstOverOdiff = Math.min(...comparisons.map((row) => row.odiff / row.compare));
target('compare level with odiff on every pair', times(worstOverOdiff), worstOverOdiff >= 1);

const lossless = [];
for (const { label, bytes } of pages.filter(({ name }) => name !== 'huge')) {
  const [expected, actual] = await Promise.all(
    bytes.slice(0, 2).map((png) => sharp(png).webp({ lossless: true }).toBuffer()),
  );
  compare(expected, actual);
  const results = await race({
    compare: () => compare(expected, actual),
    Playwright: () => getComparator('image/webp')(actual, expected, {}),
  });
  lossless.push({ page: label, ...results });
}
table('Two lossless WebP screenshots (ms)', lossless);
const worstOnWebP = Math.min(...lossless.map((row) => row.Playwright / row.compare));
target("compare level with Playwright's comparator on every WebP pair", times(worstOnWebP), worstOnWebP >= 1);
