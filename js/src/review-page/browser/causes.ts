// The digest, in the terminal's words. A cause can be chosen, to list its snapshots, and ticked.
import type { digest } from '../../wasm/operations.generated.js';
import { byId, fill, h } from './dom.js';
import type { Ticks } from './ticks.js';

/** More causes than this are folded, so that the next section and the notes stay in sight. */
const MOST_UNFOLDED = 6;

interface Listener {
  choose(id: string | undefined): void;
  /** Left out where there is nothing to accept. */
  tick?(id: string): void;
}

interface Row {
  id: string;
  button: HTMLButtonElement;
  box: HTMLInputElement;
  waiting: HTMLElement;
  element: HTMLElement;
}

export class CauseList {
  readonly #listener: Listener;
  readonly #rows: Row[] = [];
  #chosen: string | undefined;

  constructor({ sections, notes }: digest.Outline, listener: Listener) {
    this.#listener = listener;
    const lines = sections.flatMap((section) => this.#addSection(section));
    fill(byId('digest'), [...lines, ...notes.map((note) => h('p.note', {}, note))]);
  }

  /** Steps through the causes, with none chosen between the last and the first. */
  step(by: number): void {
    const ids = [undefined, ...new Set(this.#rows.map(({ id }) => id))];
    const next = ids.at((ids.indexOf(this.#chosen) + by) % ids.length);
    this.#listener.choose(next);
    this.#rows.find(({ id }) => id === next)?.element.scrollIntoView({ block: 'nearest' });
  }

  update(chosen: string | undefined, ticks: Ticks): void {
    this.#chosen = chosen;
    for (const { id, button, box, waiting } of this.#rows) {
      button.ariaPressed = String(id === chosen);
      const { open } = ticks.count(ticks.having(id));
      const checked = ticks.causes.has(id);
      if (checked || id === chosen) button.closest('details')?.setAttribute('open', '');
      const covered = ticks.count(checked ? ticks.coveredBy(id) : []);
      Object.assign(box, { checked, disabled: open === 0, indeterminate: covered.ticked < covered.open });
      const left = checked ? open - covered.open : 0;
      waiting.textContent = left > 0 ? `${left} ${left === 1 ? 'has' : 'have'} another cause, not yet ticked` : '';
    }
  }

  #addSection({ headline, rows }: digest.OutlineSection): HTMLElement[] {
    const elements = rows.map((row) => this.#add(row));
    if (rows.length > MOST_UNFOLDED) {
      const folded = elements.splice(MOST_UNFOLDED - 1);
      elements.push(fill(h('details'), [h('summary', {}, `and ${folded.length} more causes`), ...folded]));
    }
    return [h('h2', {}, headline), ...elements];
  }

  #add({ id, count, text, remark }: digest.OutlineRow): HTMLElement {
    const { choose, tick } = this.#listener;
    const box = h('input', { type: 'checkbox', ariaLabel: `Tick the cause ${id}`, onchange: () => tick?.(id) });
    const waiting = h('small.waiting');
    const button = h(
      'button',
      { title: text, onclick: () => choose(id === this.#chosen ? undefined : id) },
      h('code', {}, id),
      h('span.count', {}, `${count}`),
      h('span.edit', {}, ...withSwatches(text), h('span.muted', {}, remark), waiting),
    );
    const element = h('div.cause', {}, tick && box, button);
    this.#rows.push({ id, button, box, waiting, element });
    return element;
  }
}

/** Puts a sample before each colour in a cause's text. */
export function withSwatches(text: string): (string | HTMLElement)[] {
  return text.split(/(#[0-9a-f]{6}(?:[0-9a-f]{2})?\b)/).map((part, i) => {
    if (i % 2 === 0) return part;
    const colour = h('span.colour', {}, part);
    colour.style.setProperty('--colour', part);
    return colour;
  });
}
