// Builds dist/. npm runs it too, so it needs only Node and Go, not make: as `prepack` for a tarball, and as `preprepare`
// for an install from git. `prepare` would do for both, but npm warns of it as an install script in a tarball.
import { spawnSync } from 'node:child_process';
import { chmodSync, rmSync } from 'node:fs';
import { buildSync } from 'esbuild';

function run(command, args, env) {
  const { status, error } = spawnSync(command, args, { stdio: ['ignore', 2, 2], env: { ...process.env, ...env } });
  if (error)
    console.error(`Building stepglass needs \`${command}\` on the PATH (${error.message}). A tarball needs no build.`);
  if (status !== 0) process.exit(1);
}

// What is there may belong to a deleted source file.
rmSync('dist', { recursive: true, force: true });
run('go', ['run', './tools/build'], { GOTOOLCHAIN: 'auto' });
run(process.execPath, ['node_modules/typescript/bin/tsc', '--project', 'js']);
// tsc only checks the page's own code. It runs in a browser, from one file.
rmSync('dist/review-page/browser', { recursive: true });
buildSync({
  entryPoints: ['main.ts', 'style.css', 'index.html'].map((name) => `js/src/review-page/browser/${name}`),
  outdir: 'dist/review-page/bundle',
  loader: { '.html': 'copy' },
  bundle: true,
  minify: true,
  target: 'es2023',
});
chmodSync('dist/cli/main.js', 0o755);
