// Runs the tests on other versions and systems. Arguments are cells: Node/Playwright, such as 20.19/1.30.0, or a name
// from systems.mjs. With none, every Playwright runs on this Node, every Node runs the newest Playwright, and then
// Firefox and Windows have their turn.
import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { root } from './browser.mjs';
import { SYSTEMS } from './systems.mjs';
import { installNode, installPlaywright, playwrightIn } from './versions.mjs';

const PLAYWRIGHTS = ['1.30.0', '1.45.3', '1.52.0', '1.57.0', '1.62.1', 'latest'];
const NODES = ['20.19', '22', '24'];

/** These start no Playwright run, so they give the same result whichever Playwright a cell has. */
const SAME_ON_ANY_PLAYWRIGHT = [
  'accept',
  'causes',
  'compare',
  'diff-command',
  'diff-folders',
  'diffdeck-entry',
  'kronikol-diagrams',
  'memory-cap',
  'page-map',
  'rescue',
  'show',
  'show-serve',
  'upload',
  'vectors',
  'verdict',
];

/** Only another Node with the newest Playwright runs everything. The package test installs its own Playwright. */
function testFiles(nodeVersion, playwrightVersion) {
  const isNodeCell = nodeVersion !== 'current' && playwrightVersion === 'latest';
  const leftOut = ['package', ...(isNodeCell ? [] : SAME_ON_ANY_PLAYWRIGHT)].map((name) => `${name}.test.mjs`);
  return readdirSync(join(root, 'js/test')).filter((name) => name.endsWith('.test.mjs') && !leftOut.includes(name));
}

function versionCell(cell) {
  const [nodeVersion, playwrightVersion] = cell.split('/');
  if (!playwrightVersion) {
    throw new Error(`"${cell}" is no cell. Name one such as 20.19/1.30.0, or ${Object.keys(SYSTEMS).join(', ')}.`);
  }
  const node = installNode(nodeVersion);
  const playwright = installPlaywright(playwrightVersion);
  return {
    name: `Node ${execFileSync(node, ['--version'], { encoding: 'utf8' }).trim()}, Playwright ${playwrightIn(playwright)}`,
    files: testFiles(nodeVersion, playwrightVersion),
    node,
    env: { STEPGLASS_TEST_PLAYWRIGHT: playwright, PATH: dirname(node) + delimiter + process.env.PATH },
  };
}

function run({ name, files, node = process.execPath, env }) {
  console.log(`\n== ${name}`);
  const paths = files.map((file) => `js/test/${file}`);
  const { status } = spawnSync(node, ['--test', '--test-concurrency=2', '--test-reporter=spec', ...paths], {
    cwd: root,
    stdio: 'inherit',
    env: { ...process.env, ...env },
  });
  if (status !== 0) process.exitCode = 1;
  return `${status === 0 ? 'passed' : 'FAILED'}: ${name}`;
}

const ALL = [
  ...PLAYWRIGHTS.map((version) => `current/${version}`),
  ...NODES.map((version) => `${version}/latest`),
  'firefox',
  'windows',
];
const given = process.argv.slice(2);
const results = (given.length > 0 ? given : ALL).map((cell) => run(SYSTEMS[cell]?.() ?? versionCell(cell)));
console.log(`\n${results.join('\n')}`);
