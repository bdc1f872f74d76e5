import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readdirSync, statSync } from 'node:fs';
import { test } from 'node:test';
import { outline, readAttempts } from './support/kronikol-contract.mjs';
import { createProject, needsPlaywright, start } from './support/project.mjs';
import { handshakeFiles } from './support/timing.mjs';

const GREEN_SPEC = `const { test } = require('@playwright/test');
for (let i = 0; i < 5; i++) test('green ' + i, () => test.step('x'.repeat(i === 2 ? 300000 : 1), async () => {}));`;

function projectWith(t, options = {}, files = {}) {
  const config = { reporter: [['dot'], ['stepglass/kronikol', options]] };
  return createProject(t, { config, files: { 'a.spec.js': GREEN_SPEC, ...files } });
}

test('a wrong option stops the run, naming it', async (t) => {
  const { code, stdout, stderr } = await projectWith(t, { links: { Trace: 'https://example.com/{id}' } }).test();
  assert.notEqual(code, 0);
  assert.match(stdout + stderr, /stepglass\/kronikol: option links must be .*\{testId\}.*, got .*\{id\}/);
});

test('an unusable folder costs one line', async (t) => {
  const { code, stderr } = await projectWith(t, {}, { 'kronikol-results': 'a file' }).test();
  assert.equal(code, 0);
  assert.match(stderr, /^stepglass\/kronikol: nothing was recorded: ENOTDIR.*\n$/);
});

test('a broken core costs one line', async (t) => {
  const { code, stderr } = await projectWith(t, {}, { 'node_modules/stepglass/dist/core.wasm': 'cut' }).test();
  assert.equal(code, 0);
  assert.match(stderr, /^stepglass\/kronikol: a test was not recorded: the core stopped.* \(and 4 more\)\n$/);
});

test('a write that runs out of room leaves no part of its test', { skip: process.platform === 'win32' }, async (t) => {
  const project = projectWith(t);
  const limited = ['-c', 'ulimit -f 200; exec "$0" node_modules/@playwright/test/cli.js test', process.execPath];
  const { code, stderr } = await start('bash', limited, { cwd: project.dir });
  assert.equal(code, 0);
  assert.match(stderr, /^stepglass\/kronikol: a test was not recorded: EFBIG.*\n$/);
  const names = readAttempts(project.path('kronikol-results')).map(({ start }) => start.testName);
  assert.deepEqual(names, ['green 0', 'green 1', 'green 3', 'green 4']);
});

const ATTACHING_SPEC = `const { test } = require('@playwright/test');
for (let i = 0; i < 4; i++) test('attaches ' + i, async ({}, info) => {
  require('node:fs').writeFileSync(info.outputPath('log.txt'), 'log ' + i);
  await info.attach('log', { path: info.outputPath('log.txt') });
  info.attachments.push({ name: 'spec', path: __filename, contentType: 'text/plain' });
  await require('./handshake.js').waitForReporters(test);
});`;

test("a test's own files take no more room, and outlive preserveOutput", needsPlaywright('1.45'), async (t) => {
  const reporter = [['dot'], ['stepglass/kronikol'], ['./handshake.js']];
  const project = createProject(t, { config: { reporter }, files: { ...handshakeFiles, 'a.spec.js': ATTACHING_SPEC } });
  const saved = (name) => `kronikol-results/stepglass-attachments/${name}`;
  await project.test();
  assert.deepEqual(
    ['1-0-log.txt', '1-1-spec.js'].map((name) => statSync(project.path(saved(name))).nlink),
    [2, 1],
  );

  project.configure({ reporter, preserveOutput: 'never' });
  assert.equal((await project.test()).stderr, '');
  assert.equal(project.read(saved('4-0-log.txt')), 'log 3');
  assert.equal(readdirSync(project.path(saved(''))).length, 8);
});

test('a closed pipe loses nothing', async (t) => {
  const project = projectWith(t);
  project.write({ 'quiet.js': 'module.exports = class { printsToStdio = () => true; };' });
  const run = project.test(['--reporter=./quiet.js,stepglass/kronikol']);
  run.child.stdout.destroy();
  assert.equal((await run).code, 0);
  assert.equal(readAttempts(project.path('kronikol-results')).length, 5);
});

test('Ctrl-C ends the running test as failed', async (t) => {
  const spec = `const { test } = require('@playwright/test');
    test('waits', () => test.step('hang', () => new Promise(() => console.error('waiting'))));`;
  const project = projectWith(t, {}, { 'a.spec.js': spec });
  const run = project.test();
  await once(run.child.stderr, 'data');
  run.child.kill('SIGINT');
  await run;
  const [attempt] = readAttempts(project.path('kronikol-results'));
  assert.deepEqual([...outline(attempt), attempt.end.status], ['step 0 [] hang: failed', 'failed']);
});

test('two runs at once lose nothing, also when one writes a test again', async (t) => {
  const spec = `const { test } = require('@playwright/test');
    const { existsSync, writeFileSync } = require('node:fs');
    const { RUN, OTHER } = process.env;
    const meet = async (at) => {
      writeFileSync(RUN + at, '');
      while (!existsSync(OTHER + at)) await new Promise((resolve) => setTimeout(resolve, 10));
    };
    const late = RUN + '-secret1';
    test(RUN + ' first', ({}, info) => test.step('use ' + late, () => info.attach('note', { body: RUN })));
    test(RUN + ' meets', () => meet('begun'));
    test(RUN + ' last', () => test.step('log in with ' + late, () => { throw new Error('no'); }));`;
  const project = projectWith(t, {}, { 'a.spec.js': spec });
  const run = (RUN, OTHER) => project.test([`--output=out-${RUN}`], { env: { RUN, OTHER } });
  for (const { stdout, stderr } of await Promise.all([run('a', 'b'), run('b', 'a')])) {
    assert.match(stdout, /recorded 3 tests/);
    assert.equal(stderr, '');
  }
  const attempts = readAttempts(project.path('kronikol-results'));
  const notes = attempts.flatMap(({ attachments }) => attachments.filter(({ name }) => name === 'note'));
  assert.equal(attempts.length, 6);
  assert.deepEqual(notes.map(({ path }) => project.read(`kronikol-results/${path}`)).sort(), ['a', 'b']);
  assert.doesNotMatch(project.read('kronikol-results/taps/tests.jsonl'), /secret1/);
  assert.deepEqual(readdirSync(project.path('kronikol-results')).sort(), ['stepglass-attachments', 'taps']);
});
