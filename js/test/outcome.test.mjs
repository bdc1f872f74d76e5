// Runs that could fool accept into writing a wrong baseline, each with and without stepglass/register.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { createProject, needsPlaywright, start, temporaryDir } from './support/project.mjs';
import { bar, imageFiles, imageSpec, outcomes, register, statusOf } from './support/review.mjs';
import { handshakeFiles } from './support/timing.mjs';

const LFS = 'version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n';
const recent = needsPlaywright('1.62.1');
const shots = (...names) => Object.fromEntries(names.map((name) => [`shots/${name}.png`, bar(10)]));
const config = { reporter: [['stepglass']], snapshotPathTemplate: 'shots/{arg}{ext}' };

for (const observed of [false, true]) {
  const projectWith = (t, body, files, more = {}) => {
    const project = createProject(t, {
      config: { ...config, ...more },
      files: { ...imageFiles, ...files, 'a.spec.js': imageSpec(body) },
    });
    return observed ? register(project) : project;
  };
  const how = observed ? 'observed' : 'inferred';

  test(`${how}: tries, catches, reused names and damaged baselines`, recent, async (t) => {
    const project = projectWith(
      t,
      `test('map', () => expect(() => expect(image('new')).toMatchSnapshot()).toPass({ intervals: [0] }));
      test('theme', () => {
        try { expect(image('other')).toMatchSnapshot('day.png'); } catch { expect(image('other')).toMatchSnapshot('night.png'); }
        expect(image('new')).toMatchSnapshot('footer.png');
      });
      test('names', async () => {
        expect.soft(image('new')).toMatchSnapshot('cart.png');
        expect.soft(image('other')).toMatchSnapshot('cart-1.png');
        // A browser's capture takes a moment, in which the reporter reads the last one.
        if (!${observed}) await require('./handshake.js').waitForReporters(test);
        expect.soft(image('new')).toMatchSnapshot('cart.png');
      });
      test('pointer', () => expect(image('new')).toMatchSnapshot('lfs.png'));
      test('torn', () => expect(image('new')).toMatchSnapshot('cut.png'));`,
      {
        ...shots('map-1', 'day', 'footer', 'cart', 'cart-1'),
        'shots/night.png': bar(30),
        'shots/lfs.png': LFS,
        ...handshakeFiles,
        'shots/cut.png': bar(10).subarray(0, 60),
      },
      { reporter: [['stepglass'], ['./handshake.js']] },
    );
    chmodSync(project.path('shots/footer.png'), 0o600);
    const { stdout } = await project.test();
    assert.match(stdout, /› map .*\n {7}80 px different(.*\n)+? {7}.*shots\/map-2\.png, delete it/);
    assert.match(stdout, /the baseline shots\/lfs\.png is a Git LFS pointer/);
    assert.match(stdout, /cannot be accepted: its baseline shots\/cut\.png is cut short/);
    rmSync(project.path('shots/map-2.png'));

    const { 'lfs.png': lfs, 'cut.png': cut, 'day.png': day } = outcomes(await project.stepglass(['accept', '--all']));
    assert.match([lfs, cut, day].join('\n'), /Git LFS pointer.*\n.*is cut short\n.*caught/);
    const wanted = { 'map-1': 20, day: 10, night: 30, footer: 20, cart: 20, 'cart-1': 30 };
    for (const [name, length] of Object.entries(wanted))
      assert.deepEqual(project.read(`shots/${name}.png`, null), bar(length), name);
    assert.ok(!existsSync(project.path('shots/map-2.png')));
    if (process.platform !== 'win32') assert.equal(statSync(project.path('shots/footer.png')).mode & 0o777, 0o600);
  });

  test(`${how}: a baseline that another project passed with stays refused after --last-failed`, recent, async (t) => {
    const project = projectWith(
      t,
      "test('a', () => expect(image(test.info().project.name === 'buggy' ? 'new' : 'old')).toMatchSnapshot('a.png'));",
      shots('a'),
      { projects: [{ name: 'buggy' }, { name: 'sound' }] },
    );
    for (const args of [[], ['--last-failed'], ['--last-failed']]) {
      assert.doesNotMatch((await project.test(args)).stdout, /accept --cause/);
      const said = outcomes(await project.stepglass(['accept', '--all']));
      assert.match(said['a.png'], /another assertion passed with the same baseline.*\[sound\]/);
    }
  });

  test(`${how}: a failing blob merged with its passing re-run`, recent, async (t) => {
    const project = projectWith(
      t,
      "test('a', () => expect(image(process.env.SHOWS)).toMatchSnapshot('a.png'));",
      shots('a'),
    );
    for (const [SHOWS, file] of [
      ['new', 'z'],
      ['old', 'a'],
    ]) {
      await project.test(['--reporter=blob,stepglass'], {
        env: { SHOWS, PLAYWRIGHT_BLOB_OUTPUT_FILE: `blobs/${file}.zip` },
      });
    }
    const { stdout } = await project.playwright(['merge-reports', '--reporter', 'stepglass', 'blobs']);
    assert.match(stdout, /1 snapshot passed on retry/);
    assert.deepEqual(outcomes(await project.stepglass(['accept', '--all'])), { 'a.png': 'it passed on retry' });
  });
}

test('a runner that is killed between repeats offers nothing', recent, async (t) => {
  const body = `test('a', async () => {
    if (test.info().repeatEachIndex === 0) return expect(image('new')).toMatchSnapshot('a.png');
    const isRecorded = () => require('fs').readdirSync('test-results').some((name) => /^stepglass-\\w+\\.json$/.test(name));
    await expect.poll(isRecorded).toBe(true);
    process.kill(process.ppid, 'SIGKILL');
    process.exit();
  });`;
  const project = createProject(t, { config, files: { ...imageFiles, ...shots('a'), 'a.spec.js': imageSpec(body) } });
  await project.test(['--repeat-each=3']);
  assert.match(outcomes(await project.stepglass(['accept', '--all']))['a.png'], /^the run did not finish/);
});

test('a workspace whose packages have equally named specs, and results under its dist', recent, async (t) => {
  const project = createProject(t, {
    files: { 'package.json': '{ "workspaces": ["apps/*"] }', 'shots/web/a.png': bar(10) },
  });
  for (const [name, image] of [
    ['web', 'a'],
    ['admin', 'fresh'],
  ]) {
    const own = {
      ...config,
      outputDir: `../../dist/${name}`,
      snapshotPathTemplate: name === 'web' ? '../../shots/web/{arg}{ext}' : undefined,
    };
    const files = {
      ...imageFiles,
      'package.json': JSON.stringify({
        name,
        scripts: { test: 'node ../../node_modules/@playwright/test/cli.js test' },
      }),
      'playwright.config.js': `module.exports = ${JSON.stringify(own)};`,
      'a.spec.js': imageSpec(`test('a', () => expect(image('new')).toMatchSnapshot('${image}.png'));`),
    };
    project.write(
      Object.fromEntries(Object.entries(files).map(([path, content]) => [`apps/${name}/${path}`, content])),
    );
  }
  mkdirSync(project.path('node_modules/.bin'));
  symlinkSync('../stepglass/dist/cli/main.js', project.path('node_modules/.bin/stepglass'));
  const shell = (line) => start('sh', ['-c', line], { cwd: project.dir, env: { npm_config_offline: 'true' } });
  const { stdout } = await shell('npm test --workspaces');
  rmSync(project.path('apps/admin/a.spec.js-snapshots'), { recursive: true });

  await t.test('the printed commands work from the top, on a baseline outside the package', async () => {
    assert.match(stdout, /: npx playwright test --config apps\/web\/playwright\.config\.js --update-snapshots\n/);
    assert.equal((await shell(/only \w+: (.*)/.exec(stdout)[1])).code, 0);
    assert.deepEqual(project.read('shots/web/a.png', null), bar(20));
  });
  await t.test("inside one package, the other's baseline goes to the other", async () => {
    await project.stepglass(['accept', '--all', '--from', '../../dist'], { cwd: project.path('apps/web') });
    const hasBaselines = (name) => existsSync(project.path(`apps/${name}/a.spec.js-snapshots`));
    assert.deepEqual([hasBaselines('web'), hasBaselines('admin')], [false, true]);
  });
});

test('the terminal, status, the list and accept agree', recent, async (t) => {
  const names = ['fine', 'gone', 'torn', 'edited', 'done'];
  const body = names.map((name) => `test('${name}', () => expect(image('new')).toMatchSnapshot('${name}.png'));`);
  const project = createProject(t, {
    config,
    files: { ...imageFiles, ...shots(...names), 'a.spec.js': imageSpec(body.join('\n')) },
  });
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], {
      cwd: project.dir,
      stdio: 'pipe',
    });
  git('init');
  git('commit', '--allow-empty', '-m', 'tested');
  const run = await project.test();
  const digest = (await project.stepglass(['status'])).stdout.replace(/ {2}unused baselines are not known.*\n/, '');
  assert.ok(digest.includes('5 snapshots differ, by 1 cause') && run.stdout.endsWith(digest), digest);

  rmSync(project.path('test-results/a-gone/gone-actual.png'));
  project.write({
    'test-results/a-torn/torn-actual.png': bar(20).subarray(0, 60),
    'shots/edited.png': bar(11),
    'shots/done.png': bar(20),
  });
  cpSync(project.path('test-results'), project.path('twice/1'), { recursive: true });
  cpSync(project.path('test-results'), project.path('twice/2'), { recursive: true });
  git('commit', '--allow-empty', '-m', 'later');
  const { snapshots, causes, warnings } = await statusOf(project, '--from', 'twice');
  const { stdout: list } = await project.stepglass(['accept', '--from', 'twice']);
  const accepted = await project.stepglass(['accept', '--cause', causes[0].id, '--from', 'twice']);
  assert.deepEqual([snapshots.length, causes[0].alone], [5, 1]);
  assert.match(list, /already accepted\n {2}done\.png(.*\n)+.*accept 1 snapshot with/);
  for (const { name, refusal } of snapshots.filter(({ refusal }) => refusal)) {
    assert.ok(list.includes(`cannot be accepted: ${refusal}\n  ${name}`), list);
    assert.equal(outcomes(accepted)[name], refusal);
  }
  assert.match(accepted.stdout, /1 snapshot accepted · 1 already up to date · 3 refused\n$/);
  assert.match(warnings[0], /^these results come from commit \w{10}, and this checkout is at \w{10}$/);
  assert.ok(accepted.stderr.startsWith(`stepglass: ${warnings[0]}\n`));
});

test('a baseline outside the repository is never offered', recent, async (t) => {
  const outer = temporaryDir(t);
  const project = createProject(t, {
    dir: `${outer}/shop`,
    config: { ...config, snapshotPathTemplate: '../shots/{arg}{ext}' },
    files: {
      ...imageFiles,
      '../shots/a.png': bar(10),
      'a.spec.js': imageSpec("test('a', () => expect(image('new')).toMatchSnapshot('a.png'));"),
    },
  });
  const { stdout } = await project.test();
  assert.match(
    stdout,
    /cannot be accepted: its baseline \.\.\/shots\/a\.png is not an image file inside the repository/,
  );
  assert.doesNotMatch(stdout, /stepglass accept/);
  mkdirSync(`${outer}/.git`);
  assert.equal((await project.stepglass(['accept', '--all'])).code, 0);
});

test("a Windows blob's results go to test-results", recent, async (t) => {
  const project = createProject(t, {
    files: {
      ...imageFiles,
      'a.spec.js': imageSpec("test('a', () => expect(image('new')).toMatchSnapshot('a.png'));"),
      'from-windows.js': `module.exports = class { onBegin(_, suite) { suite.suites[0].project().outputDir = 'C:\\\\my shop\\\\test-results'; } };`,
    },
  });
  await project.test(['--reporter=blob']);
  rmSync(project.path('test-results'), { recursive: true });
  await project.playwright(['merge-reports', '--reporter', './from-windows.js,stepglass', 'blob-report']);
  assert.deepEqual(
    readdirSync(project.dir).filter((name) => name.includes('test-results')),
    ['test-results'],
  );
});
