// Starts the page, and ties its fixed controls and the keyboard to the review.
import type { PageData } from '../data.js';
import { byId, h, type Keys } from './dom.js';
import { Review } from './review.js';
import { showScreen } from './screens.js';

const data: PageData = JSON.parse(byId('data').textContent ?? '');
const filter = byId('filter') as HTMLInputElement;

showScreen();
window.onpopstate = showScreen;
const review = new Review(data);
byId('title').textContent = data.title ?? '';
document.body.classList.toggle('accepting', data.accepting !== undefined);
document.body.classList.toggle('served', review.isServed);

for (const tab of ['snapshots', 'recordings'] as const) {
  byId(tab).onclick = () => review.openTab(tab);
  byId(tab).append(h('span.count', {}, `${data[tab].length}`));
}
filter.oninput = () => review.filter(filter.value);
byId('chosen-cause').onclick = () => review.chooseCause(undefined);
byId('tick-all').onchange = () => review.tickListed();
byId('tick-opened').onchange = () => review.tickOpened();
byId('to-lists').onclick = () => history.back();
byId('previous').onclick = () => review.move(-1);
byId('next').onclick = () => review.move(1);

const everywhere: Keys = {
  j: () => review.move(1),
  k: () => review.move(-1),
  s: () => review.openTab('snapshots'),
  r: () => data.accepting && review.openTab('recordings'),
  '/': () => filter.focus(),
};
const forSnapshots: Keys = {
  c: () => review.stepCause(1),
  C: () => review.stepCause(-1),
  x: () => review.tickOpened(),
  g: () => review.tickCause(),
  a: () => review.acceptOpened(),
  u: () => review.undoLatest(),
};
const inList: Keys = { ArrowDown: () => review.move(1), ArrowUp: () => review.move(-1) };
const inFilter: Keys = { Enter: () => review.focusList(), Escape: () => review.focusList() };

function keysFor(target: EventTarget | null): Keys {
  if (target === filter) return inFilter;
  return {
    ...review.detail?.keys,
    ...everywhere,
    ...(document.body.dataset.tab === 'snapshots' && forSnapshots),
    ...(byId('list').contains(target as Node) && inList),
  };
}

document.onkeydown = (event) => {
  const { key, target, ctrlKey, metaKey, altKey, repeat } = event;
  // A key that is held down must not accept one snapshot after another, unseen.
  if (ctrlKey || metaKey || altKey || (repeat && key === 'a' && target !== filter)) return;
  const action = keysFor(target)[key];
  if (action) event.preventDefault();
  action?.();
};
