// The output folder. Taps may write to it too, so only the three things named here are ever replaced.
// A run that begins while another is writing adds to that one's records.
import {
  closeSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from '../../shared/files.js';
import { Company } from './company.js';

export const TAPS_DIR = 'taps';
export const TESTS_FILE = 'taps/tests.jsonl';
const CAPTURE_FILE = 'taps/ui.ndjson';
const FILES = [TESTS_FILE, CAPTURE_FILE];
const ATTACHMENTS_DIR = 'stepglass-attachments';

/** Whole lines for the tests file, then for the capture file. */
export type Lines = readonly Buffer[];

export class Output {
  readonly dir: string;
  readonly #company: Company;
  readonly #descriptors: number[];
  readonly #filePrefix: string;
  #prefixCount = 0;

  constructor(dir: string) {
    this.dir = dir;
    mkdirSync(join(dir, TAPS_DIR), { recursive: true });
    this.#company = new Company(dir);
    this.#filePrefix = this.#company.exclusively((alone) => {
      if (alone) {
        for (const name of FILES) writeFileSync(join(dir, name), '');
        rmSync(join(dir, ATTACHMENTS_DIR), { recursive: true, force: true });
      }
      this.#company.join();
      return alone ? `${ATTACHMENTS_DIR}/` : `${ATTACHMENTS_DIR}/${process.pid}-`;
    });
    this.#descriptors = FILES.map((name) => openSync(join(dir, name), 'a'));
  }

  /** The start of the paths of one attempt's attachments. */
  nextFilePrefix(): string {
    return `${this.#filePrefix}${++this.#prefixCount}-`;
  }

  /** Adds all of the lines or, on a full disk, none. */
  append(lines: Lines): void {
    const written = lines.map(() => 0);
    try {
      lines.forEach((bytes, i) => {
        for (let done = 0; done < bytes.length; written[i] = done) {
          done += writeSync(this.#descriptors[i] as number, bytes, done);
        }
      });
    } catch (error) {
      // By name, since Windows does not shorten a file through a descriptor that appends.
      FILES.forEach((name, i) => {
        const path = join(this.dir, name);
        if (written[i]) truncateSync(path, statSync(path).size - written[i]);
      });
      throw error;
    }
  }

  /** Puts other lines in the place of all that these tests have. Nothing can be appended afterwards. */
  replace(byTestId: ReadonlyMap<string, Lines[]>): void {
    this.#closeFiles();
    this.#company.exclusively((alone) => {
      FILES.forEach((name, i) => {
        const fresh = new Map(
          Array.from(byTestId, ([id, attempts]) => [id, attempts.map((lines) => lines[i] as Buffer)]),
        );
        (alone ? replaceInOrder : blankAndAppend)(join(this.dir, name), fresh);
      });
    });
  }

  /** Whether anything but this reporter has written records here. */
  hasTap(): boolean {
    return readdirSync(join(this.dir, TAPS_DIR), { recursive: true, encoding: 'utf8' }).some(
      (name) => /\.(ndjson|jsonl)$/.test(name) && !FILES.includes(`${TAPS_DIR}/${name}`),
    );
  }

  close(): void {
    this.#closeFiles();
    this.#company.leave();
  }

  #closeFiles(): void {
    for (const descriptor of this.#descriptors.splice(0)) closeSync(descriptor);
  }
}

function* linesOf(path: string): Generator<{ line: Buffer; at: number; testId: string }> {
  const content = readFileSync(path);
  for (let at = 0, end = 0; at < content.length; at = end) {
    end = content.indexOf('\n', at) + 1 || content.length;
    const line = content.subarray(at, end);
    yield { line, at, testId: JSON.parse(/"testId":("(?:[^"\\]|\\.)*")/.exec(line.toString())?.[1] ?? '""') };
  }
}

function replaceInOrder(path: string, fresh: Map<string, Buffer[]>): void {
  const lines = Array.from(linesOf(path), ({ line, testId }) => fresh.get(testId)?.splice(0) ?? line);
  writeAtomically(path, Buffer.concat([...lines, ...fresh.values()].flat()));
}

/** Another run has the file open, so no line can move. Kronikol skips a blank one. */
function blankAndAppend(path: string, fresh: Map<string, Buffer[]>): void {
  const descriptor = openSync(path, 'r+');
  try {
    for (const { line, at, testId } of linesOf(path)) {
      if (fresh.has(testId)) writeSync(descriptor, ' '.repeat(line.length - 1), at);
    }
  } finally {
    closeSync(descriptor);
  }
  writeFileSync(path, Buffer.concat([...fresh.values()].flat()), { flag: 'a' });
}
