// A blob report renames every attachment, and so forgets where the baselines are. A note among the attachments remembers.
import { existsSync } from 'node:fs';
import { join, posix, win32 } from 'node:path';
import type { TestCase, TestResult } from '@playwright/test/reporter';
import { type Attachment, outputDirOf } from '../../shared/results.js';
import { mayBeSnapshot, missesBaseline } from './images.js';

// Playwright's reporters hide a name that starts with an underscore.
const NOTE = '_stepglass-origin';

/** Where things lay on the machine that ran the test. */
export interface Origin {
  root: string;
  testFile: string;
  outputDir: string | undefined;
  /** By index of attachment. */
  paths: Record<number, string | undefined>;
}

export function originHere(root: string, test: TestCase, attachments: readonly Attachment[], from = 0): Origin {
  const paths = attachments.slice(from).flatMap((one, i) => (mayBeSnapshot(one) ? [[from + i, one.path]] : []));
  return { root, testFile: test.location.file, outputDir: outputDirOf(test), paths: Object.fromEntries(paths) };
}

const lookedAt = new WeakMap<TestResult, number>();

/** Adds a note on the snapshots attached since the last call. */
export function leaveNote(root: string, test: TestCase, result: TestResult): void {
  const { attachments, errors } = result;
  const from = lookedAt.get(result) ?? 0;
  const onlyInErrors = errors.some(missesBaseline) && !attachments.some(({ name }) => name === NOTE);
  if (onlyInErrors || attachments.slice(from).some(mayBeSnapshot)) {
    const body = Buffer.from(JSON.stringify(originHere(root, test, attachments, from)));
    attachments.push({ name: NOTE, contentType: 'application/json', body });
  }
  lookedAt.set(result, attachments.length);
}

export function originFromNotes(attachments: readonly Attachment[]): Origin | undefined {
  const notes: Origin[] = attachments.filter(({ name }) => name === NOTE).map(({ body }) => JSON.parse(String(body)));
  return notes[0] && { ...notes[0], paths: Object.assign({}, ...notes.map(({ paths }) => paths)) };
}

/** Without a note, the project's folder is the one under which the test's file has the same path as it has here. */
export function guessOrigin(rootHere: string, test: TestCase, rootDir: string): Origin {
  const { file } = test.location;
  const cut = [...file.matchAll(/[\\/]/g)].find(({ index }) =>
    existsSync(join(rootHere, file.slice(index).replaceAll('\\', '/'))),
  );
  return originHere(cut ? file.slice(0, cut.index + 1) : rootDir, test, []);
}

/** Relative to the project, also where the test ran on another kind of system than this. */
export function inProject({ root }: Origin, path: string): string {
  return root.startsWith('/') ? posix.relative(root, path) : win32.relative(root, path).replaceAll('\\', '/');
}
