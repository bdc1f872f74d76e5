// Captures each site untouched, edited and at its older version. The files are kept, so a second run only judges.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { launchOptions, root } from '../../scripts/browser.mjs';
import { seededRandom } from '../../test/support/random.mjs';
import { edit, furnish, KINDS } from './edits.mjs';
import { cache, install, serve, slug } from './sites.mjs';

const require = createRequire(import.meta.url);
const { collectSource } = require(join(root, 'dist/worker/page-map/collect.js'));
const { compare } = require(join(root, 'dist/entries/core.js'));

export const folderOf = (site) => join(cache, 'captures', slug(site));

export async function collect(page) {
  const area =
    '{ x: 0, y: 0, width: document.documentElement.scrollWidth, height: document.documentElement.scrollHeight }';
  return page.evaluate(`(${collectSource})({ area: ${area}, origin: 'document', masks: [] })`);
}

/** Gives the cases of a site: each has the name of its files and the truths of its edits. */
export async function capture(site, { singles, pairs }) {
  const folder = folderOf(site);
  const index = join(folder, `cases-${singles}-${pairs}.json`);
  if (existsSync(index)) return JSON.parse(readFileSync(index, 'utf8'));
  install();
  mkdirSync(folder, { recursive: true });
  const [server, browser] = [await serve(), await chromium.launch(launchOptions())];
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, reducedMotion: 'reduce' });
  // A full-page capture resizes the window for a moment, at which one site folds its sidebar.
  await page.addInitScript(() => addEventListener('resize', (event) => event.stopImmediatePropagation()));

  /** Keeps the capture only if it fails against each of the others. */
  async function shoot(name, { edits = [], version, refactor }, others = []) {
    await server.open(page, site, version);
    await page.waitForFunction(() => window.ready?.() ?? !window.ready, null, { polling: 20 });
    await page.evaluate(furnish);
    const truths = await page.evaluate(edit, { edits, refactor, randomSource: String(seededRandom) });
    if (!truths) return undefined;
    const image = await page.screenshot({ fullPage: true, animations: 'disabled' });
    if (others.some((other) => compare(other, image, { threshold: 0.05 }).different === 0)) return undefined;
    writeFileSync(join(folder, `${name}.png`), image);
    writeFileSync(join(folder, `${name}.json`), await collect(page));
    return { name, truths: truths.map((truth, i) => ({ ...truth, seed: edits[i].seed })), edits, image };
  }

  const base = await shoot('base', {});
  const [alone, together, random] = [[], [], seededRandom(13)];
  for (let seed = 1; alone.length < singles; seed++) {
    const edits = [{ kind: KINDS[seed % KINDS.length], seed }];
    const shot = await shoot(`single-${seed}`, { edits, refactor: seed % 4 === 0 }, [base.image]);
    if (shot) alone.push(shot);
  }
  // A pair counts only if each edit still shows beside the other.
  for (let n = 1; together.length < pairs && n < 4 * pairs; n++) {
    const [a, b] = [0, 0].map(() => alone[Math.floor(random() * alone.length)]);
    const shot = a !== b && (await shoot(`pair-${n}`, { edits: [...a.edits, ...b.edits] }, [a.image, b.image]));
    if (shot) together.push(shot);
  }
  const older = await shoot('older', { version: site.versions[1] }, [base.image]);
  await browser.close();
  server.close();
  const cases = [...alone, ...together, older].filter(Boolean).map(({ name, truths }) => ({ name, truths }));
  writeFileSync(index, JSON.stringify(cases));
  return cases;
}
