// Panes that show the same place of the sheet at the same scale, whichever of them is scrolled or replaced.
import type { raster } from '../../wasm/operations.generated.js';
import { fill, h } from './dom.js';

const MAX_SCALE = 3;
/** Below this, a region's text cannot be read, so a larger region is scrolled through. */
const MIN_REGION_SCALE = 0.6;
const MARGIN_PX = 32;

/** A box is the region to zoom to. */
export type Zoom = 'fit' | 'actual' | raster.Box;

export class Stage {
  readonly element = h('div.stage');
  #panes: HTMLElement[] = [];
  #sheetWidth = 1;
  #scale = 1;
  #zoom: Zoom = 'fit';
  /** What to keep in view: a region, or the point in the middle of where the user has scrolled to. */
  #place: raster.Box = { x: 0, y: 0, width: 0, height: 0 };
  /** Where each pane was last put, to tell its echo from the user's scrolling. */
  readonly #put = new WeakMap<HTMLElement, string>();

  constructor() {
    new ResizeObserver(() => this.#apply()).observe(this.element);
  }

  show(figures: HTMLElement[], sheetWidth: number, sheetHeight: number): void {
    fill(this.element, figures);
    this.#sheetWidth = sheetWidth;
    this.element.style.setProperty('--sheet-width', `${sheetWidth}`);
    this.element.style.setProperty('--sheet-height', `${sheetHeight}`);
    this.#panes = [...this.element.querySelectorAll<HTMLElement>('.pane:has(.sheet)')];
    for (const pane of this.#panes) pane.addEventListener('scroll', () => this.#follow(pane));
    this.#apply();
  }

  /** Without a place, the present one is kept. */
  look(zoom: Zoom, place = this.#place): void {
    [this.#zoom, this.#place] = [zoom, place];
    this.#apply();
  }

  #apply(): void {
    const { clientWidth = 0, clientHeight = 0 } = this.#panes[0] ?? {};
    if (clientWidth === 0) return;
    const scale = this.#scaleFor(clientWidth, clientHeight);
    this.#scale = scale;
    this.element.style.setProperty('--scale', `${scale}`);
    this.element.classList.toggle('magnified', scale >= 2);
    // A place that does not fit is shown from its start.
    const offset = (start: number, length: number, room: number): number =>
      Math.min((start + length / 2) * scale - room / 2, start * scale - MARGIN_PX);
    const { x, y, width, height } = this.#place;
    for (const pane of this.#panes) this.#scroll(pane, offset(x, width, clientWidth), offset(y, height, clientHeight));
  }

  #scaleFor(paneWidth: number, paneHeight: number): number {
    const fit = Math.min(1, paneWidth / this.#sheetWidth);
    if (typeof this.#zoom === 'string') return this.#zoom === 'fit' ? fit : 1;
    const { width, height } = this.#zoom;
    const filling = Math.min(paneWidth / (width + 2 * MARGIN_PX), paneHeight / (height + 2 * MARGIN_PX));
    return Math.max(fit, MIN_REGION_SCALE, Math.min(MAX_SCALE, filling));
  }

  #scroll(pane: HTMLElement, left: number, top: number): void {
    pane.scrollTo(left, top);
    this.#put.set(pane, `${pane.scrollLeft},${pane.scrollTop}`);
  }

  #follow(leader: HTMLElement): void {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = leader;
    if (clientWidth === 0 || this.#put.get(leader) === `${scrollLeft},${scrollTop}`) return;
    this.#put.delete(leader);
    const [x, y] = [(scrollLeft + clientWidth / 2) / this.#scale, (scrollTop + clientHeight / 2) / this.#scale];
    this.#place = { x, y, width: 0, height: 0 };
    for (const pane of this.#panes) if (pane !== leader) this.#scroll(pane, scrollLeft, scrollTop);
  }
}
