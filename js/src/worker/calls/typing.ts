// What this worker has typed, so that the core can mask it in calls before they leave the process.
import { onMessage } from '../../playwright/client-internals.js';
import { runningTest } from '../identity/stamp.js';

interface Typed {
  /** The selector, where there is one. */
  field: string;
  text: string;
}

/** Each batch of calls is masked against these, so they must not grow with the run. The reporter masks against all. */
const KEPT = 250;

/** A sign-in in `beforeAll` or a worker fixture matters to every later test, so tests cannot push it out. */
const recent = { outsideTests: new Map<string, Typed>(), inTests: new Map<string, Typed>() };
let keyByKey: Typed | undefined;

function remember(typed: Typed): void {
  const kept = runningTest.stamp ? recent.inTests : recent.outsideTests;
  const key = JSON.stringify(typed);
  kept.delete(key);
  kept.set(key, typed);
  if (kept.size > KEPT) kept.delete(kept.keys().next().value as string);
}

/** The next single key starts a new text. */
export function endKeys(): void {
  if (keyByKey) remember(keyByKey);
  keyByKey = undefined;
}

function noteMessage(method: string, { selector, value, text, key }: Record<string, unknown>): void {
  const field = typeof selector === 'string' ? selector : '';
  const typed = method === 'fill' ? value : /^(press|keyboardPress)$/.test(method) ? key : text;
  if (typeof typed !== 'string' || typed === '') return;
  if (typed.length === 1) {
    // A code may have a field for each digit.
    keyByKey = { field: keyByKey?.field ?? field, text: (keyByKey?.text ?? '') + typed };
  } else {
    endKeys();
    if (key === undefined) remember({ field, text: typed });
  }
}

/** `owner` is any of Playwright's objects. A remote browser's have a connection of their own. */
export function listenToTyping(owner: object): void {
  onMessage(owner, ['fill', 'type', 'press', 'keyboardType', 'keyboardInsertText', 'keyboardPress'], noteMessage);
}

export const typedSoFar = (): Typed[] => [
  ...recent.outsideTests.values(),
  ...recent.inTests.values(),
  ...(keyByKey ? [keyByKey] : []),
];
