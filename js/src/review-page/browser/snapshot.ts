// One snapshot: what changed, what `accept` would do with it, and its images.
import type { Snapshot } from '../data.js';
import type { Action } from './bar.js';
import { withSwatches } from './causes.js';
import { type Detail, fill, h } from './dom.js';
import { badge, badgesOf } from './items.js';
import { Viewer } from './viewer.js';

interface Context {
  chosenCause: string | undefined;
  /** How many snapshots have a cause. */
  spreadOf(id: string): number;
  /** Given only on a served page. */
  decide?: ((action: Action) => void) | undefined;
}

export function snapshotDetail(snapshot: Snapshot, { chosenCause, spreadOf, decide }: Context): Detail {
  const { name, test, details, note, masks, acceptable, batch } = snapshot;
  // A bug among intended changes is most likely the cause that the fewest snapshots have.
  const rank = (id: string): number => (id === chosenCause ? 0 : spreadOf(id));
  const causes = details.toSorted((a, b) => rank(a.id) - rank(b.id));
  const viewer = new Viewer(snapshot, causes, chosenCause);
  const causeButtons = causes.map(({ id, text }) =>
    h('button', { title: text, onclick: () => viewer.jumpTo(id) }, h('code', {}, id), ' ', ...withSwatches(text)),
  );
  const element = h(
    'article',
    {},
    h(
      'div.heading',
      {},
      h('h2', {}, name),
      ...badgesOf(snapshot).map(badge),
      decide && acceptable && h('button.plain', { onclick: () => decide('accept') }, 'Accept this'),
      decide && batch !== undefined && h('button.plain', { onclick: () => decide('undo') }, 'Undo this'),
    ),
    h('p.where', {}, [test, describePixels(snapshot)].filter(Boolean).join(' · ')),
    causes.length > 0 && fill(h('div.own-causes', { role: 'group', ariaLabel: 'Causes' }), causeButtons),
    describeStanding(snapshot),
    note && h('p.standing', {}, note),
    masks?.length ? h('p.standing', {}, `It would settle with a mask over ${masks.join(', ')}`) : undefined,
    ...viewer.render(),
  );
  return { element, keys: viewer.keys };
}

function describePixels({ marks, state }: Snapshot): string | undefined {
  if (!marks) return undefined;
  if (marks.different === 0 && state === 'drifted') return 'changed within the threshold';
  const [different, antiAliased] = [marks.different, marks.antiAliased].map((count) => count.toLocaleString('en-US'));
  return `${different} px different${marks.antiAliased ? ` · +${antiAliased} anti-aliased` : ''}`;
}

function describeStanding({ refusal, accepted, acceptable, state, baseline }: Snapshot): HTMLElement | undefined {
  if (refusal) return h('p.standing.refusal', {}, `Cannot be accepted: ${refusal}`);
  if (accepted) return h('p.standing.good', {}, `Already accepted: ${baseline} is this image`);
  if (!acceptable) return undefined;
  const passed = state === 'drifted' ? 'The test passed. ' : '';
  return h('p.standing', {}, `${passed}Accepting ${state === 'new' ? 'adds' : 'replaces'} ${baseline}`);
}
