// Sees to it that no video is sent twice, whichever processes try and whenever one is killed.
//
// A sidecar's name is its video's state. Just before an upload's last bytes, the sender renames it to "unconfirmed".
// Only one process can succeed in that, and a server stores nothing of a request that is cut short.
// The claim file merely spares the others a wasted request, so it is safe to misjudge whether its owner lives.
import { existsSync, lstatSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';

/** Process ids are used again, so an older claim is no sign of life. */
const LONGEST_CLAIM_MS = 10 * 60_000;

export function filesOf(videoPath: string): Record<'waiting' | 'unconfirmed' | 'sent' | 'claim', string> {
  const waiting = `${videoPath}.json`;
  return { waiting, unconfirmed: `${waiting}.unconfirmed`, sent: `${waiting}.sent`, claim: `${videoPath}.claim` };
}

/** The file of the sidecar of a video that no server has confirmed. */
export function findSidecar(videoPath: string): string | undefined {
  const { waiting, unconfirmed } = filesOf(videoPath);
  return [waiting, unconfirmed].find((path) => lstatSync(path, { throwIfNoEntry: false }));
}

export class TakenError extends Error {}

export class Claim {
  readonly #files: ReturnType<typeof filesOf>;
  #marked = false;

  /** Throws a `TakenError` if another process is sending the video. */
  constructor(videoPath: string) {
    this.#files = filesOf(videoPath);
    const { claim } = this.#files;
    if (tryToClaim(claim)) return;
    if (isAlive(claim)) throw new TakenError();
    this.release();
    tryToClaim(claim);
  }

  get isUnconfirmed(): boolean {
    return !existsSync(this.#files.waiting) && existsSync(this.#files.unconfirmed);
  }

  /** Call it before the last bytes. Throws a `TakenError` if another process has come first. */
  markUnconfirmed(): void {
    try {
      renameSync(this.#files.waiting, this.#files.unconfirmed);
      this.#marked = true;
    } catch (error) {
      // A read-only folder is no reason not to send.
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') throw new TakenError();
    }
  }

  /** Takes the mark back, once the server is known not to have the video. */
  markWaiting(): void {
    if (this.#marked) renameSync(this.#files.unconfirmed, this.#files.waiting);
    this.#marked = false;
  }

  markSent(): void {
    renameSync(this.isUnconfirmed ? this.#files.unconfirmed : this.#files.waiting, this.#files.sent);
  }

  release(): void {
    try {
      rmSync(this.#files.claim, { force: true });
    } catch {
      // It lapses with this process.
    }
  }
}

/** Does nothing while another process is sending the video. */
export function whileClaimed(videoPath: string, work: () => void): void {
  let claim: Claim | undefined;
  try {
    claim = new Claim(videoPath);
    work();
  } catch (error) {
    if (!(error instanceof TakenError)) throw error;
  } finally {
    claim?.release();
  }
}

function tryToClaim(path: string): boolean {
  try {
    writeFileSync(path, `${process.pid} ${hostname()}`, { flag: 'wx' });
    return true;
  } catch {
    return false;
  }
}

function isAlive(claim: string): boolean {
  try {
    const stats = lstatSync(claim);
    if (!stats.isFile() || Date.now() - stats.mtimeMs > LONGEST_CLAIM_MS) return false;
    const [, pid, host] = /^([1-9]\d*) (.*)$/.exec(readFileSync(claim, 'utf8')) ?? [];
    return host === hostname() && Number(pid) !== process.pid && process.kill(Number(pid), 0);
  } catch (error) {
    // Another user's process cannot be signalled.
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
