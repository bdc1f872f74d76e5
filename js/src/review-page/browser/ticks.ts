// Which snapshots and causes the user means to accept.
import type { Snapshot, Standing } from '../data.js';

export class Ticks {
  readonly snapshots: Set<number>;
  readonly causes: Set<string>;
  readonly #standing: Standing;
  readonly #byCause = new Map<string, number[]>();

  constructor(standing: Standing, snapshots: number[], causes: string[]) {
    this.#standing = standing;
    this.snapshots = new Set(snapshots);
    this.causes = new Set(causes);
    for (const [index, snapshot] of standing.snapshots.entries()) {
      for (const id of snapshot.causes) {
        if (!this.#byCause.get(id)?.push(index)) this.#byCause.set(id, [index]);
      }
    }
    this.dropSettled();
  }

  /** Unticks what has been accepted or refused since it was ticked. */
  dropSettled(): void {
    for (const index of this.snapshots) if (!this.#isOpen(index)) this.snapshots.delete(index);
  }

  /** Of these snapshots, how many can be ticked, and how many are. */
  count(indexes: number[]): { open: number; ticked: number } {
    const open = indexes.filter((index) => this.#isOpen(index));
    return { open: open.length, ticked: open.filter((index) => this.snapshots.has(index)).length };
  }

  /** Ticks all of them, or unticks them if they all are. */
  toggle(indexes: number[]): void {
    const { open, ticked } = this.count(indexes);
    this.#set(indexes, ticked < open);
  }

  /** As with `accept --cause`, a snapshot is taken only once every one of its causes is. */
  toggleCauses(ids: string[]): void {
    const ticking = ids.some((id) => !this.causes.has(id));
    for (const id of ids) this.causes[ticking ? 'add' : 'delete'](id);
    for (const id of ids) this.#set(ticking ? this.coveredBy(id) : this.having(id), ticking);
  }

  having(id: string): number[] {
    return this.#byCause.get(id) ?? [];
  }

  /** The snapshots with this cause that have no unticked one. */
  coveredBy(id: string): number[] {
    return this.having(id).filter((index) => this.#at(index)?.causes.every((other) => this.causes.has(other)));
  }

  #set(indexes: number[], ticked: boolean): void {
    for (const index of indexes) if (this.#isOpen(index)) this.snapshots[ticked ? 'add' : 'delete'](index);
  }

  #at(index: number): Snapshot | undefined {
    return this.#standing.snapshots[index];
  }

  #isOpen(index: number): boolean {
    return Boolean(this.#at(index)?.acceptable);
  }
}

/** Shows none, some or all of these snapshots as ticked. */
export function showTicks(box: HTMLInputElement, ticks: Ticks, indexes: number[]): void {
  const { open, ticked } = ticks.count(indexes);
  Object.assign(box, { disabled: open === 0, checked: ticked > 0, indeterminate: ticked > 0 && ticked < open });
}
