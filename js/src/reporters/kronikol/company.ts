// Tells whether another run is writing to the same folder. Each run keeps a file there while it lasts.
import { mkdirSync, readdirSync, rmdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const RUN_PREFIX = '.stepglass-run-';
const LOCK = '.stepglass-lock';
const TOUCH_EVERY_MS = 10_000;
/** A process id is used again sooner or later, so a file that is no longer touched is a dead run's. */
const DEAD_AFTER_MS = 120_000;
const LONGEST_LOCK_MS = 10_000;

const ageOf = (path: string): number => Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Date.now());

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

export class Company {
  readonly #dir: string;
  readonly #own: string;
  #toucher: NodeJS.Timeout | undefined;

  constructor(dir: string) {
    this.#dir = dir;
    this.#own = join(dir, RUN_PREFIX + process.pid);
  }

  /** No run begins while `work` runs. */
  exclusively<Result>(work: (alone: boolean) => Result): Result {
    const lock = join(this.#dir, LOCK);
    for (const deadline = Date.now() + LONGEST_LOCK_MS; !tryToLock(lock); ) {
      if (ageOf(lock) > LONGEST_LOCK_MS || Date.now() > deadline) break;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    }
    try {
      return work(this.#isAlone());
    } finally {
      rmdirSync(lock);
    }
  }

  join(): void {
    writeFileSync(this.#own, '');
    this.#toucher = setInterval(() => {
      try {
        utimesSync(this.#own, new Date(), new Date());
      } catch {
        // Someone removed the folder, which the next write to it reports.
      }
    }, TOUCH_EVERY_MS).unref();
  }

  leave(): void {
    clearInterval(this.#toucher);
    rmSync(this.#own, { force: true });
  }

  #isAlone(): boolean {
    let alone = true;
    for (const name of readdirSync(this.#dir)) {
      const path = join(this.#dir, name);
      if (!name.startsWith(RUN_PREFIX) || path === this.#own) continue;
      if (isRunning(Number(name.slice(RUN_PREFIX.length))) && ageOf(path) < DEAD_AFTER_MS) alone = false;
      else rmSync(path, { force: true });
    }
    return alone;
  }
}

function tryToLock(lock: string): boolean {
  try {
    mkdirSync(lock);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
}
