// A blob report renames every attachment, and so forgets where the baselines are. A note among the attachments remembers.
import { join, relative } from 'node:path';
import type { TestCase, TestResult } from '@playwright/test/reporter';
import { type Attachment, outputDirOf } from '../shared/results.js';
import type { playwright } from '../wasm/operations.generated.js';
import { specOf } from './attempts.js';
import { mayBeSnapshot } from './images.js';

// Playwright's reporters hide a name that starts with an underscore.
const NOTE = '_stepglass-origin';

/** Where things lay on the machine that ran the test. */
interface Note {
  root: string;
  testFile: string;
  spec?: string;
  outputDir: string | undefined;
  platform?: string;
  /** By index of attachment. */
  paths: Record<number, string | undefined>;
}

interface Whereabouts extends Pick<Note, 'paths' | 'platform'> {
  origin: playwright.Origin;
}

function noteHere(root: string, test: TestCase, attachments: readonly Attachment[], from = 0): Note {
  const paths = attachments.slice(from).flatMap((one, i) => (mayBeSnapshot(one) ? [[from + i, one.path]] : []));
  const files = { testFile: test.location.file, spec: specOf(test), outputDir: outputDirOf(test) };
  return { root, ...files, platform: process.platform, paths: Object.fromEntries(paths) };
}

const lookedAt = new WeakMap<TestResult, number>();

/** Adds a note on the snapshots attached since the last call, or a first note for a test that `compares` anything. */
export function noteOrigin(root: string, test: TestCase, result: TestResult, compares: boolean): void {
  const { attachments } = result;
  const from = lookedAt.get(result) ?? 0;
  if (attachments.slice(from).some(mayBeSnapshot) || (compares && !attachments.some(({ name }) => name === NOTE))) {
    const body = Buffer.from(JSON.stringify(noteHere(root, test, attachments, from)));
    attachments.push({ name: NOTE, contentType: 'application/json', body });
  }
  lookedAt.set(result, attachments.length);
}

const notesIn = ({ attachments }: TestResult): Note[] =>
  attachments.filter(({ name }) => name === NOTE).map(({ body }) => JSON.parse(String(body)));

export function whereaboutsOf(test: TestCase, result: TestResult, root: string, merging: boolean): Whereabouts {
  const own = merging ? notesIn(result) : [noteHere(root, test, result.attachments)];
  const note = own[0] ?? test.results.flatMap(notesIn)[0];
  const project = test.parent.project();
  return {
    origin: {
      package: note?.root,
      file: note?.testFile ?? test.location.file,
      spec: note ? (note.spec ?? note.testFile) : specOf(test),
      outputDir: note?.outputDir ?? outputDirOf(test),
      snapshotFolder: project && join(project.snapshotDir, `${relative(project.testDir, specOf(test))}-snapshots`),
    },
    platform: note?.platform,
    paths: Object.assign({}, ...own.map(({ paths }) => paths)),
  };
}
