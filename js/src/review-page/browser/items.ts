// How a snapshot or a recording reads in the list, and which heading it stands under.
import type { Recording, Snapshot } from '../data.js';
import { h } from './dom.js';

export interface Item {
  /** Its place in the page's data. */
  index: number;
  heading: string;
  name: string;
  badges: string[];
  where: string | undefined;
  /** Why it cannot be accepted, or else what changed. */
  reason?: string | undefined;
  /** What the filter looks through, beside the above. */
  words?: string;
  mark?: HTMLElement;
}

/** In the order of the list. A snapshot stands under the first that fits, from the bottom up. */
const HEADINGS: [string, (snapshot: Snapshot) => unknown][] = [
  ['Changed', () => true],
  ['New', ({ state }) => state === 'new'],
  ['Added', ({ state }) => state === 'added'],
  ['Removed', ({ state }) => state === 'removed'],
  ['Renamed', ({ state }) => state === 'renamed'],
  ['Unreadable', ({ state }) => state === 'unreadable'],
  ['Passed, but changed', ({ state }) => state === 'drifted'],
  ['Changed within a pixel budget', ({ withinBudget }) => withinBudget],
  ['Cannot be accepted', ({ refusal }) => refusal],
  ['Already accepted', ({ accepted }) => accepted],
];

export function badgesOf({ state, change, accepted }: Snapshot): string[] {
  const stateBadge = state === 'passed-on-retry' ? 'flaky' : state !== 'differs' && state !== 'changed' && state;
  return [accepted && 'accepted', stateBadge, change?.verdict.kind].filter((badge) => typeof badge === 'string');
}

export const badge = (text: string): HTMLElement => h('span.badge', {}, text);

export function snapshotItems(snapshots: Snapshot[]): Item[] {
  const ranked = snapshots.map((snapshot, index) => {
    const { name, test, state, refusal, note, details, change, baseline } = snapshot;
    const rank = HEADINGS.findLastIndex(([, fits]) => fits(snapshot));
    const causes = details.map(({ id, kind, text }) => `${id} ${kind} ${text}`);
    return {
      rank,
      index,
      heading: HEADINGS[rank]?.[0] ?? '',
      name,
      badges: badgesOf(snapshot),
      where: test,
      reason: refusal ?? note ?? summarize(snapshot),
      words: [state, baseline, change?.verdict.text, ...causes].join(' '),
    };
  });
  return ranked.sort((a, b) => a.rank - b.rank);
}

function summarize({ details }: Snapshot): string | undefined {
  return details.length > 1 ? `${details.length} causes: ${details.map(({ id }) => id).join(' ')}` : details[0]?.text;
}

export function recordingItems(recordings: Recording[]): Item[] {
  return recordings.map(({ title, test, note, failed, status, errors }, index) => ({
    index,
    heading: failed ? 'Failed' : 'Passed',
    name: note ? `${title} · ${note}` : title,
    badges: [],
    where: test,
    reason: errors?.[0]?.split('\n', 1)[0],
    words: status,
    mark: h(failed ? 'span.mark.bad' : 'span.mark.good', { role: 'img', ariaLabel: status }, failed ? '✕' : '✓'),
  }));
}
