// `accept` on a terminal: one snapshot at a time, with its picture and verdict.
import { on } from 'node:events';
import { join, relative } from 'node:path';
import { emitKeypressEvents, type Key } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { describeInputs, type Image, noImage } from '../reporters/terminal/images.js';
import { readInside } from '../results/confined.js';
import type { Review } from '../results/review.js';
import { detectTerminal } from '../shared/terminal.js';
import { call } from '../wasm/call.js';
import type { review } from '../wasm/operations.generated.js';

/** Takes an entry that is to be accepted, or that needs no question. */
type Settle = (entry: review.Entry) => void;

/** Gives the number of snapshots that were skipped or not reached. */
export async function stepThrough(run: Review, groups: review.Group[], settle: Settle): Promise<number> {
  const open = groups.map(({ entries }) =>
    entries.filter((entry) => {
      const needsAnswer = run.accept(entry, true).action === 'write';
      if (!needsAnswer) settle(entry);
      return needsAnswer;
    }),
  );
  const total = open.flat().length;
  let [seen, accepted] = [0, 0];
  emitKeypressEvents(process.stdin);
  process.stdin.setRawMode(true);
  const keys = on(process.stdin, 'keypress', { close: ['end'] });
  try {
    for (const entries of open) {
      while (entries[0]) {
        process.stdout.write(
          `\n${`${seen + 1}/${total}`.padStart(5)}  ${entries[0].label}\n${describe(run, entries[0])}`,
        );
        const answer = await ask(keys, entries.length);
        if (answer === 'q') return total - accepted;
        const answered = entries.splice(0, answer === 'g' ? entries.length : 1);
        seen += answered.length;
        if (answer === 's') continue;
        accepted += answered.length;
        answered.forEach(settle);
      }
    }
    return total - accepted;
  } finally {
    process.stdin.setRawMode(false).pause();
  }
}

async function ask(keys: AsyncIterator<unknown[]>, inGroup: number): Promise<string> {
  const group = inGroup > 1 ? ` · [g] accept all ${inGroup} with this change` : '';
  process.stdout.write(`       [a] accept · [s] skip${group} · [q] quit `);
  for (;;) {
    const { done, value } = await keys.next();
    const { sequence = '', ctrl, name } = (done ? {} : value[1]) as Key;
    const answer = done || (ctrl && (name === 'c' || name === 'd')) ? 'q' : sequence;
    if (['a', 's', 'q', group && 'g'].filter(Boolean).includes(answer)) {
      process.stdout.write(`${answer}\n`);
      return answer;
    }
  }
}

function describe(run: Review, entry: review.Entry): string {
  const { snapshot, folder } = run.open(entry);
  const read = (file: string | undefined): Image => {
    if (!file) return noImage();
    const { bytes, problem = 'is missing' } = readInside(folder, file);
    return bytes ? { bytes, unreadable: '' } : noImage(problem);
  };
  const { expected, actual, diff } = snapshot;
  const images = { expected: read(expected), actual: read(actual), diff: read(diff), previous: noImage() };
  const { inputs, unreadable } = describeInputs(images, false);
  const path = join(folder, diff ?? actual ?? '');
  return call(
    'describeSnapshot',
    {
      state: snapshot.state === 'new' ? 'new' : 'differs',
      terminal: detectTerminal(),
      unreadable,
      file: { text: relative(process.cwd(), path), url: pathToFileURL(path).href },
      label: entry.label,
      testId: entry.selector,
      gallery: { drawn: [] },
    },
    inputs,
  ).text;
}
