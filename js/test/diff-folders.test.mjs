import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { cleanEnvironment, createProject, root, temporaryDir } from './support/project.mjs';
import { bar } from './support/review.mjs';
import { image } from './support/snapshots.mjs';

const [before, price, banner] = ['price-expected.png', 'price-actual.png', 'banner-actual.png'].map(image);
const withPageMap = readFileSync(join(root, 'testdata/vectors/embedPageMap/one-text.output1'));
const encodedAnew = (png) => PNG.sync.write(PNG.sync.read(png), { deflateLevel: 1 });

function faintlyChanged(file) {
  const png = PNG.sync.read(file);
  for (let i = 0; i < png.data.length; i += 4) png.data[i] = Math.max(0, png.data[i] - 12);
  return PNG.sync.write(png);
}

const states = ({ stdout, stderr }) => {
  assert.equal(stderr, '');
  return JSON.parse(stdout).snapshots.map(({ state, name }) => `${state} ${name}`);
};

test('stepglass diff on two folders', async (t) => {
  const pairs = {
    'cart.png': [before, price],
    'shop/till.png': [before, price],
    'home.png': [before, banner],
    'faint.png': [before, faintlyChanged(before)],
    'same.png': [before, before],
    'mapped.png': [before, withPageMap],
    'encoded.png': [before, encodedAnew(before)],
    'torn.png': [before, image('cut.png')],
    'pointer.png': ['version https://git-lfs.github.com/spec/v1\n', before],
    'notes.txt': ['one', 'two'],
    'gone.png': [bar(1)],
    '[fresh](x).PNG': [undefined, bar(2)],
    'old/one.png': [bar(3)],
    'old/two.png': [bar(3)],
    'new/two.png': [undefined, bar(3)],
    'first.png': [bar(4)],
    'second.png': [undefined, encodedAnew(bar(4))],
  };
  const files = Object.entries(pairs).flatMap(([name, sides]) =>
    sides.map((bytes, i) => [`${'ab'[i]}/${name}`, bytes]),
  );
  const project = createProject(t, { files: Object.fromEntries(files.filter(([, bytes]) => bytes)) });
  const diff = (line, options) => project.stepglass(['diff', ...line.split(' ')], options);
  const run = await diff('a b --json');
  const json = JSON.parse(run.stdout);
  const [priceCause] = json.causes;

  await t.test('each file gets its state, and equal pixels in other bytes are no change', () => {
    assert.deepEqual(states(run), [
      'differs cart.png',
      'differs home.png',
      'differs shop/till.png',
      'drifted faint.png',
      'added [fresh](x).PNG',
      'removed gone.png',
      'removed old/one.png',
      'renamed new/two.png',
      'renamed second.png',
      'unreadable pointer.png',
      'unreadable torn.png',
    ]);
    assert.deepEqual(
      [run.code, json.unchanged, json.added, json.removed],
      [1, 3, ['[fresh](x).PNG'], ['gone.png', 'old/one.png']],
    );
    assert.deepEqual(json.renamed, [
      { from: 'old/two.png', to: 'new/two.png' },
      { from: 'first.png', to: 'second.png' },
    ]);
    assert.match(json.snapshots.at(-2).problem, /the expected image is a Git LFS pointer/);
  });

  await t.test('a cause has the id that the pair alone gives it', async () => {
    const { causes } = JSON.parse((await diff('a/cart.png b/cart.png --json')).stdout);
    const { expected, actual, details } = json.snapshots[0];
    assert.deepEqual([expected, actual, details], ['a/cart.png', 'b/cart.png', causes]);
    assert.deepEqual([priceCause.id, priceCause.snapshots], [causes[0].id, 2]);
  });

  await t.test('the terminal, the step summary and the page give one digest', async () => {
    const { stdout } = await diff('a b --out b/review', { env: { GITHUB_STEP_SUMMARY: project.path('summary.md') } });
    const [summary, page] = [project.read('summary.md'), project.read('b/review/stepglass.html')];
    for (const words of [
      '3 snapshots differ, by 2 causes',
      '1 snapshot changed within the threshold',
      priceCause.id,
      '1 added · 2 removed · 2 renamed · 2 unreadable · 3 unchanged',
    ]) {
      for (const text of [stdout, summary, page]) assert.ok(text.includes(words), words);
    }
    assert.match(stdout, /^ {2}renamed {5}second\.png · was first\.png$/m);
    assert.match(stdout, /review: file:.*\/b\/review\/stepglass\.html\n$/);
    assert.match(summary, /\| cart\.png<br>shop\/till\.png \|\n/);
    assert.ok(summary.includes(String.raw`| added | \[fresh\](x).PNG |`));
    // Four pictures of the changed pairs, their three diffs, and four of the others.
    assert.equal(readdirSync(project.path('b/review/stepglass-page')).length, 11);
  });

  await t.test("a page's images are not compared, and the page is offered", async () => {
    const { stdout } = await diff('a b');
    assert.match(stdout, /1 added.*\n {2}review: npx --no stepglass diff --out test-results\/diff a b\n$/);
  });

  await t.test('exits 0 for no change or only drift, and follows links', async () => {
    project.write({ 'c/price.png': before });
    mkdirSync(project.path('d'));
    symlinkSync(project.path('b/cart.png'), project.path('d/price.png'));
    symlinkSync(project.path('d'), project.path('d/loop'), 'junction');
    const same = await diff('c c');
    assert.deepEqual([same.code, same.stdout], [0, '  no image changed · 1 unchanged\n']);
    const drift = await diff('c d --threshold 1 --json');
    assert.deepEqual([drift.code, states(drift)], [0, ['drifted price.png']]);
  });

  await t.test('a wrong command line is named', async () => {
    mkdirSync(project.path('empty'));
    for (const [line, code, message] of [
      ['a b/cart.png', 2, /two images or two folders, but only a is a folder/],
      ['a nowhere', 1, /no such file.*nowhere/],
      ['empty empty', 1, /neither empty nor empty has a PNG/],
      ['a b --out a/cart.png', 2, /--out takes a folder/],
      ['--since=', 2, /--since needs a branch/],
    ]) {
      const wrong = await diff(line);
      assert.equal(wrong.code, code, line);
      assert.match(wrong.stderr, message);
    }
  });
});

/** A project under git, which reads nobody's settings, and with a folder of its own for temporary files. */
function repository(t, files) {
  const project = createProject(t, { files });
  const scratch = temporaryDir(t);
  const env = { GIT_CONFIG_GLOBAL: project.path('.git/none'), GIT_CONFIG_NOSYSTEM: '1', TMPDIR: scratch };
  const git = (...args) => {
    const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
    const { status, stdout, stderr } = spawnSync('git', [...identity, ...args], {
      cwd: project.dir,
      env: { ...cleanEnvironment(), ...env },
      encoding: 'utf8',
    });
    assert.equal(status, 0, stderr);
    return stdout.trim();
  };
  git('init', '--quiet');
  project.write({ '.git/info/exclude': 'node_modules\nignored\n' });
  const commit = () => {
    git('add', '--all');
    git('commit', '--quiet', '--message', 'Change');
    return git('rev-parse', 'HEAD');
  };
  const diff = (args, options) => project.stepglass(['diff', ...args], { env, ...options });
  return { ...project, scratch, git, commit, diff };
}

test('stepglass diff --since', async (t) => {
  const names = ['committed', 'staged', 'é edited', 'mapped', 'same', 'unlisted'].map((name) => `shots/${name}.png`);
  const project = repository(t, {
    ...Object.fromEntries(names.map((name) => [name, before])),
    'shots/deleted.png': bar(1),
    'other/moved.png': bar(2),
  });
  const first = project.commit();
  project.write({ 'shots/committed.png': price });
  project.commit();
  project.write({ 'shots/staged.png': price });
  project.git('add', '--all');
  project.git('rm', '--cached', 'shots/unlisted.png');
  rmSync(project.path('shots/deleted.png'));
  renameSync(project.path('other/moved.png'), project.path('other/-here.png'));
  project.write({
    'shots/é edited.png': banner,
    'shots/mapped.png': withPageMap,
    'shots/untracked.png': bar(3),
    'ignored/one.png': bar(4),
    'test-results/cart-actual.png': bar(5),
  });

  await t.test('sees commits, the index, the working tree and untracked files, and touches none', async () => {
    const index = project.read('.git/index', null);
    const run = await project.diff(['--since', 'HEAD~1', '--json'], { cwd: project.path('other') });
    assert.deepEqual(states(run), [
      'differs shots/committed.png',
      'differs shots/staged.png',
      'differs shots/é edited.png',
      'added shots/untracked.png',
      'removed shots/deleted.png',
      'renamed other/-here.png',
    ]);
    const { snapshots, unchanged } = JSON.parse(run.stdout);
    const { expected, actual } = snapshots[0];
    assert.deepEqual(
      [expected, actual, unchanged],
      [`${first.slice(0, 10)}:shots/committed.png`, '../shots/committed.png', 3],
    );
    assert.deepEqual([project.read('.git/index', null), readdirSync(project.scratch)], [index, []]);
  });

  await t.test('paths narrow it, and one that fits nothing is an error', async () => {
    assert.deepEqual(states(await project.diff(['--since', 'HEAD', 'other', '--json'])), ['renamed other/-here.png']);
    assert.match((await project.diff(['--since', 'HEAD', 'other', 'shot'])).stderr, /'shot' did not match/);
  });

  await t.test('a ref is only ever text', async () => {
    for (const ref of ['--output=written', 'nowhere', 'HEAD\nHEAD', 'HEAD:shots']) {
      const { code, stderr } = await project.diff([`--since=${ref}`]);
      assert.deepEqual([code, /git knows no commit/.test(stderr)], [2, true], ref);
    }
    assert.equal(existsSync(project.path('written')), false);
    project.git('update-ref', 'refs/heads/--stat', first);
    assert.equal(states(await project.diff(['--since=--stat', '--json'])).length, 6);
  });

  await t.test('a changed submodule is named, since its images are not seen', async () => {
    mkdirSync(project.path('vendor'));
    project.git('update-index', '--add', '--cacheinfo', `160000,${first},vendor`);
    assert.match((await project.diff(['--since', 'HEAD'])).stdout, /the submodule vendor changed/);
  });

  await t.test('says so without git, or outside a repository', async () => {
    assert.match((await project.diff(['--since', 'HEAD'], { env: { PATH: '' } })).stderr, /needs git/);
    assert.match((await project.diff(['--since', 'HEAD'], { cwd: project.scratch })).stderr, /not a git repository/);
  });
});

const hasLFS = spawnSync('git', ['lfs', 'version']).status === 0;

test('stepglass diff --since reads baselines in Git LFS', { skip: !hasLFS && 'needs git-lfs' }, async (t) => {
  const project = repository(t, { 'shots/cart.png': before, 'shots/lost.png': bar(1), 'shots/moved.png': bar(2) });
  project.git('lfs', 'install', '--local');
  project.git('lfs', 'track', 'shots/*.png');
  project.commit();
  const lost = /sha256:(..)(..)(.*)/.exec(project.git('show', 'HEAD:shots/lost.png'));
  // The working tree's attributes no longer say that the commit's files are in LFS.
  project.write({ '.gitattributes': '', 'shots/cart.png': price, 'shots/lost.png': bar(3) });
  renameSync(project.path('shots/moved.png'), project.path('moved.png'));
  rmSync(project.path('.git/lfs/objects', lost[1], lost[2], lost.slice(1).join('')));

  const run = await project.diff(['--since', 'HEAD', '--json']);
  assert.deepEqual(states(run), ['differs shots/cart.png', 'renamed moved.png', 'unreadable shots/lost.png']);
  assert.match(JSON.parse(run.stdout).warnings.join(), /^git says: .*lost\.png/);
});
