// The DiffDeck reporter beside @diffdeckai/playwright-reporter: time, memory, and how true the timeline is.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, truncateSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { flipError, flipSpec, sidecarsUnder, TOKEN } from '../test/support/diffdeck.mjs';
import { createProject, temporaryDir } from '../test/support/project.mjs';
import { figure, median, table, target, untilExit } from './measure.mjs';

const reporters = { stepglass: 'stepglass/diffdeck', peer: '@diffdeckai/playwright-reporter' };

/** A result like those of Playwright 1.63 on: groups of five steps, with something new typed in each. */
function resultWith(stepCount, videoPath, rootDir) {
  const startTime = new Date();
  let clock = 0;
  const step = (category, title, subtitle, params) => {
    clock += 7;
    const location = { file: join(rootDir, 'e2e/checkout.spec.ts'), line: clock % 400, column: 5 };
    return {
      category,
      title,
      subtitle,
      params,
      location,
      startTime: new Date(+startTime + clock),
      duration: 6,
      steps: [],
    };
  };
  const steps = Array.from({ length: stepCount / 5 }, (_, i) => {
    const group = step('test.step', `Order item ${i}`);
    const value = `buyer${i}@example.com`;
    group.steps = [
      step('pw:api', 'Navigate', `/items/${i}?ref=mail`, { url: `/items/${i}?ref=mail` }),
      step('pw:api', `Fill "${value}"`, "getByLabel('Email')", { value }),
      step('pw:api', 'Click', "getByRole('button', { name: 'Order' })", {}),
      step('expect', 'Expect "toHaveText"', "getByTestId('total')", {}),
    ].map((child) => ({ ...child, parent: group }));
    return group;
  });
  const attachments = [{ name: 'video', path: videoPath, contentType: 'video/webm' }];
  return { status: 'passed', retry: 0, startTime, duration: clock, steps, errors: [], attachments };
}

/** Runs in a process of its own, so that its CPU time and peak memory are the reporter's alone. */
async function drive({ reporter, options, tests, steps, videoBytes, warmUp }) {
  const rootDir = temporaryDir(untilExit);
  process.chdir(rootDir);
  const Reporter = createRequire(import.meta.url)(reporter).default;
  const test = {
    id: 'a-b',
    title: 'checks out',
    titlePath: () => ['', '', 'checkout.spec.ts', 'checks out'],
    location: { file: join(rootDir, 'e2e/checkout.spec.ts') },
    parent: { project: () => ({ outputDir: rootDir }), allTests: () => [test] },
  };
  const template = resultWith(steps, '', rootDir);
  const run = async (count, name) => {
    const results = Array.from({ length: count }, (_, i) => {
      const path = join(rootDir, `${name}-${i}`, 'video.webm');
      mkdirSync(join(path, '..'));
      writeFileSync(path, '');
      truncateSync(path, videoBytes);
      return { ...template, attachments: [{ ...template.attachments[0], path }] };
    });
    const instance = new Reporter({ ...options, token: TOKEN, quiet: true });
    const begun = { ms: performance.now(), cpu: process.cpuUsage() };
    instance.onBegin({ rootDir, version: '1.66.1', reporter: [], preserveOutput: 'always' });
    const report = (result, step) => {
      instance.onStepBegin?.(test, result, step);
      for (const child of step.steps) report(result, child);
      instance.onStepEnd?.(test, result, step);
    };
    // Playwright awaits no onTestEnd. Here it is awaited at the end, so that the peer's work is all counted.
    const pending = results.map((result) => {
      for (const step of result.steps) report(result, step);
      return instance.onTestEnd(test, result);
    });
    await Promise.all(pending);
    await instance.onEnd({ status: 'passed' });
    const { user, system } = process.cpuUsage(begun.cpu);
    return { ms: (performance.now() - begun.ms) / count, cpuMs: (user + system) / 1000 / count };
  };
  if (warmUp) await run(warmUp, 'warm');
  return { ...(await run(tests, 'timed')), peakMB: process.resourceUsage().maxRSS / 1024 };
}

async function both(job) {
  const results = {};
  for (const [name, reporter] of Object.entries(reporters)) {
    const child = fork(fileURLToPath(import.meta.url), [JSON.stringify({ videoBytes: 50_000, ...job, reporter })]);
    [[results[name]]] = await Promise.all([once(child, 'message'), once(child, 'exit')]);
  }
  return results;
}

async function timeAndMemory() {
  const server = createServer((request, response) => request.resume().on('end', () => response.end('{}')));
  await once(server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }), 'listening');
  const upload = { mode: 'upload', host: `http://127.0.0.1:${server.address().port}` };
  const write = { ...upload, mode: 'write' };

  const times = [];
  for (const [work, job] of Object.entries({
    'write, 100 steps': { options: write, tests: 1000, steps: 100, warmUp: 300 },
    'write, 10,000 steps': { options: write, tests: 10, steps: 10_000, warmUp: 3 },
    'write, 100,000 steps': { options: write, tests: 2, steps: 100_000, warmUp: 1 },
    'write, 200,000 steps': { options: write, tests: 2, steps: 200_000, warmUp: 1 },
    'write, 100 steps, one test from cold': { options: write, tests: 1, steps: 100 },
    'upload, 100 steps, 50 kB': { options: upload, tests: 500, steps: 100, warmUp: 200 },
    'upload, 100 steps, 5 MB': { options: upload, tests: 50, steps: 100, videoBytes: 5e6, warmUp: 10 },
  })) {
    const { stepglass, peer } = await both(job);
    times.push({
      work,
      stepglass: stepglass.ms,
      peer: peer.ms,
      'stepglass CPU': stepglass.cpuMs,
      'peer CPU': peer.cpuMs,
    });
  }
  table('DiffDeck reporter, ms per test', times);
  target('at most 1 ms per 100-step test', `${figure(times[0].stepglass)} ms`, times[0].stepglass <= 1);
  const growth = times[2].stepglass / times[1].stepglass;
  target('linear up to 100,000 steps', `${figure(growth)} times the time for 10 times the steps`, growth <= 15);

  const peaks = [];
  for (const [work, job] of Object.entries({
    'one 50 kB video': { tests: 1 },
    'one 500 MB video': { tests: 1, videoBytes: 500e6 },
    '2,000 queued uploads': { tests: 2000 },
    // Garbage fills the heap up to about 2,000, so growth shows only past that.
    '4,000 queued uploads': { tests: 4000 },
  })) {
    const { stepglass, peer } = await both({ options: upload, steps: 100, ...job });
    peaks.push({ work, stepglass: stepglass.peakMB, peer: peer.peakMB });
  }
  server.close();
  table('DiffDeck reporter, peak memory in MB', peaks);
  for (const [small, large] of [peaks.slice(0, 2), peaks.slice(2)]) {
    const more = large.stepglass - small.stepglass;
    target(`memory flat with ${large.work}`, `${figure(more)} MB more than with ${small.work}`, more <= 30);
  }
}

async function alignment(workers) {
  const errors = {};
  for (const [name, reporter] of Object.entries(reporters)) {
    const project = createProject(untilExit, {
      packages: [reporters.peer],
      config: { workers, fullyParallel: true, repeatEach: 3, reporter: [[reporter, { mode: 'write' }]] },
      files: { 'a.spec.js': flipSpec },
    });
    await project.test();
    const measured = sidecarsUnder(project.path('test-results')).map((sidecar) => [sidecar.test, flipError(sidecar)]);
    errors[name] = (title) =>
      measured.flatMap(([test, ms]) => (test === title && !Number.isNaN(ms) ? [Math.abs(ms)] : []));
  }
  const rows = ['plain', 'slow fixture', 'slow fixture after the page', 'popup'].map((test) => ({
    test,
    stepglass: median(errors.stepglass(test)),
    peer: median(errors.peer(test)) ?? 'no video',
  }));
  table(`Median distance of a step from its picture, ms; workers: ${workers}`, rows);
  const worst = Math.max(...rows.map((row) => row.stepglass));
  target('median error at most 100 ms', `${figure(worst)} ms at worst`, worst <= 100);
}

if (process.send) {
  process.send(await drive(JSON.parse(process.argv[2])), () => process.exit());
} else {
  // BENCH_WORKERS=4 runs only that measurement.
  const { BENCH_WORKERS } = process.env;
  if (!BENCH_WORKERS) await timeAndMemory();
  for (const workers of BENCH_WORKERS ? [Number(BENCH_WORKERS)] : [1, 4]) await alignment(workers);
}
