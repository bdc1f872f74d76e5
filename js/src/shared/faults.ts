// A reporter never throws at Playwright. What goes wrong is collected here, and told where it spoils no display.
import { describeFault } from './fault-text.js';

interface Fault {
  /** What was lost, or whom it was lost to: "an attachment was not saved". */
  loss: string;
  /** The first error's message, as one printable line. */
  cause: string;
  count: number;
}

export class Faults {
  readonly #faults = new Map<string, Fault>();
  #told = 0;

  /** Errors with one loss and one `code` count as one fault: a full disk would otherwise be named for every file. */
  note(loss: string, error: unknown): void {
    const cause = describeFault(error);
    const key = JSON.stringify([loss, (error as NodeJS.ErrnoException | undefined)?.code ?? cause]);
    const fault = this.#faults.get(key) ?? { loss, cause, count: 0 };
    fault.count++;
    this.#faults.set(key, fault);
  }

  /** Gives what `work` gives, or nothing if it throws. */
  tolerate<Result>(loss: string, work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      this.note(loss, error);
      return undefined;
    }
  }

  async tolerateAsync<Result>(loss: string, work: () => Result | Promise<Result>): Promise<Result | undefined> {
    try {
      return await work();
    } catch (error) {
      this.note(loss, error);
      return undefined;
    }
  }

  /** The faults that no earlier call has given. */
  takeUntold(): Fault[] {
    const untold = [...this.#faults.values()].slice(this.#told);
    this.#told = this.#faults.size;
    return untold;
  }
}

export function faultLine({ loss, cause, count }: Fault): string {
  return `${loss}: ${cause}${count > 1 ? ` (and ${count - 1} more)` : ''}`;
}
