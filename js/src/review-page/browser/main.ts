// The lists on the left, and the keyboard. Only the chosen item's images or video are loaded.
import { showCommand } from './command.js';
import type { Group, PageData, Recording, Snapshot } from './data.js';
import { byId, type Detail, fill, h } from './dom.js';
import { recordingDetail } from './player.js';
import { snapshotDetail } from './viewer.js';

interface Row {
  element: HTMLElement;
  button: HTMLButtonElement;
  /** What the filter looks through. */
  words: string;
  open(): Detail;
  box?: HTMLInputElement;
  snapshot?: Snapshot;
}

interface Section {
  element: HTMLElement;
  rows: Row[];
  box?: HTMLInputElement;
}

const data: PageData = JSON.parse(byId('data').textContent ?? '');
const filter = byId('filter') as HTMLInputElement;
const tickAll = byId('tick-all') as HTMLInputElement;
let sections: Section[] = [];
let chosen: Row | undefined;
let detail: Detail | undefined;

const inView = (rows: Row[]): Row[] => rows.filter(({ element }) => !element.hidden);
const tickable = (rows: Row[]): Row[] => inView(rows).filter(({ box }) => box && !box.disabled);
const allRows = (of = sections): Row[] => of.flatMap(({ rows }) => rows);

function choose(row: Row | undefined): void {
  if (chosen) Object.assign(chosen.button, { ariaCurrent: null, tabIndex: -1 });
  if (chosen?.box) chosen.box.tabIndex = -1;
  chosen = row;
  detail = row?.open();
  byId('detail').replaceChildren(
    detail?.element ?? h('p.empty', {}, filter.value ? 'Nothing matches.' : 'This run has none.'),
  );
  if (!row) return;
  Object.assign(row.button, { ariaCurrent: 'true', tabIndex: 0 }).scrollIntoView({ block: 'nearest' });
  if (row.box) row.box.tabIndex = 0;
}

function move(by: number): void {
  const rows = inView(allRows());
  const next = rows[rows.indexOf(chosen as Row) + by];
  if (next) choose(next);
  next?.button.focus();
}

function makeRow(name: string, where: string, lead: HTMLElement, open: () => Detail): Row {
  const button = h('button', { tabIndex: -1, onclick: () => choose(row) }, h('b', {}, name), h('small', {}, where));
  const row: Row = { element: h('div.row', {}, lead, button), button, words: `${name} ${where}`.toLowerCase(), open };
  return row;
}

function tick(rows: Row[], checked: boolean): void {
  for (const { box } of tickable(rows)) Object.assign(box ?? {}, { checked });
  refreshTicks();
}

function refreshTicks(): void {
  for (const { box, rows } of [...snapshotSections, { box: tickAll, rows: allRows(snapshotSections) }]) {
    const candidates = tickable(rows);
    const count = candidates.filter((row) => row.box?.checked).length;
    Object.assign(box ?? {}, { checked: count > 0, indeterminate: count > 0 && count < candidates.length });
  }
  const ticked = allRows(snapshotSections).flatMap(({ box, snapshot }) => (box?.checked && snapshot ? [snapshot] : []));
  showCommand(data, new Set(ticked));
}

function snapshotRow(snapshot: Snapshot, verdict: string): Row {
  const { name, test, refusal } = snapshot;
  const box = h('input', {
    type: 'checkbox',
    tabIndex: -1,
    disabled: Boolean(refusal),
    ariaLabel: `Accept ${name}`,
    onchange: refreshTicks,
  });
  const row = makeRow(name, test, box, () => snapshotDetail(snapshot, verdict));
  return Object.assign(row, { box, snapshot, words: `${row.words} ${(refusal ?? verdict).toLowerCase()}` });
}

function makeSection(title: string, rows: Row[], box?: HTMLInputElement): Section {
  const heading = h(
    'h3',
    {},
    h('label', {}, box, h('span', {}, title)),
    rows.length > 1 && h('span.count', {}, `${rows.length}`),
  );
  const body = fill(
    h('div'),
    rows.map(({ element }) => element),
  );
  return { element: h('section', {}, heading, body), rows, box };
}

function groupSection({ title, entries }: Group): Section {
  const rows = entries.map((entry) => snapshotRow(entry, title));
  const box = h('input', { type: 'checkbox', tabIndex: -1, ariaLabel: `Accept all with: ${title}` });
  box.onchange = () =>
    tick(
      rows,
      tickable(rows).some((row) => !row.box?.checked),
    );
  return makeSection(title, rows, rows.length > 1 ? box : undefined);
}

function recordingRow(recording: Recording): Row {
  const { title, test, note, failed, status } = recording;
  const mark = h(failed ? 'span.mark.bad' : 'span.mark.good', { role: 'img', ariaLabel: status }, failed ? '✕' : '✓');
  return makeRow(note ? `${title} · ${note}` : title, test, mark, () => recordingDetail(recording));
}

const isRefused = ({ entries }: Group): boolean => Boolean(entries[0]?.refusal);
const refusedRows = data.groups
  .filter(isRefused)
  .flatMap(({ title, entries }) => entries.map((entry) => snapshotRow(entry, title)));
const snapshotSections = [
  ...data.groups.filter((group) => !isRefused(group)).map(groupSection),
  makeSection('Cannot be accepted', refusedRows),
];
const tabs = {
  snapshots: snapshotSections,
  recordings: [
    makeSection('Failed', data.recordings.filter(({ failed }) => failed).map(recordingRow)),
    makeSection('Passed', data.recordings.filter(({ failed }) => !failed).map(recordingRow)),
  ],
};

function applyFilter(): void {
  const words = filter.value.toLowerCase().split(/\s+/);
  for (const { element, rows } of sections) {
    for (const row of rows) row.element.hidden = !words.every((word) => row.words.includes(word));
    element.hidden = inView(rows).length === 0;
  }
  const rows = inView(allRows());
  if (!chosen || !rows.includes(chosen)) choose(rows[0]);
  refreshTicks();
}

function openTab(name: keyof typeof tabs): void {
  document.body.dataset.tab = name;
  for (const other of Object.keys(tabs)) byId(other).ariaPressed = String(other === name);
  sections = tabs[name];
  fill(
    byId('list'),
    sections.map(({ element }) => element),
  );
  applyFilter();
}

const keys: Record<string, () => void> = {
  j: () => move(1),
  k: () => move(-1),
  x: () => chosen?.box?.click(),
  g: () => (sections.find(({ rows }) => rows.includes(chosen as Row))?.box ?? chosen?.box)?.click(),
  s: () => openTab('snapshots'),
  r: () => openTab('recordings'),
  '/': () => filter.focus(),
};

document.onkeydown = (event) => {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if (ctrlKey || metaKey || altKey) return;
  const arrow = byId('list').contains(target as Node) ? { ArrowDown: keys.j, ArrowUp: keys.k }[key] : undefined;
  const leaveFilter = key === 'Enter' || key === 'Escape' ? () => chosen?.button.focus() : undefined;
  const action = target === filter ? leaveFilter : (arrow ?? keys[key] ?? detail?.keys[key]);
  if (action) event.preventDefault();
  action?.();
};

filter.oninput = applyFilter;
tickAll.onchange = () =>
  tick(
    allRows(),
    tickable(allRows()).some(({ box }) => !box?.checked),
  );
for (const name of ['snapshots', 'recordings'] as const) {
  byId(name).onclick = () => openTab(name);
  byId(name).append(h('span.count', {}, `${allRows(tabs[name]).length}`));
}
fill(
  byId('problems'),
  data.problems.map((problem) => h('p', {}, problem)),
);
openTab(data.groups.length === 0 && data.recordings.length > 0 ? 'recordings' : 'snapshots');
