// The page's videos and steps, from a real run.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { createProject, needsPlaywright } from './support/project.mjs';
import { listed, open, show } from './support/review-page.mjs';

const SPEC = `const { test, expect } = require('@playwright/test');
  // Some versions keep no video of a page that closes before its first frame, and give its path only after that.
  const film = (page, html) => page.setContent(html).then(() => page.video().path());
  test('passes', ({ page }) => film(page, '<p>fine'));
  test('fails', async ({ page }) => {
    await film(page, '<input type=password>');
    await test.step('sign in', async () => {
      await page.locator('input').fill('hunter2');
      await page.waitForTimeout(1000);
    });
    try { expect(1).toBe(2); } catch {}
    await test.step('check', () => expect(page.locator('input'), '<b>bold</b>').toHaveValue('x', { timeout: 1000 }));
  });
  test('popup', async ({ page }) => {
    await film(page, '<button onclick="window.open().document.write(1)">open</button>');
    await test.step('browse', () => page.waitForTimeout(1000));
    const [popup] = await Promise.all([page.waitForEvent('popup'), page.click('button')]);
    await popup.video().path();
    await expect(popup.locator('body')).toHaveText('2', { timeout: 1000 });
  });
  test('throws', async ({ page }) => {
    await film(page, '<p>fine');
    await test.step('look', () => page.waitForTimeout(1000));
    throw new Error('no total');
  });`;

test('recordings', async (t) => {
  const project = createProject(t, {
    config: { reporter: [['stepglass']], use: { video: 'on', viewport: { width: 320, height: 240 } } },
    files: { 'a.spec.js': SPEC },
  });
  await project.test();
  const { child } = project.stepglass(['show', '--serve']);
  t.after(() => child.kill());
  const page = await open(t, String(await once(child.stdout, 'data')).trim());
  const { recordings } = JSON.parse(await page.locator('#data').textContent());
  const current = page.locator('.step[aria-current]');
  const videoIsAt = (ms, on = page) =>
    on.waitForFunction((time) => {
      const { currentTime, duration, seeking, readyState } = document.querySelector('video');
      return !seeking && readyState > 1 && Math.abs(currentTime - Math.min(time, duration)) < 0.1;
    }, ms / 1000);

  await t.test('it opens at the failure, with its step and error', async () => {
    const titles = (await listed(page)).map((name) => name.replace(' · video 2', ''));
    assert.deepEqual(titles, ['fails', 'popup', 'popup', 'throws', 'passes']);
    assert.match(await current.textContent(), /<b>bold<\/b>/);
    assert.match(await page.locator('.error').textContent(), /<b>bold<\/b>[\s\S]*Received/);
    await videoIsAt(recordings[0].failureMs);
  });
  await t.test('a written page plays too', async (t) => {
    await videoIsAt(recordings[0].failureMs, await open(t, await show(project, '--out', 'page')));
  });
  await t.test('it has no typed text', needsPlaywright('1.52'), () => {
    assert.doesNotMatch(project.read('page/stepglass.html'), /hunter2/);
  });
  await t.test('a click seeks, and playing lights the later steps', async () => {
    await page.locator('.step', { hasText: 'sign in' }).click();
    await videoIsAt(recordings[0].steps.find(({ title }) => title === 'sign in').startMs);
    assert.match(await current.textContent(), /sign in/);
    await page.keyboard.press('p');
    await page.locator('.step:has-text("check") ~ [aria-current]').waitFor();
  });
  await t.test("a popup's video comes first, with true durations for the steps before it", async () => {
    await page.keyboard.press('j');
    await videoIsAt(recordings[1].failureMs);
    assert.match(
      await page.locator('.step.outside[data-category="test.step"]').textContent(),
      /^beforebrowse[1-9][\d.]+ s$/,
    );
  });
  await t.test('a plain exception opens at the last step', async () => {
    await page.getByRole('button', { name: /^throws/ }).click();
    assert.match(await current.textContent(), /look/);
    assert.ok(recordings[3].failureMs > 500);
    await videoIsAt(recordings[3].failureMs);
  });
  await t.test('and says where it threw', needsPlaywright('1.45'), async () => {
    assert.match(await page.locator('.error').textContent(), /^Thrown at a\.spec\.js:24:\d+\n\nError: no total/);
  });
});
