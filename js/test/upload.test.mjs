import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { confirm, filesUnder, startServer, TOKEN, titlesOf } from './support/diffdeck.mjs';
import { createProject, root } from './support/project.mjs';
import { expiryFiles, PATIENCE_MS } from './support/timing.mjs';

const sample = (name) => readFileSync(join(root, 'testdata/sidecars', name), 'utf8');
const sidecar = JSON.parse(sample('stepglass-0.1.0.json'));
const recording = (folder, json, video = 'frames') => ({
  [`${folder}/video.webm`]: video,
  [`${folder}/video.webm.json`]: typeof json === 'object' && !Buffer.isBuffer(json) ? JSON.stringify(json) : json,
});

test('a broken sidecar is named, the others go, and a second call sends only what is left', async (t) => {
  let refusing = true;
  const server = await startServer(t, ({ fields }, response) =>
    refusing && fields.testTitle === 'refused' ? response.writeHead(500).end('Try later') : confirm(response),
  );
  const large = randomBytes(3_000_001);
  const project = createProject(t, {
    files: {
      ...recording('out/a é#\\', sample('stepglass-0.1.0.json'), large),
      ...recording(
        'out/b',
        `\ufeff${JSON.stringify({ ...sidecar, test: 'resaved' }, null, 4).replaceAll('\n', '\r\n')}`,
      ),
      ...recording('out/c', { ...sidecar, test: 'refused' }),
      ...recording('out/d', sample('stepglass-0.1.0.json').slice(0, 300)),
      ...recording('out/e', { ...sidecar, metadata: { schemaVersion: 2 } }),
      ...recording('out/f', Buffer.from(`\ufeff${JSON.stringify(sidecar)}`, 'utf16le')),
      ...recording('out/g', sidecar, ''),
      'out/h/video.webm.json': JSON.stringify(sidecar),
      'out/i/video.webm.json': JSON.stringify(sidecar),
      'out/a é#\\/._video.webm.json': 'made by macOS',
      'out/no-sidecar.webm': 'frames',
      'out/results.json': '{}',
    },
  });
  symlinkSync(project.path('package.json'), project.path('out/i/video.webm'));

  const first = await project.stepglass(['upload', 'out'], { env: server.env });
  assert.equal(first.code, 1);
  assert.deepEqual(
    first.stderr
      .replaceAll(/^\[\d\/9\] /gm, '')
      .trim()
      .split('\n')
      .sort(),
    [
      'out/c/video.webm.json: the server answered 500: Try later',
      'out/d/video.webm.json: the sidecar is cut short or is not valid JSON, at line 1',
      'out/e/video.webm.json: the sidecar has schema version 2, and this stepglass reads 1; update it',
      'out/f/video.webm.json: the sidecar is not UTF-8 text; save it as UTF-8',
      'out/g/video.webm.json: its video is empty',
      'out/h/video.webm.json: its video is missing',
      'out/i/video.webm.json: the video and its sidecar must be plain files, not links',
    ],
  );
  assert.match(first.stdout, /^\[\d\/9\] sent "resaved" https:\/\/diffdeck\.example\/r\/1$/m);
  assert.match(first.stdout, /^2 uploaded, 7 left in out$/m);
  for (const { metadata } of server.uploads) assert.deepEqual(metadata, sidecar.metadata);
  const { fields, bytes } = server.uploads.find((upload) => upload.fields.testTitle === sidecar.test);
  assert.ok(bytes.equals(large));
  assert.deepEqual([fields.testFile, fields.commitSha, fields.retries], [sidecar.file, sidecar.commit, '0']);
  assert.ok(existsSync(project.path('out/b/video.webm')));

  refusing = false;
  server.uploads.length = 0;
  await project.stepglass(['upload', 'out'], { env: server.env });
  assert.deepEqual(
    server.uploads.map((upload) => upload.fields.testTitle),
    ['refused'],
  );
});

test("another reporter's steps are masked unless --reveal-input is given", async (t) => {
  const server = await startServer(t);
  const project = createProject(t);
  for (const flags of [[], ['--reveal-input']]) {
    project.write(recording('stepglass-unsent/1', sample('diffdeck-reporter-1.0.1.json')));
    assert.equal((await project.stepglass(['upload', ...flags], { env: server.env })).code, 0);
    assert.ok(!existsSync(project.path('stepglass-unsent')));
  }
  const [masked, revealed] = server.uploads;
  assert.doesNotMatch(masked.fields.metadata, /hunter2/);
  assert.match(revealed.fields.metadata, /hunter2/);
  assert.deepEqual(revealed.metadata, JSON.parse(sample('diffdeck-reporter-1.0.1.json')).metadata);
});

test('a video that was sent whole, and not answered, goes again only on request', async (t) => {
  const project = createProject(t, { files: expiryFiles });
  const upload = ({ env }, ...flags) =>
    project.stepglass(['upload', ...flags], { env: { ...env, NODE_OPTIONS: '--require ./expiry.js' } });
  const refusing = await startServer(t, (_upload, response) => response.writeHead(500).end());
  for (const signal of ['SIGUSR2', 'SIGINT', 'SIGKILL']) {
    project.write(recording('stepglass-unsent/1', sidecar));
    const silent = await startServer(t, () => running.child.kill(signal));
    const running = upload(silent, '--timeout', String(PATIENCE_MS));
    const { stderr } = await running;
    if (signal !== 'SIGKILL') assert.match(stderr, /(no progress in 120 s|interrupted); ".*" was possibly delivered/);

    const server = await startServer(t);
    await upload(refusing, '--resend');
    const { code, stdout } = await upload(server);
    assert.deepEqual([code, server.uploads.length], [1, 0]);
    assert.match(stdout, /^1 possibly delivered.*--resend.\n0 uploaded, 1 left in stepglass-unsent$/m);
    assert.deepEqual([(await upload(server, '--resend')).code, server.uploads.length], [0, 1]);
    assert.ok(!existsSync(project.path('stepglass-unsent')));
  }
});

test('a kill in the middle of a video leaves it to the next call', async (t) => {
  const project = createProject(t, { files: recording('out', sidecar, Buffer.alloc(64 << 20)) });
  const stalling = createServer((socket) => {
    t.after(() => socket.destroy());
    socket.on('error', () => {}).once('data', () => socket.pause() && killed.child.kill('SIGKILL'));
  });
  await once(stalling.listen(0, '127.0.0.1'), 'listening');
  t.after(() => stalling.close());
  const env = { DIFFDECK_HOST: `http://127.0.0.1:${stalling.address().port}`, DIFFDECK_TOKEN: TOKEN };
  const killed = project.stepglass(['upload', 'out'], { env });
  await killed;
  const server = await startServer(t);
  assert.equal((await project.stepglass(['upload', 'out'], { env: server.env })).code, 0);
  assert.equal(server.uploads.length, 1);
  assert.deepEqual(readdirSync(project.path('out')), ['video.webm', 'video.webm.json.sent']);
});

test('two calls at once send each video once, also from two machines', async (t) => {
  const titles = Array.from({ length: 40 }, (_, i) => `clip ${i + 10}`);
  const project = createProject(t, { files: { 'elsewhere.js': `require('os').hostname = () => 'elsewhere';` } });
  for (const NODE_OPTIONS of ['', '--require ./elsewhere.js']) {
    const server = await startServer(t, (_upload, response) => setTimeout(confirm, 50, response));
    for (const test of titles) project.write(recording(`stepglass-unsent/${test}`, { ...sidecar, test }));
    const envs = [server.env, { ...server.env, NODE_OPTIONS }];
    await Promise.all(envs.map((env) => project.stepglass(['upload'], { env })));
    assert.deepEqual(titlesOf(server), titles);
    assert.deepEqual(filesUnder(project.path('stepglass-unsent')), []);
  }
});

test('a saved video without a sidecar is sent, and a sidecar left of a sent one is cleared', async (t) => {
  const server = await startServer(t);
  const files = { 'stepglass-unsent/1/video.webm': 'frames', 'stepglass-unsent/2/video.webm.json.unconfirmed': '{}' };
  const project = createProject(t, { files });
  assert.equal((await project.stepglass(['upload'], { env: server.env })).code, 0);
  assert.deepEqual(titlesOf(server), ['Unknown test']);
  assert.ok(!existsSync(project.path('stepglass-unsent')));
});

test('a server that stops reading a large video ends its upload', async (t) => {
  const project = createProject(t, { files: recording('out', sidecar, Buffer.alloc(64 << 20)) });
  for (const [answer, timeout, said] of [
    ['HTTP/1.1 413 Too Large\r\nContent-Length: 0\r\n\r\n', '60000', /the server answered 413/],
    ['', '300', /the server went silent/],
  ]) {
    const server = createServer((socket) => {
      t.after(() => socket.destroy());
      socket.on('error', () => {}).once('data', () => socket.pause().write(answer));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    t.after(() => server.close());
    const env = { DIFFDECK_HOST: `http://127.0.0.1:${server.address().port}`, DIFFDECK_TOKEN: TOKEN };
    const { code, stderr } = await project.stepglass(['upload', 'out', '--timeout', timeout], { env });
    assert.equal(code, 1);
    assert.match(stderr, said);
  }
});

test('the command says what is wrong with its call', async (t) => {
  const project = createProject(t, { files: recording('out', sidecar) });
  for (const [args, code, said] of [
    [[], 0, /^Nothing to send/],
    [['--help'], 0, /^Usage: stepglass upload/],
    [['out'], 1, /there is no token/],
    [['missing'], 1, /missing is not a folder/],
    [['a', 'b'], 2, /takes one folder/],
    [['--timeout', 'soon'], 2, /--timeout must be a whole number/],
  ]) {
    const result = await project.stepglass(['upload', ...args]);
    assert.equal(result.code, code);
    assert.match(result.stdout + result.stderr, said);
  }
});
