// What stepglass/kronikol costs the runner for one test.
import { temporaryDir } from '../test/support/project.mjs';
import { figure, table, target, time, untilExit } from './measure.mjs';

const { default: KronikolReporter } = await import('../../dist/entries/kronikol.mjs');

const { callWithOutputs } = await import('../../dist/wasm/call.js');

const dir = temporaryDir(untilExit);
const file = `${dir}/shop.spec.ts`;

function resultWith(stepCount) {
  const startTime = new Date();
  const step = (i, category, title, subtitle, steps = []) => ({
    category,
    title,
    subtitle,
    steps,
    startTime: new Date(+startTime + i * 20),
    duration: 17,
    location: { file, line: i + 1, column: 5 },
    attachments: [],
    annotations: [],
  });
  const steps = Array.from({ length: stepCount / 5 }, (_, i) =>
    step(i * 5, 'test.step', `When order ${i} is placed`, undefined, [
      step(i * 5 + 1, 'pw:api', 'Navigate', `/orders/${i}?tab=new`),
      step(i * 5 + 2, 'pw:api', `Fill "customer ${i}"`, `getByLabel('Name')`),
      step(
        i * 5 + 3,
        'pw:api',
        'Click',
        `getByRole('row', { name: 'Item ${i}' }).getByRole('button', { name: 'Buy' })`,
      ),
      step(i * 5 + 4, 'expect', 'Expect "toHaveText"', `getByRole('heading')`),
    ]),
  );
  return { startTime, duration: stepCount * 20, retry: 0, status: 'passed', steps, errors: [], attachments: [] };
}

const reporter = new KronikolReporter({ configDir: dir });
reporter.onBegin({ rootDir: dir, version: '1.66.1', projects: [], reporter: [] }, { suites: [] });
const testWith = (result) => ({
  id: 'a-b',
  titlePath: () => ['', '', 'shop.spec.ts', 'orders'],
  location: { file, line: 1 },
  parent: { project: () => undefined },
  expectedStatus: 'passed',
  results: [result],
});
// A copy, since a result is learned from only once.
const end = (result) => reporter.onTestEnd(testWith(result), { ...result });
const rows = [];
for (const steps of [10, 100, 1000, 10000]) {
  const result = resultWith(steps);
  rows.push({ steps, 'ms a test': await time(() => end(result), { budgetMs: 1500 }) });
}

// The same calls pass through the core twice: in the worker, and here.
const callRows = [];
const body = JSON.stringify(Array.from({ length: 20 }, (_, id) => ({ id, name: `Item ${id}`, price: 19.99 })));
const message = { headers: [{ name: 'content-type', value: 'application/json' }], body };
for (const count of [100, 1000, 10000]) {
  const result = resultWith(10);
  const calls = Array.from({ length: count }, (_, id) => {
    const startTime = +result.startTime + id / 100;
    return {
      id,
      method: 'GET',
      url: `http://shop.test/items?page=${id}`,
      startTime,
      endTime: startTime + 5,
      status: 200,
      response: message,
    };
  });
  const mask = () => callWithOutputs('kronikolMaskCalls', { calls, typed: [{ field: '#password', text: 'hunter2' }] });
  result.attachments.push({ name: '_stepglass-calls', body: mask().outputs[0] });
  callRows.push({
    calls: count,
    'ms in the worker': await time(mask, { budgetMs: 500 }),
    'ms in the runner': await time(() => end(result), { budgetMs: 500 }),
  });
}
reporter.onEnd();
table('Calls with 1 kB bodies', callRows);
table('Kronikol records, from onTestEnd to the file', rows);
target('at most 1 ms for a 100-step test', `${figure(rows[1]['ms a test'])} ms`, rows[1]['ms a test'] <= 1);
