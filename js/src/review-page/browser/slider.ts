import { h } from './dom.js';

/** Makes the caption whose slider wipes a pane's upper layer away. A mouse can also drag across the pane. */
export function wipeControl(pane: HTMLElement, sheet: HTMLElement, left: string, right: string): HTMLElement {
  const ariaLabel = `How much of the ${left.toLowerCase()} image shows`;
  const range = h('input', { type: 'range', value: '50', ariaLabel });
  // The wipe crosses the part in view, so that it is as fine as the zoom.
  const span = (): number => Math.min(pane.clientWidth, sheet.clientWidth);
  const wipe = (): void =>
    pane.style.setProperty('--wipe', `${pane.scrollLeft + (span() * range.valueAsNumber) / 100}px`);
  range.oninput = pane.onscroll = wipe;
  new ResizeObserver(wipe).observe(sheet);
  pane.onpointerdown = pane.onpointermove = (event) => {
    if (event.pointerType !== 'mouse' || event.buttons !== 1 || event.target === pane) return;
    range.valueAsNumber = (100 * (event.clientX - pane.getBoundingClientRect().left)) / span();
    wipe();
  };
  pane.classList.add('wiped');
  return h('span.wipe', {}, left, range, right);
}
