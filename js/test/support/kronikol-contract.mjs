// What Kronikol's ingester needs of each line. A wrong type or a missing field loses the whole line there.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const text = (value) =>
  typeof value === 'string' && value.trim() !== '' && value.isWellFormed() && !value.includes('\x1b');
const from = (least) => (value) => Number.isInteger(value) && value >= least;
const oneOf =
  (...values) =>
  (value) =>
    values.includes(value);
const duration = (value) => typeof value === 'number' && value >= 0;
const timestamp = (value) => /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{1,7}Z$/.test(value);

const event = { event: text, testId: text, timestamp, attempt: from(1) };
const source = { 'sourceFile?': text, 'sourceLine?': from(1) };
const outcome = { durationMs: duration, 'error?': text, 'stackTrace?': text };

const exchange = {
  testId: text,
  requestResponseId: text,
  'traceId?': text,
  timestamp,
  capturedBy: oneOf('wire'),
  callerName: text,
  serviceName: text,
  method: text,
  uri: (uri) => /^https?:/.test(uri) && URL.canParse(uri),
  'headers?': (headers) => headers.every(({ key, value }) => text(key) && typeof value === 'string'),
  'content?': (content) => typeof content === 'string' && content.isWellFormed(),
};

const SHAPES = {
  start: { ...event, ...source, testName: text, feature: text, 'tags?': (tags) => tags.every(text) },
  step: {
    ...event,
    ...source,
    ...outcome,
    text,
    'keyword?': oneOf('Given', 'When', 'Then', 'And', 'But', '*'),
    level: from(0),
    status: oneOf('passed', 'failed', 'skipped', 'bypassed'),
    'background?': oneOf(true),
    'bypassReason?': text,
  },
  assertion: { ...event, ...source, ...outcome, text, status: oneOf('passed', 'failed') },
  attachment: { ...event, name: text, path: text, mediaType: text, 'step?': from(0) },
  end: { ...event, ...outcome, status: oneOf('passed', 'failed', 'skipped') },
  ui: {
    type: oneOf('Request'),
    kind: oneOf('ui'),
    testId: text,
    timestamp,
    durationMs: duration,
    callerName: text,
    serviceName: text,
    method: text,
    content: text,
    uri: URL.canParse,
  },
  Request: { ...exchange, type: oneOf('Request') },
  Response: { ...exchange, type: oneOf('Response'), statusCode: (code) => /^(\d{3}|!.+)$/.test(code) && text(code) },
};

/** Above this many pairs, actions, bars and notes in one test, Kronikol nests nothing. */
const MOST_NESTED_ITEMS = 5000;

function readLines(path, shapeOf) {
  const lines = readFileSync(path, 'utf8').split('\n');
  assert.equal(lines.pop(), '', `${path} ends in half a line`);
  return lines
    .filter((line) => line.trim())
    .map((line) => {
      const record = JSON.parse(line);
      const shape = shapeOf(record);
      for (const name of Object.keys(shape)) assert.ok(name.endsWith('?') || name in record, `no ${name} in ${line}`);
      for (const [name, value] of Object.entries(record)) {
        assert.ok((shape[name] ?? shape[`${name}?`])?.(value), `wrong ${name} in ${line}`);
      }
      return record;
    });
}

const microseconds = ({ timestamp }) => Date.parse(timestamp) * 1000 + Number(timestamp.slice(23, 26));
const byTime = (a, b) => microseconds(a) - microseconds(b);

/** A response joins the open request with its id, from whichever test, and only if it sorts after it. */
function pair(lines) {
  const calls = new Map();
  for (const line of lines.toSorted(byTime)) {
    const call = calls.get(line.requestResponseId);
    if (line.type === 'Request') {
      assert.ok(!call, `${line.requestResponseId} is used twice`);
      calls.set(line.requestResponseId, { ...line });
      continue;
    }
    assert.ok(call && !call.response, `the response to ${line.uri} has no open request`);
    for (const name of ['testId', 'callerName', 'serviceName', 'method', 'uri']) assert.equal(line[name], call[name]);
    call.response = line;
  }
  return [...calls.values()];
}

function endOf(item) {
  return item.response ? microseconds(item.response) : microseconds(item) + (item.durationMs ?? 0) * 1000;
}

/** A call's parent is the latest earlier item that its caller served, and that holds both of its lines. */
function nest({ records, calls }) {
  if (records.filter(({ level }) => !level).length + calls.length > MOST_NESTED_ITEMS) return;
  const earlier = new Map();
  for (const item of [...records.filter(({ kind }) => kind), ...calls].sort(byTime)) {
    if (!item.kind) item.parent = earlier.get(item.callerName)?.findLast((outer) => endOf(item) <= endOf(outer));
    if (!earlier.has(item.serviceName)) earlier.set(item.serviceName, []);
    earlier.get(item.serviceName).push(item);
  }
}

/**
 * Checks every line, and gives each attempt with its records in the order in which Kronikol would draw them.
 * Its `calls` are the request lines, each with its `response` and the `parent` under which Kronikol would nest it.
 */
export function readAttempts(dir) {
  const attempts = [];
  for (const record of readLines(join(dir, 'taps/tests.jsonl'), ({ event }) => SHAPES[event])) {
    if (record.event === 'start') attempts.push({ start: record, records: [], calls: [], attachments: [] });
    const attempt = attempts.at(-1);
    assert.deepEqual(
      [record.testId, record.attempt, attempt.end],
      [attempt.start.testId, attempt.start.attempt, undefined],
    );
    if (record.event === 'end') attempt.end = record;
    else if (record.event === 'attachment') attempt.attachments.push(record);
    else if (record.event !== 'start') attempt.records.push(record);
  }
  for (const { end } of attempts) assert.ok(end, 'an attempt has no end');
  const attemptOf = ({ testId, timestamp }) =>
    attempts.findLast(
      ({ start, end }) => start.testId === testId && start.timestamp < timestamp && timestamp < end.timestamp,
    );
  const captured = readLines(join(dir, 'taps/ui.ndjson'), ({ kind, type }) => SHAPES[kind ?? type]);
  for (const action of captured.filter(({ kind }) => kind)) attemptOf(action).records.unshift(action);
  for (const call of pair(captured.filter(({ kind }) => !kind))) attemptOf(call).calls.push(call);
  for (const attempt of attempts) {
    attempt.records.sort(byTime);
    nest(attempt);
  }
  const files = attempts.flatMap(({ attachments }) => attachments).filter(({ path }) => !/^https?:/.test(path));
  for (const { path } of files) assert.ok(existsSync(join(dir, path)), `${path} is missing`);
  return attempts;
}

/** One line for each thing in the diagram. */
export const outline = ({ records }) =>
  records.map(({ event, level, background, keyword, text, status, method }) => {
    if (event === 'step') return `${background ? 'background' : 'step'} ${level} [${keyword ?? ''}] ${text}: ${status}`;
    return event ? `${status}: ${text}` : `-> ${method}`;
  });

/** One line for each call, after the label of what it nests under. */
export const callOutline = ({ calls }) =>
  calls.map(({ parent, callerName, method, uri, response }) => {
    const { pathname, search } = new URL(uri);
    return `${parent?.method ?? callerName}: ${method} ${decodeURI(pathname + search)} ${response?.statusCode ?? '…'}`;
  });
