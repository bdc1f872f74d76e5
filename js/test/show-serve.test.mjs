// `show --serve`: Accept, Undo, and what the server refuses.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { chmodSync, existsSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { createProject } from './support/project.mjs';
import { bar, caused, idOf } from './support/review.mjs';
import { box, imagesLoad, open, press } from './support/review-page.mjs';

test('a served page', async (t) => {
  const video = (name) => ({ retry: 0, status: 'passed', video: name, startTime: '', steps: [] });
  const recordings = ['a.video', 'b.m4v', 'notes.txt', 'inner.webm', '../outside.webm'].map(video);
  const project = createProject(t, {
    files: {
      ...caused('home', ['token'], { record: { recordings } }),
      ...caused('about', ['token']),
      ...caused('cart', ['token', 'price']),
      ...caused('first', [], { snapshot: { state: 'new' } }),
      ...caused('script', [], { snapshot: { baseline: 'a.spec.js' } }),
      'test-results/a.video': '0123456789',
      'test-results/b.m4v': 'mp4',
      'test-results/notes.txt': 'private',
      'test-results/unnamed.png': bar(1),
      'outside.webm': 'private',
    },
  });
  rmSync(project.path('shots/first.png'));
  chmodSync(project.path('shots/home.png'), 0o640);
  symlinkSync('notes.txt', project.path('test-results/inner.webm'));
  const { child } = project.stepglass(['show', '--serve']);
  t.after(() => child.kill());
  const url = String(await once(child.stdout, 'data')).trim();
  const { origin, pathname, port } = new URL(url);
  const page = await open(t, url, { expected: /status of 409|ERR_CONNECTION_REFUSED/ });
  const data = JSON.parse(await page.locator('#data').textContent());

  const send = async (path, { body, ...options } = {}) => {
    const [response] = await once(request(origin, { path, ...options }).end(body), 'response');
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  };
  const says = (words) => page.getByRole('status').getByText(words, { exact: true }).waitFor();
  const click = (name) => page.getByRole('button', { name }).click();
  const isBar = (name, length) => project.read(`shots/${name}.png`, null).equals(bar(length));

  await t.test('it is on loopback, and answers only its own link, host and origin', async () => {
    assert.match(url, /^http:\/\/127\.0\.0\.1:\d+\/[\w-]{24}\/$/);
    const all = { method: 'POST', body: `${data.accepting.set}:f1` };
    for (const [path, options] of [
      ['/'],
      [`/${'a'.repeat(24)}/`],
      [`/${data.snapshots[0].images.actual}`],
      [pathname, { headers: { host: `other.test:${port}` } }],
      [pathname, { headers: { origin: 'http://other.test' } }],
      [`${pathname}accept`, all],
      [`${pathname}accept`, { ...all, headers: { origin: 'http://127.0.0.1:1' } }],
      ['/wrong/accept', { ...all, headers: { origin } }],
    ]) {
      assert.equal((await send(path, options)).status, 403, `${path} ${JSON.stringify(options)}`);
    }
    assert.ok(isBar('home', 10));
    assert.equal((await send(pathname, { headers: { host: 'localhost:8000' } })).status, 200);
  });
  await t.test('it serves videos in ranges, by their real type', async () => {
    const [webm, mp4] = data.recordings.map((recording) => pathname + recording.url);
    for (const [range, ...expected] of [
      ['bytes=2-4', 206, '234', 'bytes 2-4/10'],
      ['bytes=8-', 206, '89', 'bytes 8-9/10'],
      ['bytes=-3', 206, '789', 'bytes 7-9/10'],
      ['bytes=10-', 416, '', 'bytes */10'],
      ['lines=1-2', 200, '0123456789', undefined],
    ]) {
      const { status, body, headers } = await send(webm, { headers: { range } });
      assert.deepEqual([status, body, headers['content-range']], expected);
    }
    assert.equal((await send(webm)).headers['content-type'], 'video/webm');
    assert.equal((await send(mp4)).headers['content-type'], 'video/mp4');
  });
  await t.test('it serves only images and videos that a record names inside its folder', async () => {
    assert.deepEqual(
      data.recordings.slice(2).map((recording) => recording.url),
      [undefined, undefined, undefined],
    );
    rmSync(project.path('test-results/a.video'));
    symlinkSync('../outside.webm', project.path('test-results/a.video'));
    for (const path of ['unnamed.png', '../outside.webm', 'files/../../outside.webm', data.recordings[0].url]) {
      assert.equal((await send(pathname + path)).status, 404, path);
    }
  });
  await t.test('it writes nothing that accept refuses, even when asked', async () => {
    const index = data.snapshots.findIndex(({ name }) => name === 'script.png');
    const bits = [0, 1].map((digit) => (index >> 2 === digit ? 1 << (index % 4) : 0)).join('');
    const asked = { method: 'POST', headers: { origin }, body: `${data.accepting.set}:${bits}` };
    const { refused } = JSON.parse((await send(`${pathname}accept`, asked)).body);
    assert.match(refused[0].reason, /is not an image file inside the repository/);
    assert.equal(project.read('a.spec.js'), '');
  });
  await t.test('Accept writes what is ticked, and the digest follows', async () => {
    await box(page, `Tick the cause ${idOf('token')}`).check();
    await box(page, 'Tick first.png').check();
    await click('Accept 3');
    await says('3 accepted');
    assert.ok(isBar('home', 20) && isBar('about', 20) && isBar('first', 20) && isBar('cart', 10));
    assert.match(await page.locator('#digest').textContent(), /2 snapshots are already accepted/);
    assert.equal(await page.locator('article h2').textContent(), 'cart.png');
  });
  await t.test('Undo, also after a reload, puts back the bytes and the mode, and removes a new baseline', async () => {
    await page.reload();
    await click('Undo 3');
    await says('3 restored');
    assert.ok(isBar('home', 10) && isBar('about', 10) && !existsSync(project.path('shots/first.png')));
    assert.equal(statSync(project.path('shots/home.png')).mode & 0o777, 0o640);
  });
  await t.test('Undo leaves a baseline that has changed since', async () => {
    await click('home.png');
    await press(page, 'a');
    await says('1 accepted');
    project.write({ 'shots/home.png': bar(30) });
    await press(page, 'u');
    await says('0 restored');
    assert.match(await page.getByRole('alert').textContent(), /home.png was not restored: its baseline has changed/);
    assert.ok(isBar('home', 30));
  });
  await t.test('Accept checks the baseline as it is now', async () => {
    await click('about.png');
    await imagesLoad(page);
    project.write({ 'shots/about.png': bar(30) });
    await click('Accept this');
    await says('0 accepted');
    assert.match(
      await page.getByRole('alert').textContent(),
      /about.png was not accepted: .* has changed since the run/,
    );
    assert.ok(isBar('about', 30));
  });
  await t.test("a later run's image is not accepted unseen", async () => {
    await click('cart.png');
    await imagesLoad(page);
    project.write(caused('cart', ['price'], { actual: bar(40) }));
    await click('Accept this');
    await page.getByText('The results have changed since this page was loaded').waitFor();
    assert.ok(isBar('cart', 10));
  });
  await t.test('it says so when the server has stopped', async () => {
    child.kill();
    await once(child, 'close');
    await click('Accept this');
    await page.getByText('The server does not answer').waitFor();
  });
});
