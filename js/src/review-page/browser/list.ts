// One tab's items under their headings.
import { fill, h } from './dom.js';
import { badge, type Item } from './items.js';
import { showTicks, type Ticks } from './ticks.js';

interface Listener {
  open(index: number): void;
  /** Left out where there is nothing to accept. */
  tick?(indexes: number[]): void;
}

interface Row {
  index: number;
  words: string;
  element: HTMLElement;
  button: HTMLButtonElement;
  box: HTMLInputElement;
}

interface Section {
  rows: Row[];
  element: HTMLElement;
  count: HTMLElement;
  box: HTMLInputElement;
}

const shownOf = (rows: Row[]): number[] => rows.filter(({ element }) => !element.hidden).map(({ index }) => index);

export class ItemList {
  readonly element: HTMLElement;
  readonly #listener: Listener;
  readonly #sections = new Map<string, Section>();
  readonly #rows = new Map<number, Row>();
  #current: Row | undefined;

  constructor(items: Item[], listener: Listener) {
    this.#listener = listener;
    for (const item of items) {
      const section = this.#sections.get(item.heading) ?? this.#addSection(item.heading);
      const row = this.#addRow(item);
      section.rows.push(row);
      section.element.append(row.element);
    }
    this.element = fill(
      h('div'),
      [...this.#sections.values()].map(({ element }) => element),
    );
  }

  /** The items that the filter lets through, from the top. */
  get shown(): number[] {
    return shownOf([...this.#rows.values()]);
  }

  /** Shows the items that have every word of the filter, and are among `only` if that is given. */
  narrowTo(filter: string, only?: ReadonlySet<number>): void {
    const wanted = filter.toLowerCase().split(/\s+/);
    for (const { index, words, element } of this.#rows.values()) {
      element.hidden = only?.has(index) === false || !wanted.every((word) => words.includes(word));
    }
    for (const { rows, element, count } of this.#sections.values()) {
      const { length } = shownOf(rows);
      element.hidden = length === 0;
      count.textContent = `${length}`;
    }
  }

  /** Only the current row takes the Tab key; the arrows go from there. */
  light(index: number | undefined): void {
    const mark = (row: Row | undefined, isCurrent: boolean): void => {
      if (!row) return;
      row.button.ariaCurrent = isCurrent ? 'true' : null;
      row.button.tabIndex = row.box.tabIndex = isCurrent ? 0 : -1;
    };
    mark(this.#current, false);
    this.#current = index === undefined ? undefined : this.#rows.get(index);
    mark(this.#current, true);
    this.#current?.element.scrollIntoView({ block: 'nearest' });
  }

  focus(): void {
    this.#current?.button.focus();
  }

  showTicks(ticks: Ticks): void {
    for (const { box, index } of this.#rows.values()) showTicks(box, ticks, [index]);
    for (const { box, rows } of this.#sections.values()) showTicks(box, ticks, shownOf(rows));
  }

  #addSection(heading: string): Section {
    const { tick } = this.#listener;
    const rows: Row[] = [];
    const box = h('input', {
      type: 'checkbox',
      ariaLabel: `Tick all: ${heading}`,
      onchange: () => tick?.(shownOf(rows)),
    });
    const count = h('span.count');
    const element = h('section', {}, h('h3', {}, h('label', {}, tick && box, heading), count));
    const section = { rows, element, count, box };
    this.#sections.set(heading, section);
    return section;
  }

  #addRow({ index, heading, name, badges, where, reason, words, mark }: Item): Row {
    const { open, tick } = this.#listener;
    const box = h('input', {
      type: 'checkbox',
      tabIndex: -1,
      ariaLabel: `Tick ${name}`,
      onchange: () => tick?.([index]),
    });
    const button = h(
      'button',
      { tabIndex: -1, onclick: () => open(index) },
      h('span.title', {}, h('b', {}, name), ...badges.map(badge)),
      h('small.where', {}, where),
      h('small.reason', { title: reason ?? '' }, reason),
    );
    const element = h('div.row', {}, mark ?? (tick && box), button);
    const row = {
      index,
      element,
      button,
      box,
      words: [heading, name, ...badges, where, reason, words].join(' ').toLowerCase(),
    };
    this.#rows.set(index, row);
    return row;
  }
}
