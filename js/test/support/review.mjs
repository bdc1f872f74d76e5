// Images and run records made by hand, for the tests of accept and show that need no Playwright run.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';

export const sha256 = (content) => createHash('sha256').update(content).digest('hex');

/** A white image with a black bar of that length. `tint` changes its bytes, but too little for the comparator. */
export function bar(length, { tint = 0, height = 20 } = {}) {
  const png = new PNG({ width: 60, height });
  png.data.fill(255);
  for (let y = 4; y < 12; y++)
    for (let x = 0; x < length; x++) png.data.fill(tint, (y * 60 + x) * 4, (y * 60 + x) * 4 + 3);
  return PNG.sync.write(png);
}

export const recordName = (key) => `stepglass-${sha256(key).slice(0, 20)}.json`;

/** The files of a project in which the test `name` saw `name.png` go from `expected` to `actual`. */
export function recorded(name, { expected = bar(10), actual = bar(20), results = 'test-results', ...changes } = {}) {
  const snapshot = {
    name: `${name}.png`,
    state: 'differs',
    baseline: `shots/${name}.png`,
    baselineSha256: sha256(expected),
    expected: `${name}/expected.png`,
    actual: `${name}/actual.png`,
    actualSha256: sha256(actual),
    ...changes.snapshot,
  };
  const record = {
    format: 'stepglass-run-record',
    version: 1,
    test: { id: name, file: 'a.spec.js', line: 1, titles: [`${name} test`], ...changes.test },
    snapshots: [snapshot],
    recordings: [],
    ...changes.record,
  };
  return {
    'a.spec.js': '',
    [`shots/${name}.png`]: expected,
    [`${results}/${name}/expected.png`]: expected,
    [`${results}/${name}/actual.png`]: actual,
    [`${results}/${recordName(name)}`]: JSON.stringify(record),
  };
}

export const idOf = (edit) => sha256(edit).slice(0, 4);

/** Like `recorded`, for a snapshot with these causes. */
export function caused(name, edits, { snapshot, ...rest } = {}) {
  const causes = edits.map((edit, i) => ({
    id: idOf(edit),
    key: sha256(edit).slice(0, 16),
    kind: 'style',
    text: edit,
    edit,
    regions: [{ x: 10 * i, y: 4, width: 8, height: 8 }],
  }));
  return recorded(name, { ...rest, snapshot: { causes, ...snapshot }, record: { version: 2, ...rest.record } });
}

export const changeOf = (fingerprint, text = '1 region changed') => ({
  change: {
    verdict: { kind: 'content', text },
    regions: [{ x: 10, y: 4, width: 10, height: 8 }],
    shifts: [],
    fingerprint,
  },
});

export function readRecords(dir) {
  return readdirSync(dir)
    .filter((name) => /^stepglass-\w+\.json$/.test(name))
    .map((name) => JSON.parse(readFileSync(join(dir, name), 'utf8')));
}

/** What `accept` did, as `{ 'snapshot.png': 'accepted' or the reason for refusing }`. */
export function outcomes({ stdout, stderr }) {
  const accepted = [...stdout.matchAll(/^(?:accepted|would accept) (.+?) · /gm)].map(([, name]) => [name, 'accepted']);
  const refused = [...stderr.matchAll(/^refused (.+?) · .*\n {2}(.*)/gm)].map(([, name, reason]) => [name, reason]);
  return Object.fromEntries([...accepted, ...refused]);
}

/** For `imageSpec`: the baseline, two changes, and two that differ only in bytes or in size. */
export const imageFiles = {
  'img/old.png': bar(10),
  'img/new.png': bar(20),
  'img/other.png': bar(30),
  'img/tinted.png': bar(20, { tint: 2 }),
  'img/tall.png': bar(10, { height: 30 }),
};

export const imageSpec = (body) => `const { test, expect } = require('@playwright/test');
const image = (name) => require('fs').readFileSync(__dirname + '/img/' + name + '.png');
const byRetry = (...names) => image(names[test.info().retry]);
${body}`;

/** Puts stepglass/register at the top of a project's config. */
export function register(project) {
  project.write({ 'playwright.config.js': `require('stepglass/register');\n${project.read('playwright.config.js')}` });
  return project;
}

export const statusOf = async (project, ...args) =>
  JSON.parse((await project.stepglass(['status', '--json', ...args])).stdout);
