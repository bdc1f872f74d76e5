// Runs testdata/demo twice: once to take the baselines, then with a changed shop. Exits 0 if both causes were named.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { callOutline, readAttempts } from '../test/support/kronikol-contract.mjs';
import { createProject } from '../test/support/project.mjs';
import { launchOptions, root, videoEnvironment } from './browser.mjs';

const dir = join(root, '.cache/demo');
rmSync(dir, { recursive: true, force: true });
const project = createProject(null, { dir });
cpSync(join(root, 'testdata/demo'), dir, { recursive: true });
const env = { DEMO_LAUNCH_OPTIONS: JSON.stringify(launchOptions()) };

function fail(message) {
  console.error(message);
  process.exit(1);
}

console.log(`Taking the baselines in ${dir}`);
const baseline = await project.test(['--update-snapshots', '--reporter=dot'], { env });
if (baseline.code !== 0) fail(baseline.stdout + baseline.stderr);

console.log('Changing the brand colour, and by mistake a price. Three tests fail on purpose.');
// The output is read on its way through, so Playwright has to be told about the terminal.
const { isTTY, columns, rows } = process.stdout;
const terminal = isTTY
  ? { PLAYWRIGHT_FORCE_TTY: `${columns}x${rows}` }
  : { FORCE_COLOR: process.env.NO_COLOR ? '0' : '1' };
const run = spawn(process.execPath, [project.path('node_modules/@playwright/test/cli.js'), 'test'], {
  cwd: dir,
  stdio: ['ignore', 'pipe', 'inherit'],
  env: { STEPGLASS_MODE: 'blocks', ...process.env, ...videoEnvironment(), ...terminal, ...env, DEMO_CHANGED: '1' },
});
let output = '';
run.stdout.on('data', (chunk) => {
  output += chunk;
  process.stdout.write(chunk);
});
await once(run, 'close');
if (!['3 snapshots differ, by 2 causes', '--brand #1e3a8a', 'td.total'].every((words) => output.includes(words))) {
  fail('The demo did not name its two causes.');
}

const paying = readAttempts(project.path('kronikol-results')).find(({ start }) => start.testName.includes('paying'));
const payment = paying.calls.find(({ method }) => method === 'POST');
if (!payment?.parent) fail('The demo did not record its call.');
console.log(`\nThe calls in the diagram of "${paying.start.testName}":\n  ${callOutline(paying).join('\n  ')}`);
console.log(`The last one sent ${payment.content}`);

const page = await project.stepglass(['show']);
if (page.code !== 0) fail(page.stdout + page.stderr);
console.log(`\nThe project is in ${dir}. There, "npx --no stepglass show" wrote the review page:\n${page.stdout}`);
