// A narrow window shows the lists or one item. The item is an entry in the history, so that Back leads to the lists.
import { narrow } from './dom.js';

export function showScreen(): void {
  document.body.dataset.screen = history.state === 'detail' ? 'detail' : 'lists';
}

export function enterDetail(): void {
  if (narrow.matches && history.state !== 'detail') history.pushState('detail', '');
  showScreen();
}
