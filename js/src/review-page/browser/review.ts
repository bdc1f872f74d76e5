// What is chosen, listed and ticked, and the parts of the page that show it. Only the open item's files are loaded.
import type { PageData } from '../data.js';
import { type Action, ask, latestBatch, showButtons, showCommand } from './bar.js';
import { CauseList } from './causes.js';
import { byId, type Detail, fill, h } from './dom.js';
import { recordingItems, snapshotItems } from './items.js';
import { ItemList } from './list.js';
import { type Memory, recall, remember, type Tab } from './memory.js';
import { recordingDetail } from './player.js';
import { enterDetail } from './screens.js';
import { snapshotDetail } from './snapshot.js';
import { showTicks, Ticks } from './ticks.js';

export class Review {
  detail: Detail | undefined;
  readonly #data: PageData;
  readonly #memory: Omit<Memory, 'ticked' | 'tickedCauses'>;
  readonly #ticks: Ticks;
  readonly #lists: Record<Tab, ItemList>;
  #causes: CauseList;
  #isDeciding = false;

  constructor(data: PageData) {
    this.#data = data;
    const tab = data.snapshots.length === 0 && data.recordings.length > 0 ? 'recordings' : 'snapshots';
    const fresh: Memory = { tab, filter: '', opened: {}, ticked: [], tickedCauses: [] };
    const { ticked, tickedCauses, ...memory } = { ...fresh, ...recall(data.identity) };
    this.#memory = memory;
    this.#ticks = new Ticks(data, ticked, tickedCauses);
    const recordings = new ItemList(recordingItems(data.recordings), { open: this.#enter });
    this.#lists = { snapshots: this.#listSnapshots(), recordings };
    this.#causes = this.#listCauses();
    (byId('filter') as HTMLInputElement).value = memory.filter;
    this.#showProblems([]);
    this.openTab(memory.tab);
  }

  openTab(tab: Tab): void {
    document.body.dataset.tab = this.#memory.tab = tab;
    for (const name of Object.keys(this.#lists)) byId(name).ariaPressed = String(name === tab);
    byId('list').replaceChildren(this.#list.element);
    this.#narrow({ reopen: true });
  }

  filter(words: string): void {
    this.#memory.filter = words;
    this.#narrow({ reopen: false });
  }

  chooseCause(id: string | undefined): void {
    this.#memory.cause = id;
    if (id) this.#memory.opened.snapshots = undefined;
    this.#narrow({ reopen: true });
  }

  stepCause(by: number): void {
    this.#causes.step(by);
  }

  move(by: number): void {
    const { shown } = this.#list;
    this.#open(shown[shown.indexOf(this.#opened ?? -1) + by] ?? this.#opened);
    this.focusList();
  }

  focusList(): void {
    this.#list.focus();
  }

  tickOpened(): void {
    if (this.#opened !== undefined) this.#tick([this.#opened]);
  }

  tickListed(): void {
    this.#tick(this.#listedButDrift());
  }

  /** Ticks the chosen cause, or else those of the open snapshot. */
  tickCause(): void {
    const { cause } = this.#memory;
    const ids = cause ? [cause] : (this.#data.snapshots[this.#opened ?? -1]?.causes ?? []);
    if (ids.length > 0) this.#tickCauses(ids);
    else this.tickOpened();
  }

  acceptOpened(): void {
    const index = this.#opened ?? -1;
    if (this.#data.snapshots[index]?.acceptable) void this.#decide('accept', [index]);
  }

  undoLatest(): void {
    void this.#decide('undo', latestBatch(this.#data));
  }

  get isServed(): boolean {
    const { accepting } = this.#data;
    return accepting !== undefined && !accepting.written;
  }

  get #list(): ItemList {
    return this.#lists[this.#memory.tab];
  }

  get #opened(): number | undefined {
    return this.#memory.opened[this.#memory.tab];
  }

  /** Drift passed its test, so it is taken only where it is asked for: by its row, its heading or its cause. */
  #listedButDrift(): number[] {
    return this.#lists.snapshots.shown.filter((index) => this.#data.snapshots[index]?.state !== 'drifted');
  }

  #listSnapshots(): ItemList {
    const { snapshots, accepting } = this.#data;
    return new ItemList(snapshotItems(snapshots), { open: this.#enter, tick: accepting && this.#tick });
  }

  #listCauses(): CauseList {
    const { outline, accepting } = this.#data;
    const choose = (id: string | undefined): void => this.chooseCause(id);
    return new CauseList(outline, { choose, tick: accepting && ((id) => this.#tickCauses([id])) });
  }

  readonly #tick = (indexes: number[]): void => {
    this.#ticks.toggle(indexes);
    this.#showTicks();
  };

  #tickCauses(ids: string[]): void {
    this.#ticks.toggleCauses(ids);
    this.#showTicks();
  }

  readonly #enter = (index: number): void => {
    enterDetail();
    this.#open(index);
  };

  #narrow({ reopen }: { reopen: boolean }): void {
    const { tab, filter, cause } = this.#memory;
    const isByCause = tab === 'snapshots' && cause !== undefined;
    this.#list.narrowTo(filter, isByCause ? new Set(this.#ticks.having(cause)) : undefined);
    Object.assign(byId('chosen-cause'), { hidden: !isByCause, textContent: `${cause} ✕` });
    const { shown } = this.#list;
    if (!shown.includes(this.#opened ?? -1)) this.#open(shown[0]);
    else if (reopen) this.#open(this.#opened);
    this.#showPosition();
    this.#showTicks();
  }

  #open(index: number | undefined): void {
    this.#memory.opened[this.#memory.tab] = index;
    this.#list.light(index);
    this.detail = index === undefined ? undefined : this.#describe(index);
    const nothing = this.#data[this.#memory.tab].length > 0 ? 'Nothing matches.' : 'There is nothing to review.';
    byId('detail').replaceChildren(this.detail?.element ?? h('p.empty', {}, nothing));
    this.#showPosition();
    this.#remember();
  }

  #describe(index: number): Detail | undefined {
    const [snapshot, recording] = [this.#data.snapshots[index], this.#data.recordings[index]];
    if (this.#memory.tab === 'recordings') return recording && recordingDetail(recording);
    const decide = this.isServed ? (action: Action): void => void this.#decide(action, [index]) : undefined;
    const spreadOf = (id: string): number => this.#ticks.having(id).length;
    return snapshot && snapshotDetail(snapshot, { chosenCause: this.#memory.cause, spreadOf, decide });
  }

  #showPosition(): void {
    const { shown } = this.#list;
    const opened = this.#opened ?? -1;
    byId('position').textContent = `${shown.indexOf(opened) + 1} of ${shown.length}`;
    showTicks(byId('tick-opened') as HTMLInputElement, this.#ticks, [opened]);
  }

  #showTicks(): void {
    const [data, ticks] = [this.#data, this.#ticks];
    this.#causes.update(this.#memory.cause, ticks);
    this.#lists.snapshots.showTicks(ticks);
    showTicks(byId('tick-all') as HTMLInputElement, ticks, this.#listedButDrift());
    this.#showPosition();
    const { accepting } = data;
    if (accepting?.written) showCommand(data, accepting, accepting.written, ticks.snapshots);
    else if (accepting) showButtons(data, ticks.snapshots, (action, indexes) => void this.#decide(action, indexes));
    this.#remember();
  }

  #showProblems(latest: string[]): void {
    const lines = [...latest, ...this.#data.problems];
    fill(
      byId('problems'),
      lines.map((line) => h('p', {}, line)),
    );
  }

  #remember(): void {
    const { snapshots, causes } = this.#ticks;
    remember(this.#data.identity, { ...this.#memory, ticked: [...snapshots], tickedCauses: [...causes] });
  }

  async #decide(action: Action, indexes: number[]): Promise<void> {
    if (!this.isServed || this.#isDeciding || indexes.length === 0) return;
    this.#isDeciding = true;
    byId('ticked').textContent = 'Working…';
    try {
      const { done, refused, ...standing } = await ask(action, this.#data, indexes);
      Object.assign(this.#data, standing);
      this.#showDecision(action, indexes);
      const verb = action === 'accept' ? 'accepted' : 'restored';
      this.#showProblems(refused.map(({ name, reason }) => `${name} was not ${verb}: ${reason}`));
      const left = this.#ticks.snapshots.size;
      byId('ticked').textContent = `${done} ${verb}${left > 0 ? ` · ${left} ticked` : ''}`;
    } catch (error) {
      this.#showTicks();
      this.#showProblems([(error as Error).message]);
    } finally {
      this.#isDeciding = false;
    }
  }

  /** After Accept the next open snapshot comes up, and after Undo one that was restored. */
  #showDecision(action: Action, indexes: number[]): void {
    const { opened } = this.#memory;
    const { shown } = this.#lists.snapshots;
    const onward = [...shown.slice(shown.indexOf(opened.snapshots ?? -1)), ...shown];
    const next = action === 'undo' ? indexes[0] : onward.find((index) => this.#data.snapshots[index]?.acceptable);
    opened.snapshots = next ?? opened.snapshots;
    this.#ticks.dropSettled();
    this.#lists.snapshots = this.#listSnapshots();
    this.#causes = this.#listCauses();
    this.openTab(this.#memory.tab);
  }
}
