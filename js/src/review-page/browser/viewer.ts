// One snapshot: its images side by side, under a slider, or as the diff.
import type { raster } from '../../wasm/operations.generated.js';
import type { Snapshot } from './data.js';
import { type Detail, fill, h } from './dom.js';

const VIEWS = ['Side by side', 'Slider', 'Diff'] as const;
const MAX_ZOOM = 4;

/** The region zoomed to, or how large the whole is drawn. */
type Zoom = number | 'fit' | 'actual';

/** Kept from one snapshot to the next. */
let chosenView: (typeof VIEWS)[number] = 'Side by side';
let chosenZoom: Zoom = 'fit';

class Viewer {
  readonly stage = h('div.stage');
  readonly #snapshot: Snapshot;
  readonly #regions: raster.Box[];
  #panes: HTMLElement[] = [];
  #zoom: Zoom;
  #width: number;

  readonly viewButtons = VIEWS.map((view) => h('button', { onclick: () => this.show(view) }, view));
  readonly zoomButtons: [Zoom, HTMLButtonElement][];

  constructor(snapshot: Snapshot) {
    this.#snapshot = snapshot;
    this.#regions = snapshot.change?.regions ?? [];
    this.#width = snapshot.marks?.width ?? 0;
    this.#zoom = typeof chosenZoom !== 'number' ? chosenZoom : this.#regions.length > 0 ? 0 : 'fit';
    const button = (zoom: Zoom, text: string, title = ''): [Zoom, HTMLButtonElement] => [
      zoom,
      h('button', { title, onclick: () => this.zoomTo(zoom) }, text),
    ];
    this.zoomButtons = [
      button('fit', 'Fit'),
      button('actual', '100%'),
      ...this.#regions.map(({ x, y, width, height }, i) =>
        button(i, `${i + 1}`, `Region ${i + 1}: ${width}×${height} at ${x},${y}`),
      ),
    ];
    new ResizeObserver(() => this.zoomTo(this.#zoom)).observe(this.stage);
    this.show(chosenView);
  }

  show(view: (typeof VIEWS)[number]): void {
    chosenView = view;
    for (const [i, button] of this.viewButtons.entries()) button.ariaPressed = String(VIEWS[i] === view);
    const { before, actual, diff, state } = this.#snapshot;
    const beforeName = state === 'unstable' ? 'Previous capture' : 'Expected';
    this.#panes = [];
    if (state === 'new') fill(this.stage, [this.#figure('Actual', [actual])]);
    else if (view === 'Diff') fill(this.stage, [this.#figure('Diff', [diff])]);
    else if (view === 'Slider') fill(this.stage, [this.#slider(beforeName)]);
    else fill(this.stage, [this.#figure(beforeName, [before]), this.#figure('Actual', [actual])]);
    this.zoomTo(this.#zoom);
  }

  nextRegion(): void {
    const next = typeof this.#zoom === 'number' ? this.#zoom + 1 : 0;
    this.zoomTo(next < this.#regions.length ? next : 'fit');
  }

  zoomTo(zoom: Zoom): void {
    if (zoom !== this.#zoom) chosenZoom = zoom;
    this.#zoom = zoom;
    for (const [value, button] of this.zoomButtons) button.ariaPressed = String(value === zoom);
    const region = this.#regions[typeof zoom === 'number' ? zoom : 0];
    for (const pane of this.#panes) {
      const { clientWidth: width, clientHeight: height } = pane;
      let scale = zoom === 'actual' ? 1 : Math.min(1, width / (this.#width || width));
      if (typeof zoom === 'number' && region) {
        scale = Math.max(scale, Math.min(MAX_ZOOM, width / (region.width + 64), height / (region.height + 64)));
      }
      pane.style.setProperty('--scale', String(scale));
      pane.classList.toggle('magnified', scale > 1.5);
      if (!region) continue;
      const top = (region.y + region.height / 2) * scale - height / 2;
      pane.scrollTo((region.x + region.width / 2) * scale - width / 2, Math.min(top, region.y * scale - 16));
    }
  }

  #figure(caption: string | Node, urls: (string | undefined)[]): HTMLElement {
    const sheet = h('div.sheet');
    const pane = h('div.pane', { tabIndex: 0, role: 'group', ariaLabel: 'Image' }, sheet);
    const gone = (): void => pane.replaceChildren(h('p.empty', {}, 'This image is not in the results folder.'));
    for (const url of urls) {
      const image = h('img', { alt: typeof caption === 'string' ? caption : '', onerror: gone, draggable: false });
      image.onload = () => {
        image.style.setProperty('--width', String(image.naturalWidth));
        if (!this.#snapshot.marks) this.#width = Math.max(this.#width, image.naturalWidth);
        this.zoomTo(this.#zoom);
      };
      if (url) image.src = url;
      else gone();
      sheet.append(h('div.layer', {}, image));
    }
    // Regions are in the actual image's coordinates, which a shift has made wrong for the expected one.
    const shifted = urls[0] === this.#snapshot.before && Boolean(this.#snapshot.change?.shifts.length);
    for (const region of shifted ? [] : this.#regions) {
      const outline = sheet.appendChild(h('div.region'));
      for (const side of ['x', 'y', 'width', 'height'] as const)
        outline.style.setProperty(`--${side}`, String(region[side]));
    }
    pane.onscroll = () => {
      // Only the pane in use leads, or the shorter image would hold the longer one back.
      if (!pane.matches(':hover, :focus')) return;
      for (const other of this.#panes) if (other !== pane) other.scrollTo(pane.scrollLeft, pane.scrollTop);
    };
    this.#panes.push(pane);
    return h('figure', {}, h('figcaption', {}, caption), pane);
  }

  #slider(beforeName: string): HTMLElement {
    const range = h('input', {
      type: 'range',
      value: '50',
      ariaLabel: `How much of the ${beforeName.toLowerCase()} image shows`,
    });
    const figure = this.#figure(h('span.wipe', {}, beforeName, range, 'Actual'), [
      this.#snapshot.actual,
      this.#snapshot.before,
    ]);
    const pane = this.#panes[0] as HTMLElement;
    // The wipe crosses the part in view, so that it is as fine as the zoom.
    const span = (): number => Math.min(pane.clientWidth, pane.firstElementChild?.clientWidth ?? 0);
    const wipe = (): void =>
      pane.style.setProperty('--wipe', `${pane.scrollLeft + (span() * range.valueAsNumber) / 100}px`);
    range.oninput = pane.onscroll = wipe;
    new ResizeObserver(wipe).observe(pane.firstElementChild as Element);
    pane.onpointerdown = pane.onpointermove = (event) => {
      if (event.buttons !== 1 || event.target === pane) return;
      range.valueAsNumber = (100 * (event.clientX - pane.getBoundingClientRect().left)) / span();
      wipe();
    };
    pane.classList.add('wiped');
    return figure;
  }
}

export function snapshotDetail(snapshot: Snapshot, verdict: string): Detail {
  const { name, test, baseline, marks, change, refusal, state } = snapshot;
  const counts =
    marks && `${marks.different} px different${marks.antiAliased ? ` · +${marks.antiAliased} anti-aliased` : ''}`;
  const element = h(
    'article',
    {},
    h('h2', {}, name),
    h('p.where', {}, test, baseline && ` · ${baseline}`),
    state !== 'superseded' &&
      h('p.verdict', {}, h('span.kind', {}, change?.verdict.kind ?? state), verdict, h('span.muted', {}, counts)),
    refusal && h('p.refusal', {}, `Cannot be accepted: ${refusal}`),
  );
  if (!snapshot.actual && !snapshot.diff && refusal) return { element, keys: {} };

  const viewer = new Viewer(snapshot);
  const [fit, actual, ...regions] = viewer.zoomButtons.map(([, button]) => button);
  element.append(
    h(
      'div.tools',
      {},
      state !== 'new' && h('div.segments', { role: 'group', ariaLabel: 'View' }, ...viewer.viewButtons),
      h('div.segments', { role: 'group', ariaLabel: 'Zoom' }, fit, actual),
      regions.length > 0 && h('span.muted', {}, 'Jump to region'),
      regions.length > 0 && h('div.segments.regions', { role: 'group', ariaLabel: 'Regions' }, ...regions),
    ),
    viewer.stage,
  );
  const views = VIEWS.map((view, i) => [`${i + 1}`, () => viewer.show(view)]);
  return { element, keys: { ...Object.fromEntries(views), n: () => viewer.nextRegion() } };
}
