// What Kronikol would draw from the core's records, by the contract checker and by real PlantUML.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { callWithOutputs } from '../../dist/wasm/call.js';
import { callOutline, outline, readAttempts } from './support/kronikol-contract.mjs';
import { temporaryDir } from './support/project.mjs';

const START = Date.UTC(2026, 0, 2);
const step = (startMs, category, title, subtitle, more) => ({
  startMs,
  durationMs: 5,
  category,
  title,
  subtitle,
  ...more,
});
const get = (path, start, end, more) => ({
  method: 'GET',
  url: `http://shop.test${path}`,
  startTime: START + start,
  ...(end === undefined ? {} : { endTime: START + end, status: 200 }),
  ...more,
});

function record(t, steps, seen = [], secrets = []) {
  const batches = callWithOutputs('kronikolMaskCalls', { calls: seen.map((call, id) => ({ id, ...call })) }).outputs;
  const attempt = {
    testId: 'id',
    file: 'a.spec.js',
    sourceFile: 'a.spec.js',
    sourceLine: 1,
    titles: ['a'],
    status: 'passed',
    test: { playwright: '1.66.1', startTime: START, durationMs: 100, steps, known: { secrets } },
  };
  const [tests, capture] = callWithOutputs('kronikolRecords', attempt, batches).outputs;
  const dir = temporaryDir(t);
  mkdirSync(join(dir, 'taps'));
  writeFileSync(join(dir, 'taps/tests.jsonl'), tests);
  writeFileSync(join(dir, 'taps/ui.ndjson'), capture);
  return readAttempts(dir)[0];
}

test('each call nests under the action in which it began', (t) => {
  const steps = [
    step(10, 'test.step', 'Given a shop'),
    step(10, 'pw:api', 'Navigate', '/'),
    step(20, 'pw:api', 'Click', "getByText('Pay')"),
    step(30, 'pw:api', 'POST', '/seed'),
    step(40, 'pw:api', 'GET', '/left-out'),
  ];
  const calls = [
    get('/early', -5, 2),
    get('/same-moment', 10, 10),
    get('/outlasts', 12, 500),
    get('/refused', 21, 22, { status: undefined, failure: 'net::ERR_CONNECTION_REFUSED' }),
    get('/hangs/swordfish', 23),
    get('/admin', 24, 25, { caller: 'Admin' }),
    get('/seed', 31, 30.5, { method: 'POST' }),
  ];
  const attempt = record(t, steps, calls.toReversed(), ['swordfish']);
  assert.deepEqual(callOutline(attempt), [
    'web: GET /early 200',
    'Open /: GET /same-moment 200',
    'Open /: GET /outlasts 200',
    'Click "Pay": GET /refused !net::ERR_CONNECTION_REFUSED',
    'Click "Pay": GET /hangs/••• …',
    'Admin: GET /admin 200',
    'Send POST /seed: POST /seed 200',
  ]);
  assert.equal(attempt.records.length, 4);
});

test('10,000 calls still nest, and the telling ones stay', (t) => {
  const polls = Array.from({ length: 9998 }, (_, i) => get(`/poll?n=${i}`, 1 + i / 1000, 50));
  const calls = [...polls, get('/rare', 60, 61), get('/poll?n=last', 62, 63, { status: 500 })];
  const attempt = record(t, [step(0, 'pw:api', 'Reload')], calls);
  assert.ok(attempt.calls.every(({ parent }) => parent?.method === 'Reload'));
  assert.deepEqual(callOutline(attempt).slice(-2), ['Reload: GET /rare 200', 'Reload: GET /poll?n=last 500']);
  assert.equal(outline(attempt).at(-1), 'step 0 [] Not drawn: 5501 more calls: passed');
  assert.equal(attempt.calls.length, 10_000 - 5501);
});

const MARKUP = [
  '.card__head .card__title',
  '//div//b',
  '.btn--a.btn--b',
  '**/a/** ~~b~~ ~_c',
  'a ""b"" [[c]] ___d___',
  '<b>a</b> <color:red>b <&star>',
  '&#65; <U+0041> C:\\new\\table',
  "%date() /' a '/",
  '* a',
  '= a',
  '# a',
  '| a | b |',
  "'a' b",
  '!include a',
  '-- a --',
  '.. a ..',
  'end note',
  '@enduml',
];
// PlantUML of 2020 drops them from a one-line note, whatever follows. They must still start no new line.
const withoutBackslashes = (text) => text.replaceAll('\\', '');
const visible = (text) => text.replaceAll('\u200b', '');

function recordMarkup(t) {
  const steps = MARKUP.flatMap((text, i) => [
    step(i, 'test.step', text),
    step(i, 'pw:api', 'Click', `getByText(${JSON.stringify(text)})`),
    step(i, 'expect', `is ${text}`, undefined, { error: { message: text } }),
  ]);
  return record(t, steps).records;
}

test('a step list shows labels as they were written, and plain ones keep their bytes', (t) => {
  const bars = recordMarkup(t).filter(({ event }) => event === 'step');
  assert.deepEqual(
    bars.map(({ keyword, text }) => visible(keyword ? `${keyword} ${text}` : text)),
    MARKUP,
  );
  const plain = 'open https://shop.test/a--b, type <input> 50%';
  assert.equal(record(t, [step(0, 'test.step', plain)]).records[0].text, plain);
});

test('PlantUML draws labels as they were written', {
  skip: !!spawnSync('plantuml', ['-version']).error && 'needs plantuml',
}, (t) => {
  // The three forms in which Kronikol writes them.
  const drawn = recordMarkup(t).map(({ event, keyword, text, method, error }) => {
    if (event === 'assertion') return [`hnote across #red\n${text}\n${error}\nend note`, text, error];
    const label = method ?? (keyword ? `${keyword} ${text}` : text);
    return [event ? `hnote across #black:<color:white>${label}` : `User -> web: ${label}`, label];
  });
  // Debian's PlantUML is older than `across`.
  const source = `@startuml\nUser -> web\n${drawn.map(([line]) => line.replace('across', 'over web')).join('\n')}\n@enduml`;
  const svg = spawnSync('plantuml', ['-pipe', '-tsvg', '-charset', 'UTF-8'], {
    input: source,
    encoding: 'utf8',
  }).stdout;
  const entities = { lt: '<', gt: '>', amp: '&', quot: '"' };
  const texts = Array.from(svg.matchAll(/<text [^>]*>([^<]*)</g), ([, text]) =>
    visible(text.replace(/&(#?)(\w+);/g, (_, isCode, name) => (isCode ? String.fromCodePoint(name) : entities[name]))),
  );
  assert.deepEqual(
    texts.filter((text) => text !== 'User' && text !== 'web').map(withoutBackslashes),
    drawn.flatMap(([, ...labels]) => labels.map(visible)).map(withoutBackslashes),
  );
});
