// The bar at the bottom: a command to copy on a written page, and Accept and Undo on a served one.
import type { Accepting, Decided, PageData, Written } from '../data.js';
import { commandFor, setSelector } from './command.js';
import { byId, fill, h } from './dom.js';

export type Action = 'accept' | 'undo';
type Decide = (action: Action, indexes: number[]) => void;

function describeTicked({ snapshots }: PageData, ticked: ReadonlySet<number>): string {
  const drifted = [...ticked].filter((index) => snapshots[index]?.state === 'drifted').length;
  return `${ticked.size} ticked${drifted > 0 ? ` (${drifted} drifted)` : ''}`;
}

export function showCommand(data: PageData, accepting: Accepting, written: Written, ticked: ReadonlySet<number>): void {
  byId('ticked').textContent =
    ticked.size > 0 ? describeTicked(data, ticked) : 'Tick what is intended, to get its command.';
  if (ticked.size === 0) {
    byId('actions').replaceChildren();
    return;
  }
  const { command, where } = commandFor(accepting, written, data.snapshots, ticked);
  const text = h('code', { id: 'command' }, command);
  const copy = h('button.primary', {}, 'Copy');
  copy.onclick = async () => {
    getSelection()?.selectAllChildren(text);
    try {
      await navigator.clipboard.writeText(command);
      copy.textContent = 'Copied';
    } catch {
      copy.textContent = 'Selected';
    }
  };
  fill(byId('actions'), [h('div.command', {}, h('small', { id: 'where' }, where), text), copy]);
}

/** The snapshots of the latest Accept that has not been undone. */
export function latestBatch({ snapshots }: PageData): number[] {
  const latest = snapshots.reduce((most, { batch = 0 }) => Math.max(most, batch), 0);
  return snapshots.flatMap(({ batch }, index) => (batch === latest ? [index] : []));
}

export function showButtons(data: PageData, ticked: ReadonlySet<number>, decide: Decide): void {
  const batch = latestBatch(data);
  byId('ticked').textContent = ticked.size > 0 ? describeTicked(data, ticked) : 'Tick what is intended.';
  fill(byId('actions'), [
    batch.length > 0 && h('button.plain', { onclick: () => decide('undo', batch) }, `Undo ${batch.length}`),
    h(
      'button.primary',
      { disabled: ticked.size === 0, onclick: () => decide('accept', [...ticked]) },
      ticked.size > 0 ? `Accept ${ticked.size}` : 'Accept ticked',
    ),
  ]);
}

/** Throws with words for the user. */
export async function ask(action: Action, data: PageData, indexes: number[]): Promise<Decided> {
  const body = setSelector(data.accepting?.set ?? '', data.snapshots.length, indexes);
  const response = await fetch(action, { method: 'POST', body }).catch(() => {
    throw new Error('The server does not answer. Run `stepglass show --serve` again, and open its new link.');
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}
