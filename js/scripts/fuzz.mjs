// Runs every Go fuzz target in turn, since `go test` takes only one at a time. The first argument is the time
// for each, and any others are packages. What a package of the core gathered is then replayed as wasm.
import { execFileSync } from 'node:child_process';

// By default, shrinking each new input may take a minute in which nothing is tried.
const budget = ['-fuzztime', process.argv[2], '-fuzzminimizetime', '20x'];
const packages = process.argv.length > 3 ? process.argv.slice(3) : ['./...'];
const listing = execFileSync('go', ['test', '-list', '^Fuzz', ...packages], { encoding: 'utf8' });
for (const [, targets, path] of listing.matchAll(/((?:^Fuzz.*\n)+)ok\s+(\S+)/gm)) {
  for (const target of targets.trim().split('\n')) {
    console.log(`== ${path} ${target}`);
    execFileSync('go', ['test', path, '-run', '^$', '-fuzz', `^${target}$`, ...budget], {
      stdio: 'inherit',
    });
  }
  const dir = path.replace('stepglass/', '');
  if (dir.startsWith('core/')) execFileSync('go', ['run', './tools/replay', dir], { stdio: 'inherit' });
}
