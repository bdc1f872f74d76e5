// Screenshots with page maps, from a real browser and without a test runner.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { chromium } from '@playwright/test';
import { collectSource } from '../../../dist/worker/page-map/collect.js';
import { withPageMap } from '../../../dist/worker/page-map/embed.js';
import { launchOptions } from '../../scripts/browser.mjs';

export const environment = { browser: 'chromium', version: '156.0.1', platform: 'linux' };

/** Gives `shoot(html, options)`. `files` are served beside the page, and from another origin under `ELSEWHERE`. */
export async function openStudio(t, browserType = chromium, launch = launchOptions()) {
  let served = {};
  const servers = [0, 1].map(() =>
    createServer((request, response) => {
      const path = request.url.split('?')[0];
      const type = { css: 'text/css', svg: 'image/svg+xml' }[path.split('.')[1]] ?? 'text/html; charset=utf-8';
      response.writeHead(path in served ? 200 : 404, { 'content-type': type, 'cache-control': 'no-store' });
      response.end(served[path]);
    }),
  );
  await Promise.all(servers.map((server) => once(server.listen(0, '127.0.0.1'), 'listening')));
  const [here, elsewhere] = servers.map((server) => `http://127.0.0.1:${server.address().port}`);
  const browser = await browserType.launch(launch);
  t.after(async () => {
    await browser.close();
    for (const server of servers) server.close().closeAllConnections();
  });

  const pages = {};
  return async function shoot(html, { files, scale = 1, width = 480, fullPage = true, element, mask, ...rest } = {}) {
    const key = `${scale} ${width}`;
    pages[key] ??= await browser.newPage({ viewport: { width, height: 320 }, deviceScaleFactor: scale });
    const page = pages[key];
    served = { '/': `<!doctype html>${html.replaceAll('ELSEWHERE', elsewhere)}`, ...files };
    await page.goto(here);
    await rest.act?.(page);
    const options = { animations: 'disabled', type: rest.type, mask: mask ? [page.locator(mask)] : [] };
    const plain = await (element
      ? page.locator(element).screenshot(options)
      : page.screenshot({ ...options, fullPage }));
    const height = fullPage ? await page.evaluate(() => document.documentElement.scrollHeight) : 320;
    let area = { x: 0, y: 0, width, height };
    if (element) {
      const box = await page.locator(element).boundingBox();
      area = { x: Math.floor(box.x), y: Math.floor(box.y), width: Math.ceil(box.width), height: Math.ceil(box.height) };
    }
    const origin = fullPage && !element ? 'document' : 'viewport';
    const collected = await page.evaluate(
      `(${collectSource})({ ...${JSON.stringify({ area, origin })}, masks: [...document.querySelectorAll(${JSON.stringify(mask ?? 'none')})] })`,
    );
    return { plain, collected, page, ...withPageMap(plain, collected, { ...environment, ...rest.environment }) };
  };
}
