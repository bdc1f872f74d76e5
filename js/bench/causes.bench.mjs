// Causes from page maps, on third-party interfaces with seeded edits whose truth is known.
// SITES=Bulma,Pico picks some, and SMALL=1 makes few edits. The captures are kept in .cache/causes: delete them
// after a change to what is collected in the page.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compare, explain } from '../../dist/entries/core.mjs';
import { withPageMap } from '../../dist/worker/page-map/embed.js';
import { capture, folderOf } from './causes/capture.mjs';
import { judge } from './causes/judge.mjs';
import { sites } from './causes/sites.mjs';
import { median, table, target } from './measure.mjs';

const counts = process.env.SMALL ? { singles: 8, pairs: 3 } : { singles: 40, pairs: 15 };
const chosen = sites.filter(({ name }) => process.env.SITES?.split(',').includes(name) ?? true);
const TIMED_PAIRS = 5;

function load(site, name) {
  const [plain, collected] = ['png', 'json'].map((type) => readFileSync(join(folderOf(site), `${name}.${type}`)));
  const { image } = withPageMap(plain, String(collected), { browser: 'chromium', version: '', platform: '' });
  return { plain, image };
}

function milliseconds(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

const results = [];
for (const site of chosen) {
  const cases = await capture(site, counts);
  const base = load(site, 'base');
  for (const shot of cases) {
    Object.assign(shot, load(site, shot.name));
    shot.causes = explain(base.image, shot.image).causes;
  }
  const time = (work) => median(cases.slice(0, TIMED_PAIRS).map((shot) => milliseconds(() => work(shot))));
  const times = {
    'compare, ms': time(({ plain }) => compare(base.plain, plain)),
    'explain, ms': time(({ plain }) => explain(base.plain, plain)),
    'explain with maps, ms': time(({ image }) => explain(base.image, image)),
  };
  results.push({ site, base, times, older: cases.find(({ name }) => name === 'older'), ...judge(cases) });
}

const share = (all, wrong) => `${all.length - wrong.length} of ${all.length}`;
table(
  'Causes of seeded edits',
  results.map(({ site, singles, pairs, notFirst, notAlone, notNamed, lost }) => ({
    site: site.name + (site.unseen ? ' (unseen)' : ''),
    'first, with at most two others': share(singles, notFirst),
    'the only cause': share(singles, notAlone),
    'pairs with both named': share(pairs, notNamed),
    'pairs with one lost': lost.length,
  })),
);
table(
  'Real upgrades',
  results.map(({ site, older }) => ({
    site: site.name,
    versions: site.versions.join(' against '),
    named: older?.causes.filter(({ kind }) => kind !== 'pixels').length ?? 'same pixels',
    unexplained: older?.causes.filter(({ kind }) => kind === 'pixels').length ?? '',
    first: older?.causes[0].text ?? '',
  })),
);
table(
  'Size and time',
  results.map(({ site, base: { plain, image }, times }) => ({
    site: site.name,
    'PNG, kB': plain.length / 1000,
    'map, kB': (image.length - plain.length) / 1000,
    'map, %': (100 * (image.length - plain.length)) / plain.length,
    ...times,
  })),
);

const unseen = results.filter(({ site }) => site.unseen);
const [singles, wrong] = ['singles', 'notFirst'].map((list) => unseen.flatMap((result) => result[list]));
if (singles.length > 0) {
  target(
    'the edit is the first cause in 95% on unseen sites',
    share(singles, wrong),
    wrong.length <= 0.05 * singles.length,
  );
}
const lost = results.flatMap((result) => result.lost);
target('a second edit is never lost', `${lost.length} lost`, lost.length === 0);
const excess = results.filter(
  ({ base: { plain, image } }) => image.length - plain.length > Math.max(4000, plain.length / 20),
);
target(
  'a map is at most 5% of its PNG, or 4 kB',
  `${excess.length} of ${results.length} sites over`,
  excess.length === 0,
);
for (const { site, notFirst, notNamed } of results) {
  for (const { name, truths, causes } of [...notFirst, ...notNamed]) {
    const made = truths.map(({ edit, properties, mentions }) => `${edit} ${properties ?? mentions ?? ''}`.trim());
    console.log(
      `  ${site.name} ${name} (${made.join(', ')}): ${causes
        .slice(0, 4)
        .map(({ text }) => text)
        .join('; ')}`,
    );
  }
}
