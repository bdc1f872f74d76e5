// `stepglass diff` on two folders with a tenth of the images changed, from start to exit, beside shell loops over odiff.
// BENCH_FILES sets the number of pairs. The pages are chosen as in screenshots.mjs.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { cleanEnvironment, root, temporaryDir } from '../test/support/project.mjs';
import { figure, race, table, target, untilExit } from './measure.mjs';
import { command as odiff } from './odiff.mjs';
import { screenshots } from './screenshots.mjs';

const count = Number(process.env.BENCH_FILES ?? 1000);
const changed = Math.ceil(count / 10);
if (!process.env.BENCH_PAIRS) process.env.BENCH_PAGES ??= 'small,photos';
const pages = (await screenshots()).map(({ expected, actual }) => [readFileSync(expected), readFileSync(actual)]);

/** Each changed pair is followed by nine of the same page that are not. `unchanged` gives their second file. */
async function makeFolders(unchanged) {
  const dir = temporaryDir(untilExit);
  const twins = await Promise.all(pages.map(([expected]) => unchanged(expected)));
  for (const side of ['a', 'b']) mkdirSync(join(dir, side));
  for (let i = 0; i < count; i++) {
    const page = Math.floor(i / 10) % pages.length;
    writeFileSync(join(dir, `a/${i}.png`), pages[page][0]);
    writeFileSync(join(dir, `b/${i}.png`), i % 10 === 0 ? pages[page][1] : twins[page]);
  }
  return dir;
}

const COMPARE = '"$ODIFF" "a/$f" "b/$f" --aa --threshold=0.2 >/dev/null || echo "$f"';
const loops = {
  'odiff loop': `for f in $(ls a); do ${COMPARE}; done`,
  'cmp, then odiff': `for f in $(ls a); do cmp -s "a/$f" "b/$f" || ${COMPARE}; done`,
};

function contenders(cwd) {
  const options = { cwd, env: { ...cleanEnvironment(), ODIFF: odiff }, encoding: 'utf8', maxBuffer: 1 << 30 };
  const expectChanged = (who, found) => {
    if (found !== changed) throw new Error(`${who} found ${found} changed images, not ${changed}`);
  };
  const stepglass = (...flags) => {
    const { stdout } = spawnSync(
      process.execPath,
      [join(root, 'dist/cli/main.js'), 'diff', 'a', 'b', ...flags],
      options,
    );
    expectChanged('stepglass', stdout.match(/^ {2}(differs|drifted) /gm)?.length);
  };
  const loop = (name) => () =>
    expectChanged(name, spawnSync('sh', ['-c', loops[name]], options).stdout.split('\n').length - 1);
  return {
    stepglass: () => stepglass(),
    'with --out': () => stepglass('--out', 'page'),
    ...Object.fromEntries(Object.keys(loops).map((name) => [name, loop(name)])),
  };
}

const kinds = {
  'as they were': (png) => png,
  'encoded anew': (png) => sharp(png).png({ adaptiveFiltering: true }).toBuffer(),
};
const rows = [];
for (const [kind, unchanged] of Object.entries(kinds)) {
  const times = await race(contenders(await makeFolders(unchanged)), { rounds: 1, budgetMs: 0 });
  rows.push({ 'the unchanged files': kind, ...times });
}
table(`${count} pairs, ${changed} of them changed, on ${availableParallelism()} cores (ms)`, rows);
for (const [i, kind] of Object.keys(kinds).entries()) {
  const ratio = rows[i]['odiff loop'] / rows[i].stepglass;
  target(`diff of two folders 2× a loop over odiff (${kind})`, `${figure(ratio)}×`, ratio >= 2);
}
