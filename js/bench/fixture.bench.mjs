// What stepglass/test adds to a test, beside the ways of adding headers that Playwright and Chromium offer.
// Arguments pick workloads by a part of their name. ROUNDS sets the number of rounds.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createProject } from '../test/support/project.mjs';
import { median, table, target, untilExit } from './measure.mjs';

const MODULES = 1500;

const plain = `require('@playwright/test').test`;
const ours = (kronikol) => `require('stepglass/test').test.extend({ kronikol: ${JSON.stringify(kronikol)} })`;
const ways = {
  nothing: plain,
  'stepglass/test': ours({}),
  calls: ours({ calls: true }),
  'calls with bodies': ours({ calls: 'bodies' }),
  extraHTTPHeaders: `${plain}.extend({ extraHTTPHeaders: { 'x-test': '1' } })`,
  'a route': `${plain}.extend({ context: async ({ context }, use) => {
    await context.route('**/*', (route) => route.continue({ headers: { ...route.request().headers(), 'x-test': '1' } }));
    await use(context);
  } })`,
  // The least that choosing requests by host can cost in Chromium.
  'interception that matches nothing': `${plain}.extend({ context: async ({ context, browser }, use) => {
    const session = await browser.newBrowserCDPSession();
    await session.send('Fetch.enable', { patterns: [{ urlPattern: 'none' }] });
    await use(context);
    await session.detach();
  } })`,
};
const headerWays = ['nothing', 'stepglass/test', 'extraHTTPHeaders', 'a route'];

const inPage = (script) =>
  `async ({ page }) => { await page.goto('/'); await page.evaluate(async () => { ${script} }); }`;
const upload = (megabytes) =>
  inPage(`await fetch('/', { method: 'PUT', body: new Blob([new Uint8Array(${megabytes}e6)]) })`);
const workloads = [
  { name: 'no browser', tests: 200, body: '() => {}', ways: headerWays },
  { name: 'an API request', tests: 40, body: `({ request }) => request.get('/')`, ways: headerWays },
  { name: 'a page', tests: 6, body: `({ page }) => page.goto('/')`, ways: headerWays },
  { name: 'a page with 100 images', tests: 4, body: `({ page }) => page.goto('/images')`, ways: headerWays },
  {
    name: `a page with ${MODULES} modules`,
    tests: 2,
    body: `({ page }) => page.goto('/modules')`,
    ways: ['nothing', 'stepglass/test', 'interception that matches nothing'],
    target: ['stepglass/test', 'nothing', 1.2],
  },
  {
    name: 'a page with 100 calls',
    tests: 8,
    body: inPage(`for (let i = 0; i < 100; i++) await (await fetch('/api?' + i)).text();`),
    ways: ['nothing', 'stepglass/test', 'calls', 'calls with bodies'],
    target: ['calls', 'stepglass/test', 1.05],
  },
  ...[1000, 10_000].map((count) => ({
    name: `${count} API requests`,
    tests: 1,
    body: `async ({ request }) => { for (let i = 0; i < ${count}; i++) await request.get('/api?' + i); }`,
    ways: ['nothing', 'stepglass/test', 'calls'],
  })),
  { name: 'an upload of 50 MB', tests: 2, body: upload(50), ways: ['nothing', 'stepglass/test'] },
  { name: 'an upload of 250 MB', tests: 1, body: upload(250), ways: ['nothing', 'stepglass/test'] },
].filter(({ name }) => process.argv.length === 2 || process.argv.slice(2).some((part) => name.includes(part)));

function contentAt(path) {
  if (path === '/images') return ['text/html', Array.from({ length: 100 }, (_, i) => `<img src=/${i}>`).join('')];
  if (path === '/modules') return ['text/html', '<script type=module src=/0.js></script>'];
  if (!path.endsWith('.js')) return ['text/html', 'ok'];
  const imported = [1, 2, 3, 4, 5, 6].map((i) => parseInt(path.slice(1), 10) * 6 + i).filter((i) => i < MODULES);
  return ['text/javascript', imported.map((i) => `import '/${i}.js';`).join('')];
}

const server = createServer((request, response) => {
  const [type, content] = contentAt(request.url);
  request.resume().on('end', () => response.setHeader('content-type', type).end(content));
});
await once(server.listen(0, '127.0.0.1'), 'listening');

// Gives the time from each test's end to the next one's, which unlike its duration includes every fixture.
const stopwatch = `module.exports = class {
  ends = [];
  onTestEnd = (test) => this.ends.push([test.title, performance.now()]);
  onEnd = () => console.log(JSON.stringify(this.ends));
};`;
const project = createProject(untilExit, {
  config: { reporter: './stopwatch.js', timeout: 0, use: { baseURL: `http://127.0.0.1:${server.address().port}` } },
  files: { 'stopwatch.js': stopwatch },
});

/** Ways take turns test by test, so that a busy moment costs none of them more. The fixture needs a worker of its own. */
function specFor(names) {
  const groups = workloads.flatMap(({ name, tests, body, ways: chosen }) => {
    const turn = names.filter((way) => chosen.includes(way)).map((way) => [way, `${name} / ${way}`]);
    if (turn.length === 0) return [];
    return `ways['${turn[0][0]}']('start ${name}', (${body.includes('page') ? '{ page }' : ''}) => {});
      for (let i = 0; i < ${tests}; i++) for (const [way, title] of ${JSON.stringify(turn)}) ways[way](title + ' #' + i, ${body});`;
  });
  return `const ways = { ${names.map((way) => `'${way}': ${ways[way]}`)} };\n${groups.join('\n')}`;
}

const samples = new Map();
const hasFixture = (way) => ways[way].includes('stepglass');
for (let round = 0; round < Number(process.env.ROUNDS ?? 3); round++) {
  for (const withFixture of [false, true]) {
    project.write({ 'a.spec.js': specFor(Object.keys(ways).filter((way) => hasFixture(way) === withFixture)) });
    const { code, stdout, stderr } = await project.test(['--pass-with-no-tests']);
    if (code !== 0 || stderr) throw new Error(stdout + stderr);
    const ends = JSON.parse(stdout);
    for (const [i, [title, at]] of ends.entries()) {
      const [key] = title.split(' #');
      if (i > 0) samples.set(key, [...(samples.get(key) ?? []), at - ends[i - 1][1]]);
    }
  }
}
const medians = new Map(
  workloads.map((workload) => [
    workload,
    Object.fromEntries(workload.ways.map((way) => [way, median(samples.get(`${workload.name} / ${way}`))])),
  ]),
);

const used = Object.keys(ways).filter((way) => workloads.some((workload) => workload.ways.includes(way)));
table(
  'Milliseconds a test, by what adds the headers',
  [...medians].map(([{ name }, ms]) => ({
    test: name,
    ...Object.fromEntries(used.map((way) => [way, ms[way] ?? ''])),
  })),
);
for (const [workload, ms] of medians) {
  if (!workload.target) continue;
  const [way, base, most] = workload.target;
  const ratio = ms[way] / ms[base];
  target(
    `${workload.name} takes at most ${most}× as long with ${way} as with ${base}`,
    `${ratio.toFixed(2)}×`,
    ratio <= most,
  );
}
process.exit();
