// The reporter in real runs with made-up videos, against servers and disks that misbehave.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { test } from 'node:test';
import { closedOrigin } from './support/closed-origin.mjs';
import {
  attachingSpec,
  confirm,
  filesUnder,
  sidecarsUnder,
  startServer,
  TOKEN,
  titlesOf,
} from './support/diffdeck.mjs';
import { createProject, temporaryDir } from './support/project.mjs';
import { expiryFiles, PATIENCE_MS, printed } from './support/timing.mjs';

function projectWith(t, spec, options = {}, files = {}) {
  return createProject(t, {
    config: { reporter: [['stepglass/diffdeck', { uploadTimeout: PATIENCE_MS, ...options }]] },
    files: { 'a.spec.js': spec, ...files },
  });
}

const closing = (uploaded, saved, skipped) =>
  new RegExp(`^DiffDeck: ${uploaded} uploaded, ${saved} saved for later, ${skipped} skipped$`, 'm');

function assertSaved(project, count, unconfirmed = 0) {
  const saved = sidecarsUnder(project.path('stepglass-unsent'));
  assert.equal(saved.length, count);
  assert.equal(filesUnder(project.path('stepglass-unsent'), '.unconfirmed').length, unconfirmed);
  for (const { test, videoPath } of saved) assert.equal(readFileSync(videoPath, 'utf8'), `frames of ${test}`);
  const files = filesUnder(project.path('stepglass-unsent')).filter((path) => !path.endsWith('.claim'));
  assert.equal(files.length, 2 * count);
  for (const path of files) assert.ok(!readFileSync(path, 'utf8').includes(TOKEN));
}

test('each answer gets its own treatment', async (t) => {
  const elsewhere = await startServer(t);
  const server = await startServer(t, ({ fields, url }, response, uploads) => {
    const attempt = uploads.filter((upload) => upload.fields.testTitle === fields.testTitle).length;
    const answers = {
      'clip 0': () => attempt === 1 && response.writeHead(429, { 'Retry-After': '1' }).end(),
      'clip 1': () => attempt === 1 && response.writeHead(503).end(),
      'clip 2': () => response.writeHead(500).end(JSON.stringify({ error: `no use for ${TOKEN}\x1b[2J\nat all` })),
      'clip 3': () => response.socket.resetAndDestroy(),
      'clip 4': () => url !== '/moved' && response.writeHead(307, { Location: '/moved' }).end(),
      'clip 5': () => response.writeHead(200).end('not JSON'),
    };
    if (!answers[fields.testTitle]()) confirm(response);
  });
  const project = projectWith(t, attachingSpec(6));
  const { code, stdout, stderr } = await project.test([], { env: server.env });
  const attempts = (title) => server.uploads.filter(({ fields }) => fields.testTitle === title);

  assert.equal(code, 0);
  assert.deepEqual(
    [0, 1, 2, 3, 4, 5].map((i) => attempts(`clip ${i}`).length),
    [2, 2, 1, 1, 2, 1],
  );
  assert.ok(attempts('clip 0')[1].at - attempts('clip 0')[0].at >= 990);
  assert.match(stdout, closing(4, 2, 0));
  assert.match(stderr, /^DiffDeck: the server answered 500: no use for ••• at all \("clip 2"\)$/m);
  assert.match(stderr, /^DiffDeck: the connection broke: .* \("clip 3"\)$/m);
  assertSaved(project, 2, 1);

  await t.test('and the printed commands send the rest, after the next run too', async () => {
    assert.match(stdout, /^ {2}To send what was saved: npx --no stepglass upload stepglass-unsent$/m);
    rmSync(project.path('test-results'), { recursive: true });
    assert.equal((await project.stepglass(['upload', 'stepglass-unsent'], { env: elsewhere.env })).code, 1);
    assert.deepEqual(titlesOf(elsewhere), ['clip 2']);
    assert.match(
      stdout,
      /^ {2}Possibly delivered.*: 1 saved video\n.*: npx --no stepglass upload stepglass-unsent --resend$/m,
    );
    assert.equal((await project.stepglass(['upload', 'stepglass-unsent', '--resend'], { env: elsewhere.env })).code, 0);
    for (const { fields } of elsewhere.uploads) assert.deepEqual(fields, attempts(fields.testTitle)[0].fields);
    assert.equal(elsewhere.uploads.length, 2);
    assert.ok(!existsSync(project.path('stepglass-unsent')));
  });
});

for (const [what, status, said] of [
  ['a missing add-on', 402, /recordings add-on/g],
  ["a proxy's sign-in page", 200, /answered 200 with a web page/g],
  ['a refused token', 401, /check the token/g],
  ['a redirect to another origin', 307, /redirects to http:\/\/127\.0\.0\.1:\d+\/\?sig=•••,/g],
]) {
  test(`${what} is told once and ends the uploads`, async (t) => {
    const other = await startServer(t);
    const server = await startServer(t, (_upload, response) =>
      response.writeHead(status, { Location: `${other.host}/?sig=abc` }).end('<!doctype html><title>Sign in</title>'),
    );
    const project = projectWith(t, attachingSpec(10));
    const { code, stdout, stderr } = await project.test([], { env: server.env });
    assert.equal(code, 0);
    assert.equal(stderr.match(said).length, 1);
    assert.match(stdout, closing(0, 10, 0));
    assert.ok(server.uploads.length <= 4);
    assert.equal(other.uploads.length, 0);
    assertSaved(project, 10);
  });
}

test('a silent server costs one wait, not one for each video', async (t) => {
  const server = await startServer(t, () => {});
  const project = projectWith(t, attachingSpec(20), {}, expiryFiles);
  const running = project.test([], { env: { ...server.env, NODE_OPTIONS: '--require ./expiry.js' } });
  await Promise.all([printed(running, 'still sending, 20 to go'), server.received(4)]);
  running.child.kill('SIGUSR2');
  const { code, stdout, stderr } = await running;
  assert.equal(code, 0);
  assert.equal(server.uploads.length, 4);
  assert.match(stderr, /the server went silent: no progress in 120 s \("clip \d" and 3 more\)/);
  assert.match(stdout, closing(0, 20, 0));
  assertSaved(project, 20, 4);
});

test('a dead server is retried, then everything is saved', async (t) => {
  const env = { DIFFDECK_HOST: await closedOrigin(t), DIFFDECK_TOKEN: TOKEN };
  const project = projectWith(t, attachingSpec(20));
  const { code, stdout, stderr } = await project.test([], { env });
  assert.equal(code, 0);
  assert.equal(stderr.match(/could not connect: connect ECONNREFUSED/g).length, 1);
  assert.match(stdout, closing(0, 20, 0));
  assertSaved(project, 20);
});

const lastTestHangs = `test('hangs', async () => { console.log('hanging'); await new Promise(() => {}); });`;

for (const [when, signal, cue, after, code] of [
  ['Ctrl-C during the tests', 'SIGINT', 'hanging', lastTestHangs, 130],
  ['Ctrl-C during the last wait', 'SIGINT', 'still sending, 6 to go', '', 0],
  ['a killed runner', 'SIGKILL', 'still sending, 6 to go', '', null],
]) {
  test(`${when} keeps every unconfirmed video`, async (t) => {
    const server = await startServer(t, () => {});
    const project = projectWith(t, attachingSpec(6, after));
    const running = project.test([], { env: server.env });
    await Promise.all([printed(running, cue), server.received(4)]);
    running.child.kill(signal);
    const result = await running;
    assert.equal(result.code, code);
    if (signal === 'SIGINT') assert.match(result.stdout, /6 saved for later.*\n {2}To send what was saved/);
    assertSaved(project, 6, 4);

    const later = await startServer(t);
    assert.match((await project.stepglass(['upload'], { env: later.env })).stdout, /^4 possibly delivered.*--resend/m);
    assert.deepEqual(titlesOf(later), ['clip 4', 'clip 5']);
  });
}

test('odd attachments and a crashed worker cost a line at most', async (t) => {
  const server = await startServer(t);
  const spec = `
    const { test } = require('@playwright/test');
    const fs = require('fs');
    const push = (testInfo, name, content, contentType = 'video/webm') => {
      const path = testInfo.outputPath(name);
      if (content !== undefined) fs.writeFileSync(path, content);
      testInfo.attachments.push({ name: 'video', path, contentType });
    };
    test('none', () => {});
    test('empty', ({}, testInfo) => push(testInfo, 'video.webm', ''));
    test('vanished', ({}, testInfo) => push(testInfo, 'video.webm'));
    test('crashes', () => process.exit(3));
    test('inline', ({}, testInfo) => testInfo.attach('video', { body: Buffer.from('in memory'), contentType: 'video/mp4' }));
    test('two "quoted" é', async ({}, testInfo) => {
      await test.step('token ' + process.env.DIFFDECK_TOKEN, () => {});
      push(testInfo, 'a "b" é#\\\\.webm', 'first');
      push(testInfo, 'second.mp4', 'second', 'video/mp4');
    });`;
  const project = projectWith(t, spec, { revealInput: true, stepCategories: ['test.step'], align: 'test-start' });
  const { code, stdout, stderr } = await project.test([], { env: server.env });
  assert.equal(code, 1);
  assert.match(stdout, closing(3, 0, 4));
  assert.match(stderr, /^DiffDeck: ENOENT.*\("vanished"\)\n$/);
  const sent = Object.fromEntries(server.uploads.map((upload) => [upload.bytes, upload]));
  assert.deepEqual(
    ['in memory', 'first', 'second'].map((bytes) => [sent[bytes].fields.videoType, sent[bytes].video.type]),
    ['video/mp4', 'video/webm', 'video/mp4'].map((type) => [type, type]),
  );
  assert.equal(decodeURIComponent(sent.first.video.name), 'a "b" é#\\.webm');
  assert.equal(sent.first.fields.testTitle, 'two "quoted" é');
  assert.deepEqual(
    sent.first.metadata.steps.map(({ title }) => title),
    ['token •••'],
  );
  assert.ok(!('branch' in sent.first.fields));
  assert.ok(!existsSync(project.path('stepglass-unsent')));
});

test('an unusable unsent folder gives way to a temporary one', async (t) => {
  const server = await startServer(t, (_upload, response) => response.writeHead(500).end());
  const project = projectWith(t, attachingSpec(2), {}, { 'stepglass-unsent': 'a file' });
  const { code, stdout } = await project.test([], { env: { ...server.env, TMPDIR: temporaryDir(t, 'with space') } });
  assert.equal(code, 0);
  assert.equal(sidecarsUnder(/stepglass upload '(.*)'$/m.exec(stdout)[1]).length, 2);
});

// Loaded before the reporter, in the runner alone.
const sabotage = (code) => ({ 'sabotage.js': `${code}\nmodule.exports = class {};` });
const sabotaged = (options = {}) => ({ reporter: [['./sabotage.js'], ['stepglass/diffdeck', options]] });

test('on a full disk videos are still sent, and no half-written sidecar is left', async (t) => {
  const server = await startServer(t);
  const full = sabotage(`const fs = require('fs');
    const write = fs.writeFileSync;
    fs.writeFileSync = (path, content, ...rest) => {
      if (!String(path).endsWith('.partial')) return write(path, content, ...rest);
      write(path, content.subarray(0, 10));
      throw Object.assign(new Error('ENOSPC: no space left on device, write'), { code: 'ENOSPC' });
    };`);
  const project = projectWith(t, attachingSpec(2), {}, full);
  project.configure(sabotaged());
  const uploading = await project.test([], { env: server.env });
  assert.match(uploading.stdout, closing(2, 0, 0));
  assert.deepEqual(filesUnder(project.path('stepglass-unsent')), []);

  const writing = await project.test([], { env: { DIFFDECK_MODE: 'write' } });
  assert.equal(writing.code, 0);
  assert.match(writing.stderr, /^(DiffDeck: no sidecar could be saved \(ENOSPC\) for .*\n){2}$/);
  assert.equal(filesUnder(project.path('test-results'), '.webm').length, 2);
  assert.deepEqual([...filesUnder(project.dir, '.partial'), ...filesUnder(project.dir, '.webm.json')], []);
});

test('a video with no room for its sidecar is saved in the temporary folder', async (t) => {
  const server = await startServer(t, (_upload, response) => response.writeHead(500).end());
  const projectIsFull = sabotage(`const fs = require('fs');
    const write = fs.writeFileSync;
    fs.writeFileSync = (path, ...rest) => {
      if (!String(path).startsWith(__dirname) || !String(path).endsWith('.partial')) return write(path, ...rest);
      throw Object.assign(new Error('ENOSPC: no space left on device, write'), { code: 'ENOSPC' });
    };`);
  const project = projectWith(t, attachingSpec(2), {}, projectIsFull);
  project.configure(sabotaged());
  for (const env of [server.env, { DIFFDECK_MODE: 'write' }]) {
    const TMPDIR = temporaryDir(t);
    const { stdout } = await project.test([], { env: { ...env, TMPDIR } });
    assert.match(stdout, /2 saved for later, 0 skipped/);
    assert.equal(sidecarsUnder(TMPDIR).length, 2);
    assert.deepEqual(filesUnder(project.path('stepglass-unsent')), []);
  }
});

test('a trap in the core costs one timeline, and a broken core no video', async (t) => {
  const server = await startServer(t);
  const trapOnce = sabotage(`const { Instance } = require('./node_modules/stepglass/dist/wasm/instance.js');
    const { exchange } = Instance.prototype;
    Instance.prototype.exchange = function (parts) {
      if (String(parts[0]) !== 'diffdeckSidecars') return exchange.call(this, parts);
      Instance.prototype.exchange = exchange;
      throw new WebAssembly.RuntimeError('unreachable');
    };`);
  const project = projectWith(t, attachingSpec(2), {}, trapOnce);
  project.configure(sabotaged());
  const trapped = await project.test([], { env: server.env });
  assert.match(trapped.stdout, closing(2, 0, 0));
  assert.match(trapped.stderr, /^DiffDeck: a video has no timeline: the core stopped: unreachable \("clip 0"\)\n$/);

  project.write({ 'node_modules/stepglass/dist/core.wasm': 'not wasm' });
  const broken = await project.test([], { env: server.env });
  assert.equal(broken.code, 0);
  assert.match(broken.stderr, /^DiffDeck: the core stopped: .*stepglass-unsent\n$/);
  assert.equal(filesUnder(project.path('stepglass-unsent'), '.webm').length, 2);
});

test('a kill just after a video is kept leaves it ready to send', async (t) => {
  const server = await startServer(t);
  const killer = sabotage(`const fs = require('fs');
    const link = fs.linkSync;
    fs.linkSync = (from, to) => {
      link(from, to);
      if (to.includes('stepglass-unsent')) process.kill(process.pid, 'SIGKILL');
    };`);
  const project = projectWith(t, attachingSpec(1), {}, killer);
  project.configure(sabotaged());
  assert.equal((await project.test([], { env: server.env })).signal, 'SIGKILL');
  assert.equal((await project.stepglass(['upload'], { env: server.env })).code, 0);
  assert.deepEqual(titlesOf(server), ['clip 0']);
});

test('an upload beside a run sends no video twice', async (t) => {
  const held = [];
  const slow = await startServer(t, (_upload, response) => held.push(response));
  const quick = await startServer(t);
  const project = projectWith(t, attachingSpec(6));
  const running = project.test([], { env: slow.env });
  await Promise.all([printed(running, '6 to go'), slow.received(4)]);
  const beside = await project.stepglass(['upload', '--resend'], { env: quick.env });
  assert.deepEqual([beside.code, titlesOf(quick)], [0, ['clip 4', 'clip 5']]);
  held.forEach(confirm);
  const { stdout } = await running;
  assert.match(stdout, /4 uploaded, 0 saved for later, 0 skipped\n {2}Taken by another stepglass process: 2 videos/);
  assert.ok(!existsSync(project.path('stepglass-unsent')));
});

test('a secret that a later test shows is masked in the sidecars that are still there', async (t) => {
  const server = await startServer(t, (_upload, response) => response.writeHead(500).end());
  // Playwright 1.57 tells a reporter of a URL's password only in an error.
  const refusing = new URL(await closedOrigin(t));
  const spec = `const { test } = require('@playwright/test');
    test('as ' + process.env.ADMIN_PASSWORD, async ({}, testInfo) => {
      await test.step('remembers plum-otter-91', () => {});
      await testInfo.attach('video', { body: 'frames', contentType: 'video/webm' });
    });
    test('later', ({ request }) => request.get('http://me:plum-otter-91@${refusing.host}').catch(() => {}));`;
  const project = projectWith(t, spec);
  const { stdout, stderr } = await project.test([], { env: { ...server.env, ADMIN_PASSWORD: 'fig-heron-27' } });
  const [{ test, metadata }] = sidecarsUnder(project.path('stepglass-unsent'));
  assert.equal(test, 'as •••');
  assert.ok(metadata.steps.some(({ title }) => title === 'remembers •••'));
  assert.doesNotMatch((stdout + stderr).match(/^DiffDeck.*/gm).join(), /fig-heron/);
});

test('output', async (t) => {
  const server = await startServer(t);
  const project = projectWith(t, attachingSpec(2));

  await t.test('without a token is one warning, and nothing is sent or kept', async () => {
    const { code, stderr } = await project.test([], { env: { DIFFDECK_HOST: server.host, DIFFDECK_TOKEN: ' ' } });
    assert.equal(code, 0);
    assert.match(stderr, /^DiffDeck: there is no token.*\n$/);
    assert.ok(server.uploads.length === 0 && !existsSync(project.path('stepglass-unsent')));
  });

  await t.test('under --list is none', async () => {
    const { code, stdout, stderr } = await project.test(['--list']);
    assert.equal(code, 0);
    assert.doesNotMatch(stdout + stderr, /DiffDeck/);
  });

  await t.test('to a closed pipe stops no upload', async () => {
    project.configure({ reporter: [['./silent.js'], ['stepglass/diffdeck']] });
    project.write({ 'silent.js': 'module.exports = class { printsToStdio() { return true; } };' });
    const running = project.test([], { env: server.env });
    running.child.stdout.destroy();
    assert.equal((await running).code, 0);
    assert.equal(server.uploads.length, 2);
  });

  await t.test('leaves a JSON report on stdout whole', async () => {
    project.configure({ reporter: [['json'], ['stepglass/diffdeck']] });
    const { stdout, stderr } = await project.test([], { env: server.env });
    assert.equal(JSON.parse(stdout).suites.length, 1);
    assert.match(stderr, closing(2, 0, 0));
  });

  await t.test('with quiet is none, even of a fault', async () => {
    const refusing = await startServer(t, (_upload, response) => response.writeHead(500).end());
    project.configure({ reporter: [['stepglass/diffdeck', { quiet: true }]] });
    const { stdout, stderr } = await project.test([], { env: refusing.env });
    assert.doesNotMatch(stdout + stderr, /DiffDeck/);
    assertSaved(project, 2);
  });

  await t.test('of a wrong option stops the run at its start', async () => {
    project.configure({ reporter: [['stepglass/diffdeck', { mode: 'wirte' }]] });
    const { code, stdout, stderr } = await project.test();
    assert.equal(code, 1);
    assert.match(stdout + stderr, /option mode must be one of upload, write, got 'wirte'/);
  });
});
