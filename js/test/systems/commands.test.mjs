// The reporters and every command on one operating system, with no browser. Under Wine, results also go to Linux and back.
import assert from 'node:assert/strict';
import { cpSync, existsSync, rmSync } from 'node:fs';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { confirm, startServer, titlesOf } from '../support/diffdeck.mjs';
import { readAttempts } from '../support/kronikol-contract.mjs';
import { bar, imageFiles, outcomes, register, statusOf } from '../support/review.mjs';
import { host, projectOn, underTest } from './machine.mjs';

const SPEC = 'e2e/my cart/a.spec.js';
const baseline = (name, { platform } = underTest) => `${SPEC}-snapshots/${name}-${platform}.png`;
const RESULTS = "ci's (results) & é";

const files = {
  ...imageFiles,
  [SPEC]: `const { test, expect } = require('@playwright/test');
    const fs = require('fs');
    const image = (name) => fs.readFileSync('img/' + name + '.png');
    test('total é', () => expect.soft(image('new')).toMatchSnapshot('total.png'));
    test('nested', () => expect.soft(image('other')).toMatchSnapshot(['top', 'head.png']));
    test('same', () => expect(image('old')).toMatchSnapshot('same.png'));
    test('clip', async ({}, info) => {
      const path = info.outputPath('video.webm');
      await test.step('film', () => fs.writeFileSync(path, 'frames'));
      info.attachments.push({ name: 'video', path, contentType: 'video/webm' });
    });`,
};
for (const machine of [host, underTest]) {
  for (const name of ['total', 'top/head', 'same', 'unused']) files[baseline(name, machine)] = bar(10);
}

const config = {
  testDir: 'e2e',
  outputDir: RESULTS,
  timeout: 0,
  reporter: [['stepglass'], ['stepglass/diffdeck'], ['stepglass/kronikol'], ['blob']],
};

function assertAccepted(project, run, machine) {
  assert.deepEqual(outcomes(run), { 'total.png': 'accepted', 'top/head.png': 'accepted' }, run.stdout + run.stderr);
  assert.deepEqual(project.read(baseline('total', machine), null), bar(20));
  assert.deepEqual(project.read(baseline('top/head', machine), null), bar(30));
  project.write(files);
}

function printedCommand({ stdout, stderr }, words) {
  const line = new RegExp(`npx --no stepglass ${words}.*`).exec(stdout + stderr)?.[0];
  assert.ok(line, `no "${words}" in:\n${stdout}${stderr}`);
  return line;
}

test(`on ${underTest.platform}`, async (t) => {
  const project = register(projectOn(t, underTest, { config, files }));
  const inResults = ['--from', RESULTS];
  let isOpen = false;
  const server = await startServer(t, (_, response) => (isOpen ? confirm(response) : response.writeHead(401).end()));
  await project.linkProgram();
  const run = await project.test([], { env: server.env });

  await t.test('the terminal reporter shows each diff, and the digest', () => {
    assert.match(run.stdout, /2 failed[\s\S]*2 passed/, run.stderr);
    assert.equal(run.stdout.match(/px different/g).length, 2);
    assert.match(run.stdout, /2 snapshots differ/);
    assert.doesNotMatch(run.stdout + run.stderr, /could not|stepglass\/register:/);
  });
  await t.test("Kronikol's records hold every test, with portable paths", () => {
    const attempts = readAttempts(project.path('kronikol-results'));
    assert.deepEqual(
      attempts.map(({ start, end }) => [start.sourceFile, end.status]),
      ['failed', 'failed', 'passed', 'passed'].map((status) => [SPEC, status]),
    );
    assert.ok(attempts[0].attachments.length > 0);
  });
  await t.test('a video that DiffDeck refused is sent by the printed command', async () => {
    assert.deepEqual(titlesOf(server), ['clip']);
    isOpen = true;
    const { code, stderr } = await project.shell(printedCommand(run, 'upload'), { env: server.env });
    assert.equal(code, 0, stderr);
    assert.deepEqual([titlesOf(server), String(server.uploads[1].bytes)], [['clip', 'clip'], 'frames']);
    assert.ok(!existsSync(project.path('stepglass-unsent')));
  });
  await t.test('status names the snapshots and the unused baseline', async () => {
    const { snapshots, unused } = await statusOf(project, ...inResults);
    assert.deepEqual(
      snapshots.map((snapshot) => snapshot.baseline),
      [baseline('total'), baseline('top/head')],
    );
    assert.deepEqual(unused, [baseline('unused')]);
  });
  await t.test('the printed accept command works in the shell', async () => {
    const accepted = await project.shell(printedCommand(run, 'accept --cause'));
    assert.deepEqual(outcomes(accepted), { 'total.png': 'accepted' }, accepted.stderr);
    assert.deepEqual(project.read(baseline('total'), null), bar(20));
    project.write(files);
  });
  await t.test('prune removes only the unused baseline', async () => {
    assert.equal((await project.stepglass(['prune', ...inResults])).code, 0);
    assert.deepEqual(
      Object.keys(files).filter((path) => !existsSync(project.path(path))),
      [baseline('unused')],
    );
    project.write(files);
  });

  const dataOf = (html) => JSON.parse(/<script[^>]* id="data"[^>]*>(.*?)<\/script>/s.exec(html)[1]);
  await t.test('show writes a page that finds its images', async () => {
    const { stdout } = await project.stepglass(['show', ...inResults]);
    assert.match(stdout, /^file:\/\/\/.*\/my%20shop%20%C3%A9%23-\w+\/.*\/stepglass\.html\n$/);
    const [{ images }] = dataOf(project.read(`${RESULTS}/stepglass.html`)).snapshots;
    assert.deepEqual(project.read(`${RESULTS}/${decodeURIComponent(images.actual)}`, null), bar(20));
  });
  await t.test('show --serve serves images, accepts and undoes', async (t) => {
    const serving = project.stepglass(['show', '--serve', ...inResults]);
    t.after(() => serving.child.kill());
    while (!serving.printed().stdout.includes('\n') && serving.child.exitCode === null) await sleep(100);
    const url = serving.printed().stdout.trim();
    const { snapshots, accepting } = dataOf(await (await fetch(url)).text());
    assert.deepEqual(Buffer.from(await (await fetch(url + snapshots[0].images.actual)).arrayBuffer()), bar(20));
    for (const [action, length] of Object.entries({ accept: 20, undo: 10 })) {
      const request = { method: 'POST', headers: { origin: new URL(url).origin }, body: `${accepting.set}:1` };
      assert.equal((await (await fetch(url + action, request)).json()).done, 1);
      assert.deepEqual(project.read(baseline('total'), null), bar(length));
    }
  });

  const native = (path) => (underTest.platform === 'win32' ? path.replaceAll('/', '\\') : path);
  await t.test('diff compares a pair', async () => {
    const { code, stdout } = await project.stepglass(['diff', native('img/old.png'), 'img/new.png', '--out', 'd.png']);
    assert.deepEqual([code, /80 px different/.test(stdout), existsSync(project.path('d.png'))], [1, true, true]);
  });
  await t.test('diff compares folders, and its printed command writes the page', async () => {
    project.write({ 'v 1/x/a.png': bar(10), 'v 2/x/a.png': bar(20), 'v 2/x/b.png': bar(5) });
    const compared = await project.stepglass(['diff', native('v 1/'), native('v 2/')]);
    assert.equal(compared.code, 1);
    assert.equal((await project.shell(printedCommand(compared, 'diff'))).stderr, '');
    const { snapshots } = dataOf(project.read('test-results/diff/stepglass.html'));
    assert.deepEqual(snapshots.map(({ test, name }) => `${name} in ${test}`).sort(), ['a.png in x', 'b.png in x']);
    rmSync(project.path('test-results'), { recursive: true });
  });
  await t.test('diff --since compares with a commit', { skip: underTest !== host && 'Wine has no git' }, async () => {
    const git = 'git -c user.name=a -c user.email=a@example.test -c commit.gpgsign=false';
    assert.equal((await project.shell(`${git} init && ${git} add e2e && ${git} commit -m a`)).code, 0);
    project.write({ [baseline('total')]: bar(20) });
    const { stdout, stderr } = await project.stepglass(['diff', '--since', 'HEAD', 'e2e', '--json']);
    assert.equal(stderr, '');
    assert.deepEqual(
      JSON.parse(stdout).snapshots.map(({ name, marks }) => [name, Boolean(marks)]),
      [[baseline('total'), true]],
    );
    rmSync(project.path('.git'), { recursive: true });
    project.write(files);
  });

  const other = register(projectOn(t, host, { config, files }));
  await other.test();
  for (const [from, machine, to, way] of [
    [project, underTest, other, `${underTest.platform} to ${host.platform}`],
    [other, host, project, `${host.platform} to ${underTest.platform}`],
  ]) {
    await t.test(`results go from ${way}`, async () => {
      cpSync(from.path(RESULTS), to.path('download'), { recursive: true });
      assertAccepted(to, await to.stepglass(['accept', '--all', '--from', 'download']), machine);
    });
    await t.test(`a blob report goes from ${way}`, async () => {
      cpSync(from.path('blob-report'), to.path('blobs'), { recursive: true });
      const merged = await to.playwright(['merge-reports', '--reporter=stepglass', 'blobs']);
      assert.match(merged.stdout, /2 snapshots differ/, merged.stderr);
      assertAccepted(to, await to.stepglass(['accept', '--all']), machine);
    });
  }
});
