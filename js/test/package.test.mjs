// What users install: a tarball, or a git URL, in a project of their own.
import assert from 'node:assert/strict';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root, start, temporaryDir } from './support/project.mjs';
import { image, snapshotProject, under } from './support/snapshots.mjs';

async function succeed(command, args, cwd) {
  const run = await start(command, args, { cwd });
  assert.equal(run.code, 0, `${command} ${args.join(' ')}\n${run.stdout}${run.stderr}`);
  return run;
}

async function commitCopyOfCheckout(t) {
  const dir = temporaryDir(t);
  const { stdout } = await succeed('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], root);
  for (const name of stdout.split('\0').filter((name) => name && existsSync(join(root, name))))
    cpSync(join(root, name), join(dir, name));
  await succeed('git', ['init', '--quiet'], dir);
  await succeed('git', ['add', '--all'], dir);
  await succeed(
    'git',
    ['-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '--quiet', '--no-gpg-sign', '-m', 'copy'],
    dir,
  );
  return dir;
}

const loadsEveryEntry = (load) => `
  const entries = [${['', '/diffdeck', '/kronikol', '/test', '/core', '/register'].map((entry) => load(`stepglass${entry}`))}];
  const wanted = [entries[0].default, entries[1].default, entries[2].default, entries[3].test, entries[4].scanDiff];
  if (!wanted.every((value) => typeof value === 'function')) throw new Error('missing exports: ' + wanted.map((value) => typeof value));`;

test('the installed package', async (t) => {
  const source = await commitCopyOfCheckout(t);
  symlinkSync(join(root, 'node_modules'), join(source, 'node_modules'));
  const manifest = () => statSync(join(source, 'package.json')).mtimeMs;
  const beforePacking = manifest();
  const tarball = join(source, (await succeed('npm', ['pack', '--silent'], source)).stdout.trim());

  await t.test('is at most 2.5 MB, and clean for publint and are-the-types-wrong', async () => {
    assert.ok(statSync(tarball).size <= 2_500_000, `${statSync(tarball).size} bytes`);
    await succeed('npx', ['--no', '--', 'publint', '--strict', tarball], root);
    await succeed(
      'npx',
      ['--no', '--', 'attw', tarball, '--no-definitely-typed', '--exclude-entrypoints', 'core.wasm'],
      root,
    );
  });

  await t.test("has no install script, and packing never writes the checkout's manifest", async () => {
    const { scripts } = JSON.parse((await succeed('tar', ['-xOf', tarball, 'package/package.json'])).stdout);
    assert.deepEqual(Object.keys(scripts), ['prepack', 'preprepare']);
    assert.equal(manifest(), beforePacking);
    assert.equal((await succeed('git', ['diff'], source)).stdout, '');
  });

  await t.test("has what a port's author needs: the protocol's pages, and every vector with its inputs", async () => {
    const packed = new Set((await succeed('tar', ['-tf', tarball])).stdout.split('\n'));
    const vectors = readdirSync(join(source, 'testdata/vectors'), { recursive: true })
      .map((name) => `testdata/vectors/${name}`)
      .filter((name) => statSync(join(source, name)).isFile());
    const inputs = vectors
      .filter((name) => name.endsWith('.inputs'))
      .flatMap((name) => readFileSync(join(source, name), 'utf8').trim().split('\n'))
      .map((name) => `testdata/${name}`);
    assert.ok(inputs.length > 0);
    const wanted = ['docs/abi.md', 'docs/operations.md', 'docs/ports.md', ...vectors, ...inputs];
    assert.deepEqual(
      wanted.filter((name) => !packed.has(`package/${name}`)),
      [],
    );
  });

  for (const [from, spec] of [
    ['a tarball', tarball],
    ['a git URL', `git+file://${source}`],
  ]) {
    await t.test(`works from ${from}, in CommonJS and ESM, with nothing on stderr`, async (t) => {
      const project = snapshotProject(t, { spec: '', baselines: { 'price.png': 'price-expected.png' } });
      rmSync(project.path('node_modules'), { recursive: true });
      rmSync(project.path('a.spec.js'));
      rmSync(project.path('playwright.config.js'));
      const { version } = JSON.parse(readFileSync(join(root, 'node_modules/@playwright/test/package.json')));
      const install = await succeed(
        'npm',
        ['install', '--save-dev', '--prefer-offline', spec, `@playwright/test@${version}`],
        project.dir,
      );
      assert.doesNotMatch(install.stderr, /script/);
      const module = project.read('node_modules/stepglass/dist/core.wasm', null);
      assert.ok(
        module.equals(readFileSync(join(root, 'dist/core.wasm'))),
        'the build gives the same bytes in another folder',
      );
      assert.match(project.read('node_modules/stepglass/dist/NOTICES.txt'), /klauspost\/compress/);

      project.write({
        'actual.png': image('price-actual.png'),
        'playwright.config.ts':
          "import 'stepglass/register'; export default { reporter: 'stepglass', snapshotPathTemplate: 'baselines/{arg}{ext}' };",
        'b.spec.ts': `import { readFileSync } from 'node:fs'; import { expect, test } from 'stepglass/test';
          test('price', () => expect(readFileSync('actual.png')).toMatchSnapshot('price.png'));`,
        'commonjs.cjs': loadsEveryEntry((name) => `require('${name}')`),
        'module.mjs': loadsEveryEntry((name) => `await import('${name}')`),
      });
      for (const [type, script] of [
        ['commonjs', 'commonjs.cjs'],
        ['module', 'module.mjs'],
      ]) {
        project.write({ 'package.json': JSON.stringify({ type }) });
        const { stdout, stderr } = await project.test();
        assert.match(under(stdout, 'price')[0], /^8 px different/);
        assert.equal(stderr + (await succeed(process.execPath, [script], project.dir)).stderr, '');
      }
      assert.match(
        (await succeed('npx', ['--no', 'stepglass', 'diff', 'actual.png', 'actual.png', '--json'], project.dir)).stdout,
        /"identical"/,
      );
      assert.match((await succeed('npx', ['--no', 'stepglass', 'show'], project.dir)).stdout, /stepglass\.html/);
    });
  }
});
