import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import * as entry from 'stepglass/diffdeck';
import { gatherTest } from '../../dist/playwright/steps.js';
import { findDestination, setting } from '../../dist/reporters/diffdeck/settings.js';
import { closedOrigin } from './support/closed-origin.mjs';
import { confirm, startServer, TOKEN } from './support/diffdeck.mjs';

const require = createRequire(import.meta.url);
const peer = require('@diffdeckai/playwright-reporter');

test("both module kinds have every export of DiffDeck's reporter", () => {
  const required = require('stepglass/diffdeck');
  assert.deepEqual(Object.keys(entry).sort(), Object.keys(peer).sort());
  for (const [name, value] of Object.entries(entry)) {
    assert.equal(value, required[name]);
    if (typeof peer[name] !== 'function') assert.equal(value, peer[name]);
  }
});

test('an option wins, then the first variable that is not blank', (t) => {
  const names = ['DIFFDECK_BRANCH', 'GITHUB_HEAD_REF', 'GITHUB_REF_NAME', 'CI_COMMIT_REF_NAME', 'GIT_BRANCH'];
  const commits = ['DIFFDECK_COMMIT', 'GITHUB_SHA', 'CI_COMMIT_SHA', 'GIT_COMMIT'];
  const { env } = process;
  t.after(() => Object.assign(process, { env }));
  for (const [option, variables] of Object.entries({ branch: names, commitSha: commits })) {
    process.env = Object.fromEntries(variables.map((name) => [name, ` ${name}\n`]));
    assert.equal(setting({ [option]: 'given' }, option), 'given');
    for (const name of variables) {
      assert.equal(setting({}, option), name);
      process.env[name] = ' ';
    }
    assert.equal(setting({}, option), undefined);
  }
  assert.equal(findDestination({}), undefined);
  assert.equal(findDestination({ token: 't' }).url.href, `https://diffdeck.ai${entry.RECORDINGS_PATH}`);
  process.env.DIFFDECK_MODE = 'wirte';
  assert.throws(() => new entry.default(), /DIFFDECK_MODE must be one of upload, write/);
});

test('a wrong option is named, and a secret is not quoted', () => {
  for (const [options, message] of [
    [{ tokn: 'x' }, /unknown option 'tokn'/],
    [{ token: 'abc\ndef' }, /option token must be a string of printable ASCII characters$/],
    [{ host: 'ftp://ann:secret@x' }, /option host must be an http or https URL.*diffdeck\.ai$/],
    [{ stepCategories: 'expect' }, /must be an array of strings/],
    [{ uploadTimeout: 0 }, /must be a whole number from 1/],
  ]) {
    assert.throws(() => new entry.default(options), message);
  }
  assert.equal(new entry.default({ token: null, mode: 'write', configDir: '.' }).printsToStdio(), false);
});

test('postRecording sends what the original does, and follows no redirect', async (t) => {
  const server = await startServer(t, ({ fields }, response) => {
    if (fields.status === 'passed') confirm(response);
    else response.writeHead(Number(fields.status), { Location: '/elsewhere' }).end('<html>');
  });
  const upload = {
    video: Buffer.from('frames'),
    videoType: 'video/webm',
    filename: 'v.webm',
    testTitle: 'title',
    status: 'passed',
    durationMs: 1.6,
    retries: 0,
    branch: '',
    metadata: { steps: [] },
  };
  const outcome = await entry.postRecording(server.host, TOKEN, upload);
  assert.deepEqual(outcome, await peer.postRecording(server.host, TOKEN, upload));
  assert.deepEqual(server.uploads[0].fields, server.uploads[1].fields);
  assert.equal((await entry.postRecording(server.host, TOKEN, { ...upload, status: '402' })).gated, true);
  assert.equal((await entry.postRecording(server.host, TOKEN, { ...upload, status: '307' })).status, 307);
  assert.equal((await entry.postRecording(server.host, TOKEN, { ...upload, status: '200' })).ok, false);
  assert.equal(server.uploads.length, 5);
  assert.equal((await entry.postRecording(await closedOrigin(t), TOKEN, upload)).status, 0);
});

test('steps are gathered however deep they nest, with their attachments', () => {
  const startTime = new Date(0);
  const attachments = [{ name: 'other' }, { name: 'own' }];
  let steps = [
    { title: 'leaf', category: 'test.step', startTime, duration: 1, steps: [], attachments: [attachments[1]] },
  ];
  for (let i = 0; i < 50_000; i++) steps = [{ title: 'level', category: 'test.step', startTime, duration: 1, steps }];
  const gathered = gatherTest(
    { startTime, duration: 1, steps, errors: [], attachments },
    { rootDir: '/', version: '' },
  );
  assert.equal(gathered.steps.at(-1).depth, 50_000);
  assert.deepEqual(gathered.steps.at(-1).attachments, [1]);
});
