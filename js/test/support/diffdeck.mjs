// A stand-in for DiffDeck on loopback, and what the tests and the benchmark of its reporter share.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { ffmpegPath } from '../../scripts/browser.mjs';

export const TOKEN = 'tok_0123456789abcdef';

/**
 * `respond(upload, response, uploads)` answers, or by default confirms. Each upload has the request's `url` and
 * `headers`, the form's `fields` as strings, the `video` file and its `bytes`, and the parsed `metadata`.
 */
export async function startServer(t, respond = (_upload, response) => confirm(response)) {
  const uploads = [];
  const server = createServer(async (request, response) => {
    const body = await buffer(request).catch(() => undefined);
    if (!body?.length) return response.end();
    const { url, headers } = request;
    const form = await new Response(body, { headers: { 'content-type': headers['content-type'] } }).formData();
    const { video, ...fields } = Object.fromEntries(form);
    const bytes = Buffer.from(await video.arrayBuffer());
    const upload = { url, headers, fields, video, bytes, metadata: JSON.parse(fields.metadata), at: performance.now() };
    uploads.push(upload);
    server.emit('upload');
    respond(upload, response, uploads);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  const host = `http://127.0.0.1:${server.address().port}`;
  const received = async (count) => {
    while (uploads.length < count) await once(server, 'upload');
  };
  return { host, uploads, received, env: { DIFFDECK_HOST: host, DIFFDECK_TOKEN: TOKEN } };
}

export const titlesOf = ({ uploads }) => uploads.map(({ fields }) => fields.testTitle).sort();

export function confirm(response) {
  response.writeHead(201).end('{"recordingId":"r1","url":"https://diffdeck.example/r/1"}');
}

export function filesUnder(dir, ending = '') {
  if (!existsSync(dir)) return [];
  return readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.endsWith(ending))
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
}

export function sidecarsUnder(dir) {
  return [...filesUnder(dir, '.webm.json'), ...filesUnder(dir, '.webm.json.unconfirmed')].map((path) => ({
    ...JSON.parse(readFileSync(path, 'utf8')),
    videoPath: path.slice(0, path.lastIndexOf('.json')),
  }));
}

/** A spec whose tests attach a made-up video, and so need no browser. */
export function attachingSpec(count, after = '') {
  return `
const { test } = require('@playwright/test');
const fs = require('fs');
for (let i = 0; i < ${count}; i++) {
  test('clip ' + i, async ({}, testInfo) => {
    const path = testInfo.outputPath('video.webm');
    fs.writeFileSync(path, 'frames of clip ' + i);
    await test.step('a step', async () => {});
    testInfo.attachments.push({ name: 'video', path, contentType: 'video/webm' });
  });
}
${after}`;
}

/** Each test turns a page black inside a step named "flip". A popup's test turns only the popup. */
export const flipSpec = `
const { test: base } = require('@playwright/test');
const delay = () => base.step('delay', () => new Promise((resolve) => setTimeout(resolve, 2000)));
const test = base.extend({ slow: ({}, use) => delay().then(use) });
test.use({ video: 'on', viewport: { width: 320, height: 240 } });
async function flip(page) {
  await page.waitForTimeout(800);
  await test.step('flip', () => page.evaluate(async () => {
    document.documentElement.style.background = 'black';
    for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
  }));
  await page.waitForTimeout(1200);
}
test('plain', async ({ page }) => { await page.setContent('Hello'); await flip(page); });
test('slow fixture', async ({ slow, page }) => { await page.setContent('Hello'); await flip(page); });
test('slow fixture after the page', async ({ page, slow }) => { await page.setContent('Hello'); await flip(page); });
test('popup', async ({ page }) => {
  await page.setContent('Hello');
  await delay();
  const [popup] = await Promise.all([page.waitForEvent('popup'), page.evaluate(() => { window.open(''); })]);
  await flip(popup);
});`;

/** How many milliseconds the "flip" step lies after the video's first black frame; NaN if none is black. */
export function flipError({ videoPath, metadata }) {
  const filter = 'fps=25,crop=50:50:20:60,scale=1:1';
  const args = ['-v', 'error', '-i', videoPath, '-vf', filter, '-pix_fmt', 'gray', '-f', 'rawvideo', '-'];
  const frame = execFileSync(ffmpegPath(), args).findIndex((grey) => grey < 60);
  return frame < 0 ? Number.NaN : metadata.steps.find(({ title }) => title === 'flip').startMs - frame * 40;
}
