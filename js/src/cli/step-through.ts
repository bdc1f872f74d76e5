// `accept` on a terminal: cause by cause, each with a picture. Nothing is written before the end, so any answer can be taken back.
import { spawn } from 'node:child_process';
import { on } from 'node:events';
import { join, normalize, relative } from 'node:path';
import { emitKeypressEvents, type Key } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { ABSENT, describeInputs, type Image } from '../playwright/images.js';
import { findInside, read } from '../results/disk.js';
import type { Results } from '../results/results.js';
import { printable } from '../shared/fault-text.js';
import { detectTerminal } from '../shared/terminal.js';
import { call } from '../wasm/call.js';
import type { outcome, review } from '../wasm/operations.generated.js';
import { isImageName } from './folders.js';
import { type Answer, type Question, Triage } from './triage.js';

const INDENT = ' '.repeat(7);

export const labelOf = ({ name, test }: outcome.Snapshot): string => `${printable(name)} · ${test}`;

/** `settle` takes each snapshot that is to be accepted, or that needs no question. Gives the number of the others. */
export async function stepThrough(
  results: Results,
  { causes, snapshots }: review.Review,
  settle: (snapshot: outcome.Snapshot) => void,
): Promise<number> {
  const open = snapshots.filter(({ copy, withinBudget }) => copy && !withinBudget);
  for (const snapshot of snapshots) if (!snapshot.copy) settle(snapshot);
  const triage = new Triage(causes, open);
  emitKeypressEvents(process.stdin);
  process.stdin.setRawMode(true);
  const keys = on(process.stdin, 'keypress', { close: ['end'] });
  try {
    for (let region = 0, question = triage.question(); question; question = triage.question()) {
      process.stdout.write(heading(question, open.length) + describe(results, question, region));
      let key = await ask(keys, question);
      for (; key === 'o'; key = await ask(keys, question)) openImage(question.snapshot);
      if (key === 'q') break;
      region = key === 'n' ? region + 1 : 0;
      if (key === 'b') triage.back();
      else if (key !== 'n') triage.answer(ANSWERS[key] as Answer);
    }
  } finally {
    process.stdin.setRawMode(false).pause();
  }
  const accepted = triage.accepted();
  accepted.forEach(settle);
  return open.length - accepted.length;
}

const ANSWERS: Record<string, Answer> = { a: 'accept', s: 'skip', g: 'approve', x: 'reject' };

function heading({ snapshot, cause, sharing, decided }: Question, total: number): string {
  const about = cause ? `\n${INDENT}${printable(`${cause.id}  ${cause.text}`)} · in ${sharing} still open` : '';
  return `${about}\n${`${decided + 1}/${total}`.padStart(5)}  ${labelOf(snapshot)}\n`;
}

async function ask(
  keys: AsyncIterator<unknown[]>,
  { snapshot, cause, sharing, clears, canGoBack }: Question,
): Promise<string> {
  const regions = snapshot.details.find(({ id }) => id === cause?.id)?.regions.length ?? 0;
  const byCause = cause && (sharing > 1 || snapshot.causes.length > 1);
  const offered = Object.entries({
    a: 'accept',
    s: 'skip',
    g:
      byCause &&
      (clears === sharing && sharing > 1
        ? `accept all ${sharing} with this cause`
        : `approve this cause, which clears ${clears}`),
    x: byCause && sharing > 1 && `skip all ${sharing}`,
    n: regions > 1 && 'next region',
    b: canGoBack && 'back',
    o: 'open',
    q: 'quit',
  }).filter(([, words]) => words);
  const [answers, moves] = [/[asgx]/, /[nboq]/].map((kind) =>
    offered.flatMap(([key, words]) => (kind.test(key) ? `[${key}] ${words}` : [])).join(' · '),
  );
  process.stdout.write(`${INDENT}${answers}\n${INDENT}${moves} `);
  for (;;) {
    const { done, value } = await keys.next();
    const { sequence = '', ctrl, name } = (done ? {} : value[1]) as Key;
    const answer = done || (ctrl && (name === 'c' || name === 'd')) ? 'q' : sequence;
    if (offered.some(([key]) => key === answer)) {
      process.stdout.write(`${answer}\n`);
      return answer;
    }
  }
}

function describe(results: Results, { snapshot: shown, cause }: Question, region: number): string {
  const { snapshot, folder } = results.stored(shown);
  const image = (file: string | undefined): Image => {
    if (!file) return ABSENT;
    const { bytes, problem = 'is missing' } = read(findInside(folder, file));
    return bytes ? { bytes } : { bytes: ABSENT.bytes, problem };
  };
  const { name, state, threshold, expected, actual, diff } = snapshot;
  const images = { expected: image(expected), actual: image(actual), diff: image(diff), previous: ABSENT };
  const { bytes, inputs } = describeInputs(images, false);
  const path = join(folder, diff ?? actual ?? '');
  const result = ({ new: 'missing', drifted: 'tolerated' } as const)[state as 'new' | 'drifted'] ?? 'differs';
  return call(
    'describeComparison',
    {
      observation: { name, result, threshold },
      terminal: detectTerminal(),
      inputs,
      file: { text: relative(process.cwd(), path), url: pathToFileURL(path).href },
      focus: { key: shown.details.find(({ id }) => id === cause?.id)?.key, region },
    },
    bytes,
  ).text;
}

/** Opens the actual image, whose name and first bytes the outcome has found to be an image's. */
function openImage({ copy }: outcome.Snapshot): void {
  if (!copy || !isImageName(copy.from)) return;
  const viewer = { darwin: 'open', win32: 'explorer.exe' }[process.platform as string] ?? 'xdg-open';
  spawn(viewer, [normalize(copy.from)], { stdio: 'ignore', detached: true })
    .on('error', () =>
      process.stdout.write(`\r\n${INDENT}${viewer} is not here; the image is ${pathToFileURL(copy.from)}\r\n`),
    )
    .unref();
}
