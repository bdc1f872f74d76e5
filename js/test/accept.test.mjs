// accept on records made by hand: choosing, refusing, and records that cannot be trusted.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, readlinkSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { stripVTControlCharacters } from 'node:util';
import { cleanEnvironment, createProject, root, temporaryDir } from './support/project.mjs';
import { bar, caused, changeOf, outcomes, recorded, recordName, sha256 } from './support/review.mjs';

const projectWith = (t, ...parts) => createProject(t, { files: Object.assign({}, ...parts) });
const acceptedIn = (project) =>
  readdirSync(project.path('shots')).filter((name) => project.read(`shots/${name}`, null).equals(bar(20)));
const fresh = (baseline) => ({ state: 'new', baseline, baselineSha256: undefined });

test('choosing what to accept', async (t) => {
  const project = projectWith(
    t,
    recorded('cart'),
    recorded('cart-empty', { test: { project: 'firefox' } }),
    recorded('home', { test: { titles: ['landing', 'first visit'] } }),
  );
  const accept = (...args) => project.stepglass(['accept', ...args]);

  await t.test('a pipe lists the snapshots and changes nothing', async () => {
    const { code, stdout } = await accept();
    assert.match(stdout, /home\.png · a\.spec\.js:1 › landing › first visit\n/);
    assert.match(stdout, /accept 3 snapshots with: npx --no stepglass accept --all\n$/);
    assert.deepEqual([code, acceptedIn(project)], [0, []]);
  });
  await t.test('a dry run changes nothing', async () => {
    assert.deepEqual(Object.keys(outcomes(await accept('--dry-run', 'cart'))).sort(), ['cart-empty.png', 'cart.png']);
    assert.deepEqual(acceptedIn(project), []);
  });
  await t.test('a pattern that matches nothing is named, and the others work', async () => {
    const { code, stderr } = await accept('first vis', 'spec');
    assert.deepEqual([code, stderr, acceptedIn(project)], [1, 'stepglass: no snapshot matches "spec"\n', ['home.png']]);
  });
  await t.test('accepting twice is harmless', async () => {
    assert.match((await accept('--all')).stdout, /\n2 snapshots accepted · 1 already up to date\n$/);
    const { code, stdout } = await accept('--all');
    assert.deepEqual([code, stdout], [0, '0 snapshots accepted · 3 already up to date\n']);
  });
  await t.test('wrong usage exits with 2, a missing folder with 1', async () => {
    const runs = await Promise.all([accept('--all', 'cart'), accept(''), accept('--al'), accept('--from', 'nowhere')]);
    assert.deepEqual(
      runs.map(({ code }) => code),
      [2, 2, 2, 1],
    );
    assert.match(runs[3].stderr, /there is no folder nowhere/);
  });
});

test('what has changed since the run is refused, and the rest accepted', async (t) => {
  const project = projectWith(
    t,
    ...['edited', 'deleted', 'swapped', 'vanished', 'fine'].map((name) => recorded(name)),
    recorded('added', { snapshot: fresh('shots/added.png') }),
    recorded('foreign', { snapshot: fresh('elsewhere/a.png'), test: { file: 'other.spec.js' } }),
    recorded('one'),
    recorded('alias', { actual: bar(30), snapshot: { baseline: 'link/one.png' } }),
    { 'shots/edited.png': bar(11), 'test-results/swapped/actual.png': bar(30) },
  );
  rmSync(project.path('shots/deleted.png'));
  rmSync(project.path('test-results/vanished/actual.png'));
  symlinkSync('shots', project.path('link'));
  const run = await project.stepglass(['accept', '--all']);
  assert.deepEqual(outcomes(run), {
    'fine.png': 'accepted',
    'edited.png': 'its baseline shots/edited.png has changed since the run',
    'deleted.png': 'its baseline shots/deleted.png has changed since the run: it is missing here',
    'added.png': 'its baseline shots/added.png has changed since the run, when there was none',
    'swapped.png': 'its actual image swapped/actual.png has changed since the run',
    'vanished.png': 'its actual image vanished/actual.png is missing',
    'foreign.png':
      "neither its test file nor its baseline's folder is here; run this in the project that the results belong to",
    'one.png': 'another test wants different bytes in the same baseline: a.spec.js:1 › alias test',
    'alias.png': 'another test wants different bytes in the same baseline: a.spec.js:1 › one test',
  });
  assert.deepEqual([run.code, acceptedIn(project)], [1, ['fine.png']]);
});

test('a record can neither write outside the project nor read outside its folder', async (t) => {
  const outside = temporaryDir(t);
  writeFileSync(join(outside, 'old.png'), bar(10));
  writeFileSync(join(outside, 'private.png'), bar(20));
  const script = 'console.log(1)';
  const writes = {
    dots: fresh(`../${basename(outside)}/a.png`),
    absolute: fresh(join(outside, 'b.png')),
    backslashes: fresh(`..\\${basename(outside)}\\c.png`),
    folderLink: fresh('out/deep/d.png'),
    fileLink: { baseline: 'old.png' },
    dangling: fresh('dangling.png'),
    code: fresh('evil.js'),
    linkToCode: { baseline: 'code.png', baselineSha256: sha256(script) },
    git: fresh('.git/refs/heads/a.png'),
  };
  const reads = {
    readDots: '../private.png',
    readAbsolute: join(outside, 'private.png'),
    readLink: 'private.png',
    readFolderLink: 'out/private.png',
    readFolder: 'readFolder',
  };
  const project = projectWith(
    t,
    ...Object.entries(writes).map(([name, snapshot]) => recorded(name, { snapshot })),
    ...Object.entries(reads).map(([name, actual]) => recorded(name, { snapshot: { actual } })),
    recorded('noImage', { actual: Buffer.from(script) }),
    recorded('inside', { snapshot: { name: 'inside\x1b[2J.png', baseline: 'inside.png' } }),
    { 'index.js': script, 'private.png': bar(20) },
  );
  const links = {
    out: outside,
    'old.png': join(outside, 'old.png'),
    'dangling.png': join(outside, 'e.png'),
    'code.png': 'index.js',
    'inside.png': 'shots/inside.png',
    'test-results/private.png': '../private.png',
    'test-results/out': outside,
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, project.path(name));

  const run = await project.stepglass(['accept', '--all']);
  assert.match(
    run.stdout,
    /^accepted inside\ufffd\[2J\.png .*\n {2}shots\/inside\.png\n1 snapshot accepted · 15 refused\n$/,
  );
  assert.deepEqual(acceptedIn(project), ['inside.png']);
  assert.equal(readlinkSync(project.path('inside.png')), 'shots/inside.png');
  assert.deepEqual(readdirSync(outside), ['old.png', 'private.png']);
  assert.deepEqual(readFileSync(join(outside, 'old.png')), bar(10));
  assert.deepEqual(
    [project.read('index.js'), ['evil.js', '.git'].filter((name) => existsSync(project.path(name)))],
    [script, []],
  );
});

test('a cut, empty or newer record is named, and the others still work', async (t) => {
  const file = (name) => `test-results/${recordName(name)}`;
  const saved = JSON.stringify(JSON.parse(recorded('resaved')[file('resaved')]), null, '\t').replaceAll('\n', '\r\n');
  const project = projectWith(t, recorded('resaved'), recorded('newer', { record: { version: 3, snapshots: {} } }), {
    [file('resaved')]: `\ufeff${saved}`,
    [file('cut')]: saved.slice(0, -20),
    [file('empty')]: '',
  });
  const { code, stderr } = await project.stepglass(['accept', '--all']);
  assert.match(stderr, new RegExp(`${file('cut')} is cut short or damaged`));
  assert.match(stderr, new RegExp(`${file('empty')} is empty`));
  assert.match(stderr, new RegExp(`${file('newer')} is a version 3 record.*update stepglass`));
  assert.deepEqual([code, acceptedIn(project)], [1, ['resaved.png']]);
});

test("at the top of a monorepo, a package's results go to that package", async (t) => {
  const files = Object.entries({ ...recorded('cart'), 'package.json': '{}' }).map(([name, content]) => [
    `web/${name}`,
    content,
  ]);
  const project = projectWith(t, Object.fromEntries(files));
  assert.equal((await project.stepglass(['accept', '--all', '--from', 'web/test-results'])).code, 0);
  assert.deepEqual(project.read('web/shots/cart.png', null), bar(20));
});

const onTerminal = { skip: spawnSync('script', ['--version']).status !== 0 && "needs util-linux's script" };

async function stepThrough(project, answers) {
  const child = spawn('script', ['-qec', '"$NODE" "$MAIN" accept', '/dev/null'], {
    cwd: project.dir,
    env: {
      ...cleanEnvironment(),
      NODE: process.execPath,
      MAIN: join(root, 'dist/cli/main.js'),
      TERM: 'xterm-256color',
    },
  });
  let [output, given] = ['', 0];
  child.stdout.setEncoding('utf8').on('data', (chunk) => {
    output += chunk;
    if (output.split('[q] quit').length - 1 > given) child.stdin.write(answers[given++]);
  });
  const [code] = await once(child, 'close');
  return { code, text: stripVTControlCharacters(output) };
}

test('a terminal steps through the changes', onTerminal, async (t) => {
  const project = projectWith(
    t,
    ...['a1', 'a2', 'a3'].map((name) => recorded(name, { snapshot: changeOf('header') })),
    ...['b', 'c', 'd'].map((name) => recorded(name, { snapshot: changeOf(name) })),
  );
  // The up arrow ends in "A", which must not count as an answer.
  const { code, text } = await stepThrough(project, ['\x1b[As', 'g', 's', 'b', 'a', '\x03']);
  assert.match(text, /in 3 still open\s+1\/6 {2}a1\.png.*\s+80 px different.*\s+1 region changed[^[]*▀/);
  assert.match(text, /\[g\] accept all 2 with this cause/);
  assert.match(text, /3 snapshots accepted · 3 skipped/);
  assert.deepEqual([code, acceptedIn(project)], [0, ['a2.png', 'a3.png', 'b.png']]);
});

test('a cause that one snapshot has is not offered for "all 1"', onTerminal, async (t) => {
  const project = projectWith(t, caused('cart', ['padding', 'price']));
  const { text } = await stepThrough(project, ['g', 'g']);
  assert.deepEqual(text.match(/(?<=\[g\] ).*\d/g), [
    'approve this cause, which clears 0',
    'approve this cause, which clears 1',
  ]);
  assert.deepEqual(acceptedIn(project), ['cart.png']);
});
