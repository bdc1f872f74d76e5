// The order of the questions in an interactive `accept`, and what the answers so far add up to.
import type { outcome } from '../wasm/operations.generated.js';

/** The first two are about the snapshot, the others about the cause. */
export type Answer = 'accept' | 'skip' | 'approve' | 'reject';

export interface Question {
  snapshot: outcome.Snapshot;
  /** Unset for a snapshot without causes, such as a new one. */
  cause: outcome.Group | undefined;
  /** How many open snapshots have the cause, and how many of them have no other that is not yet approved. */
  sharing: number;
  clears: number;
  decided: number;
  canGoBack: boolean;
}

export class Triage {
  readonly #causes: readonly outcome.Group[];
  readonly #snapshots: readonly outcome.Snapshot[];
  readonly #answers: { answer: Answer; snapshot: outcome.Snapshot; cause: string | undefined }[] = [];

  constructor(causes: readonly outcome.Group[], snapshots: readonly outcome.Snapshot[]) {
    this.#causes = causes;
    this.#snapshots = snapshots;
  }

  /** Asks about the commonest open cause, in the snapshot that has the least else to distract from it. */
  question(): Question | undefined {
    const { open, unapproved } = this.#standing();
    const openCauses = new Set(open.flatMap(unapproved));
    const cause = this.#causes.find(({ id }) => openCauses.has(id));
    const sharing = cause ? open.filter(({ causes }) => causes.includes(cause.id)) : open.slice(0, 1);
    const [snapshot] = sharing.toSorted((a, b) => unapproved(a).length - unapproved(b).length);
    return (
      snapshot && {
        snapshot,
        cause,
        sharing: sharing.length,
        clears: sharing.filter((one) => unapproved(one).length === 1).length,
        decided: this.#snapshots.length - open.length,
        canGoBack: this.#answers.length > 0,
      }
    );
  }

  answer(answer: Answer): void {
    const question = this.question();
    if (question) this.#answers.push({ answer, snapshot: question.snapshot, cause: question.cause?.id });
  }

  back(): void {
    this.#answers.pop();
  }

  accepted(): outcome.Snapshot[] {
    return this.#standing().accepted;
  }

  #standing(): {
    open: outcome.Snapshot[];
    accepted: outcome.Snapshot[];
    unapproved(snapshot: outcome.Snapshot): string[];
  } {
    const answered = (wanted: Answer) => this.#answers.filter(({ answer }) => answer === wanted);
    const [taken, skipped] = (['accept', 'skip'] as const).map(
      (one) => new Set(answered(one).map(({ snapshot }) => snapshot)),
    );
    const [approved, rejected] = (['approve', 'reject'] as const).map(
      (one) => new Set(answered(one).map(({ cause }) => cause)),
    );
    const unapproved = ({ causes }: outcome.Snapshot): string[] => causes.filter((id) => !approved?.has(id));
    const isAccepted = (one: outcome.Snapshot): boolean =>
      Boolean(taken?.has(one)) || (!skipped?.has(one) && one.causes.length > 0 && unapproved(one).length === 0);
    const isOpen = (one: outcome.Snapshot): boolean =>
      !isAccepted(one) && !skipped?.has(one) && !one.causes.some((id) => rejected?.has(id));
    return { open: this.#snapshots.filter(isOpen), accepted: this.#snapshots.filter(isAccepted), unapproved };
  }
}
