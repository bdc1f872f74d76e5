// The review page, in real Chromium.
import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync } from 'node:fs';
import { after } from 'node:test';
import { chromium } from 'playwright-core';
import { launchOptions } from '../../scripts/browser.mjs';
import { start } from './project.mjs';
import { outcomes } from './review.mjs';
import { PATIENCE_MS } from './timing.mjs';

const browser = await chromium.launch(launchOptions());
after(() => browser.close());

/** The test fails if the page throws, logs anything but `expected`, or asks another server for anything. */
export async function open(t, url, { expected, ...options } = {}) {
  const page = await browser.newPage(options);
  page.setDefaultTimeout(PATIENCE_MS);
  const trouble = [];
  const own = url.startsWith('file:') ? 'file:' : url;
  page.on('pageerror', (error) => trouble.push(error.message));
  page.on('console', (message) => expected?.test(message.text()) || trouble.push(message.text()));
  page.on('request', (request) => request.url().startsWith(own) || trouble.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(trouble, []);
  });
  await page.goto(url);
  return page;
}

export const show = async (project, ...args) => (await project.stepglass(['show', ...args])).stdout.trim();

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Call it before changing the files or stopping the server, or a half-read image would be logged. */
export const imagesLoad = (page) => page.locator('.sheet').first().waitFor();

export const listed = (page) => page.locator('.row:visible b').allTextContents();
export const ticked = (page) => page.locator('.row:has(:checked) b').allTextContents();
export const box = (page, name) => page.getByRole('checkbox', { name, exact: true });

export function linkProgram(project) {
  mkdirSync(project.path('node_modules/.bin'));
  symlinkSync('../stepglass/dist/cli/main.js', project.path('node_modules/.bin/stepglass'));
}

/** What the page's command would accept, in a shell. */
export async function dryRun(page, cwd) {
  const command = `${await page.locator('#command').textContent()} --dry-run`;
  return outcomes(await start('sh', ['-c', command], { cwd, env: { npm_config_offline: 'true' } }));
}
