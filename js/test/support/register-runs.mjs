// Runs of one project with and without stepglass/register, reduced to what a user could tell apart.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { inflateRawSync } from 'node:zlib';
import sharp from 'sharp';
import { launchOptions } from '../../scripts/browser.mjs';
import { createProject } from './project.mjs';
import { PATIENCE_MS, RESTLESS } from './timing.mjs';

const config = `
if (process.env.REGISTER) require('stepglass/register');
module.exports = {
  workers: 1,
  snapshotPathTemplate: 'baselines/{arg}{ext}',
  expect: { timeout: ${PATIENCE_MS} },
  timeout: ${2 * PATIENCE_MS},
  reporter: './witness.js',
  use: {
    viewport: { width: 400, height: 300 },
    launchOptions: ${JSON.stringify(launchOptions())},
    connectOptions: process.env.SERVER ? { wsEndpoint: process.env.SERVER } : undefined,
  },
};`;

const witness = `
const { readFileSync, writeFileSync } = require('node:fs');
const { seenIn } = require('./node_modules/stepglass/dist/playwright/comparison-notes.js');
const outline = ({ title, category, location, error, attachments, steps }) =>
  ({ title, category, location, failed: !!error, attachments: attachments?.map(({ name }) => name), steps: steps.map(outline) });
module.exports = class {
  tests = {};
  printsToStdio() { return true; }
  onStdErr(chunk, test) { if (!test) process.stderr.write(chunk); }
  onError(error) { console.error(error.message); }
  onTestEnd(test, result) {
    this.tests[test.title.replace(/ @.*/, '')] = {
      timed: test.title.includes('@timed'),
      concurrent: test.title.includes('@concurrent'),
      status: result.status,
      errors: result.errors.map(({ message, stack, location }) => ({ message, stack, location })),
      output: [...result.stdout, ...result.stderr].join(''),
      steps: result.steps.map(outline),
      attachments: result.attachments.map(({ body, ...rest }) => ({ ...rest, bytes: (body ?? readFileSync(rest.path)).toString('base64') })),
      ...seenIn(result),
    };
  }
  onEnd() { writeFileSync('witness.json', JSON.stringify(this.tests)); }
};`;

export function createScenarios(t, files) {
  const scenarios = {
    'scenarios.spec.js': readFileSync(new URL('register-scenarios.cjs', import.meta.url)),
    'restless.json': RESTLESS,
  };
  const project = createProject(t, {
    files: { 'playwright.config.js': config, 'witness.js': witness, ...(files ?? scenarios) },
  });
  const witnessed = () =>
    JSON.parse(project.read('witness.json'), (key, value) => (key === 'bytes' ? Buffer.from(value, 'base64') : value));
  /** Gives `{ code, stdout, stderr, tests }`, with the tests by title. */
  const run = async (env, ...args) => ({ ...(await project.test(args, { env })), tests: witnessed() });
  return { ...project, run, witnessed };
}

/** Equal for two images with the same pixels, and for other files with the same bytes. */
export async function contentOf(bytes) {
  const decoded = await sharp(bytes)
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true })
    .catch(() => undefined);
  const hash = createHash('sha256')
    .update(decoded?.data ?? bytes)
    .digest('hex');
  return decoded ? `${decoded.info.width}×${decoded.info.height} ${hash}` : hash;
}

/** All that Playwright itself shows of a test. Of one that runs against the clock, what does not depend on it. */
export async function seenByUser({ timed, concurrent, status, errors, output, steps, attachments }) {
  const shown = attachments.filter(({ name }) => !name.startsWith('_'));
  if (timed) {
    const untimed = (text) => text.split('Call log:')[0].replace(/\d+/g, '0');
    const kinds = new Set(shown.map(({ name }) => name.split('-').at(-1)));
    return { status, output, errors: errors.map(({ message }) => untimed(message)), kinds: [...kinds].sort() };
  }
  // Of assertions that run at once, either may end first.
  if (concurrent) shown.sort((a, b) => a.name.localeCompare(b.name));
  const content = (name, bytes) => (name === 'trace' ? callsIn(bytes) : name.includes('.') && contentOf(bytes));
  return {
    status,
    errors,
    output: concurrent ? output.split('\n').sort() : output,
    // Which test launches the browser is in the hooks.
    steps: steps.filter(({ category }) => category !== 'hook'),
    attachments: await Promise.all(
      shown.map(async ({ bytes, ...rest }) => ({ ...rest, content: await content(rest.name, bytes) })),
    ),
  };
}

export const hasMap = (file) => file.includes('sgMP');

/** A PNG's page map, inflated, in which its texts can be found. */
export function mapOf(png) {
  const dictionary = readFileSync(new URL('../../../core/cause/pagemap/dictionary-1.txt', import.meta.url));
  const nameTieAndVersion = 9;
  return inflateRawSync(png.subarray(png.indexOf('sgMP') + nameTieAndVersion), { dictionary }).toString();
}

/** The calls in a trace, each as its class and method. */
async function callsIn(trace) {
  const { yauzl } = createRequire(import.meta.url)('playwright-core/lib/utilsBundle');
  const zip = await promisify(yauzl.fromBuffer)(trace);
  const entries = [];
  await new Promise((resolve) => zip.on('entry', (entry) => entries.push(entry)).on('end', resolve));
  const open = promisify(zip.openReadStream.bind(zip));
  const logs = entries.filter(({ fileName }) => fileName.endsWith('.trace')).map((entry) => open(entry).then(text));
  const events = (await Promise.all(logs)).flatMap((log) =>
    log
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line)),
  );
  return events
    .filter(({ type }) => type === 'before')
    .map((event) => `${event.class}.${event.method}`)
    .sort();
}
