// What taking a page map costs, on a Bootstrap page that is repeated to each size. SMALL=1 stops at the first.
import { chromium } from '@playwright/test';
import { withPageMap } from '../../dist/worker/page-map/embed.js';
import { launchOptions } from '../scripts/browser.mjs';
import { collect } from './causes/capture.mjs';
import { install, serve, sites } from './causes/sites.mjs';
import { figure, table, target, time } from './measure.mjs';

install();
const [server, browser] = [await serve(), await chromium.launch(launchOptions())];
const page = await browser.newPage();
const rows = [];
for (const size of process.env.SMALL ? [1500] : [1500, 10_000, 50_000]) {
  await server.open(page, sites[0]);
  const elements = await page.evaluate((wanted) => {
    const [main, count] = [document.querySelector('main'), () => document.querySelectorAll('*').length];
    main.innerHTML = main.innerHTML.repeat(Math.ceil(wanted / main.querySelectorAll('*').length));
    return count();
  }, size);
  // The pixels do not matter here, and the largest page is too tall to capture quickly.
  const image = await page.screenshot({ fullPage: size === 1500 });
  let collected;
  const inPage = await time(async () => {
    collected = await collect(page);
  });
  const inCore = await time(() => withPageMap(image, collected, { browser: 'chromium', version: '', platform: '' }));
  rows.push({
    elements,
    'in the page, ms': inPage,
    'in the core, ms': inCore,
    'µs an element': (1000 * (inPage + inCore)) / elements,
  });
}
await browser.close();
server.close();
table('Taking a page map', rows);
const first = rows[0]['in the page, ms'] + rows[0]['in the core, ms'];
target('250 ms for 1,500 elements', `${figure(first)} ms for ${rows[0].elements}`, first <= 250);
