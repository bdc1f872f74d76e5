// `merge-reports` runs without the shards' environment. So a shard notes where in its report a secret stands,
// which tells the merge what to hide and adds nothing that the report does not already hold.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import type { TestError, TestResult, TestStep } from '@playwright/test/reporter';
import type { Attachment } from '../shared/results.js';
import { call } from '../wasm/call.js';
import { cutError, cutMiddle, LONGEST_ERROR_CONTEXT } from './errors.js';
import { forEachStep } from './step-tree.js';

// Playwright's reporters hide a name that starts with an underscore.
const NOTE = '_stepglass-secrets';
const ERROR_CONTEXT = /^_?error-context[-\d]*$/;

/** The text is known by its hash, and the positions count without ANSI codes. */
type Place = [text: string, start: number, end: number];

const hashOf = (text: string): string => createHash('sha256').update(text).digest('base64url').slice(0, 16);

export const hasErrorContext = ({ attachments }: TestResult): boolean =>
  attachments.some(({ name }) => ERROR_CONTEXT.test(name));

export function textsOfStep({ title, subtitle, params, error }: TestStep): string[] {
  const own = [title, subtitle, params?.url, params?.value, params?.text].filter((text) => typeof text === 'string');
  return [...own, ...textsOfError(error)];
}

function textsOfError(error: TestError | undefined): string[] {
  const texts: string[] = [];
  for (let next = error && cutError(error); next; next = next.cause) texts.push(next.message ?? next.value ?? '');
  return texts;
}

function textsOfAttachment({ name, path, body }: Attachment): string[] {
  if (!ERROR_CONTEXT.test(name)) return [name];
  try {
    return [cutMiddle(String(path ? readFileSync(path) : body), LONGEST_ERROR_CONTEXT)];
  } catch {
    // Then no reporter can copy it either.
    return [];
  }
}

type Counts = [errors: number, attachments: number, stdout: number, stderr: number];

function textsOfResult({ errors, attachments, stdout, stderr }: TestResult, from: Counts): string[] {
  return [
    ...errors.slice(from[0]).flatMap(textsOfError),
    ...attachments.slice(from[1]).flatMap(textsOfAttachment),
    ...[...stdout.slice(from[2]), ...stderr.slice(from[3])].map(String),
  ];
}

const lookedAt = new WeakMap<TestResult, Counts>();

/** What the result has gained, outside its steps, since the last call. */
export function newTextsOf(result: TestResult): string[] {
  const texts = textsOfResult(result, lookedAt.get(result) ?? [0, 0, 0, 0]);
  lookedAt.set(result, [result.errors.length, result.attachments.length, result.stdout.length, result.stderr.length]);
  return texts;
}

const notedIn = new WeakMap<TestResult, Set<string>>();

export function noteSecrets(result: TestResult, texts: string[], secrets: string[]): void {
  const noted = notedIn.get(result) ?? new Set();
  notedIn.set(result, noted);
  const places = call('findSpellings', { secrets, texts }).found.flatMap((spellings, i) => {
    const text = texts[i] as string;
    return spellings.flatMap((spelling): Place[] => {
      const start = noted.has(spelling) ? -1 : stripVTControlCharacters(text).indexOf(spelling);
      if (start < 0) return [];
      noted.add(spelling);
      return [[hashOf(text), start, start + spelling.length]];
    });
  });
  if (places.length === 0) return;
  result.attachments.push({ name: NOTE, contentType: 'application/json', body: Buffer.from(JSON.stringify(places)) });
}

export function secretsFromNotes(result: TestResult): string[] {
  const places: Place[] = result.attachments.flatMap(({ name, body }) =>
    name === NOTE ? JSON.parse(String(body)) : [],
  );
  if (places.length === 0) return [];
  const texts = textsOfResult(result, [0, 0, 0, 0]);
  forEachStep(result, (step) => texts.push(...textsOfStep(step)));
  const byHash = new Map(texts.map((text) => [hashOf(text), text]));
  return places.map(([hash, start, end]) => stripVTControlCharacters(byHash.get(hash) ?? '').slice(start, end));
}
