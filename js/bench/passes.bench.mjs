// What the build's two passes buy: the module beside one that is not rewritten, and one that is not started.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Instance } from '../../dist/wasm/instance.js';
import { root } from '../scripts/browser.mjs';
import { figure, geometricMean, median, race, table, target } from './measure.mjs';
import { screenshots } from './screenshots.mjs';

execFileSync('go', ['run', './tools/passes'], { cwd: root });
const [shipped, notRewritten, notStarted] = ['dist/core', '.cache/not-rewritten', '.cache/not-started'].map((name) =>
  join(root, `${name}.wasm`),
);
const saving = (share) => [`${figure(100 * (1 - share))}% saved`, share <= 0.8];

const instances = [shipped, notRewritten].map((path) => new Instance(new WebAssembly.Module(readFileSync(path))));
const rows = [];
for (const { label, expected, actual } of await screenshots()) {
  for (const operation of ['compare', 'explain']) {
    const parts = [Buffer.from(operation), Buffer.from('{}'), readFileSync(expected), readFileSync(actual)];
    const [rewritten, plain] = instances.map((instance) => () => instance.exchange(parts));
    rows.push({ page: label, operation, ...(await race({ rewritten, plain })) });
  }
}
table('With and without the rewrite (ms)', rows);
target('the rewrite saves a fifth', ...saving(geometricMean(rows.map((row) => row.rewritten / row.plain))));

// A module that is not started needs more of WASI than stepglass's loader has.
const coldLoad = `const wasi = new (require('node:wasi').WASI)({ version: 'preview1' });
  const start = performance.now();
  const module = new WebAssembly.Module(require('node:fs').readFileSync(process.argv[1]));
  const instance = new WebAssembly.Instance(module, wasi.getImportObject());
  wasi.initialize(instance);
  instance.exports.stepglass_request(0);
  instance.exports.stepglass_call();
  console.log(performance.now() - start);`;
const loadMs = (path) => Number(execFileSync(process.execPath, ['--no-warnings', '-e', coldLoad, path]));
const loads = Array.from({ length: 11 }, () => [loadMs(shipped), loadMs(notStarted)]);
const [started, plain] = [0, 1].map((i) => median(loads.map((pair) => pair[i])));
table('A cold load, with and without the start at build time (ms)', [{ started, plain }]);
target('the start at build time saves a fifth', ...saving(started / plain));
