// A snapshot's images, side by side, under a slider or as the diff, with the tools that move through them.
import type { cause } from '../../wasm/operations.generated.js';
import type { Snapshot } from '../data.js';
import { Alignment } from './alignment.js';
import { fill, h, type Keys, narrow } from './dom.js';
import { type Region, regionsOf } from './regions.js';
import { type Drawn, drawLayer, drawOutlines, type Layer } from './sheet.js';
import { wipeControl } from './slider.js';
import { Stage } from './stage.js';

const VIEWS = ['Side by side', 'Slider', 'Diff'] as const;
const ZOOMS = { fit: 'Fit', actual: '100%', region: 'Region' };
type View = (typeof VIEWS)[number];
type ZoomName = keyof typeof ZOOMS;

/** Kept from one snapshot to the next. A whole page on a phone is too small to read. */
const preferred: { view: View; zoom: ZoomName; outlines: boolean } = {
  view: 'Side by side',
  zoom: narrow.matches ? 'region' : 'fit',
  outlines: true,
};

function layersOf({ images: { expected, actual, diff }, state }: Snapshot): Map<View, Layer[]> {
  const pair: Layer[] = [];
  if (expected) pair.push({ caption: state === 'unstable' ? 'Previous' : 'Expected', url: expected, side: 'expected' });
  if (actual) pair.push({ caption: 'Actual', url: actual, side: 'actual' });
  const views = new Map<View, Layer[]>();
  if (pair.length > 0) views.set('Side by side', pair);
  if (pair.length > 1) views.set('Slider', pair);
  if (diff) views.set('Diff', [{ caption: 'Diff', url: diff, side: 'actual' }]);
  return views;
}

export class Viewer {
  readonly #stage = new Stage();
  readonly #views: Map<View, Layer[]>;
  readonly #alignment: Alignment;
  readonly #regions: Region[];
  readonly #chosenCause: string | undefined;
  readonly #buttons = new Map<string, HTMLButtonElement>();
  readonly #picker = h('select', { ariaLabel: 'Region' });
  #view: View | undefined;
  #zoom: ZoomName = 'fit';
  #region = 0;

  /** The first of the causes is the one to open at. */
  constructor(snapshot: Snapshot, causes: cause.Cause[], chosenCause: string | undefined) {
    const { change, marks } = snapshot;
    this.#views = layersOf(snapshot);
    const widest = change?.regions.reduce((most, { x, width }) => Math.max(most, x + width), 0);
    this.#alignment = new Alignment(change?.shifts ?? [], marks?.width ?? widest ?? 0);
    this.#regions = regionsOf(causes, this.#alignment);
    this.#chosenCause = chosenCause;
  }

  render(): HTMLElement[] {
    const [first] = this.#views.keys();
    if (!first) return [];
    const tools = this.#tools();
    this.#look(this.#regions.length > 0 || preferred.zoom !== 'region' ? preferred.zoom : 'fit', 0);
    void this.#show(this.#views.has(preferred.view) ? preferred.view : first);
    return [tools, this.#stage.element];
  }

  get keys(): Keys {
    return {
      ...Object.fromEntries(VIEWS.map((view, i) => [i + 1, () => this.#chooseView(view)])),
      n: () => this.#step(1),
      N: () => this.#step(-1),
      f: () => this.#chooseZoom('fit'),
      o: () => this.#toggleOutlines(),
    };
  }

  /** Goes to a cause's first region, or to its next if one is in view. */
  jumpTo(id: string): void {
    const own = this.#regions.flatMap(({ cause }, i) => (cause === id ? [i] : []));
    const next = (this.#zoom === 'region' ? own[own.indexOf(this.#region) + 1] : undefined) ?? own[0];
    if (next !== undefined) this.#chooseZoom('region', next);
  }

  #tools(): HTMLElement {
    const button = (text: string, onclick: () => void): HTMLElement => {
      const made = h('button', { onclick }, text);
      this.#buttons.set(text, made);
      return made;
    };
    const group = (ariaLabel: string, children: HTMLElement[]): HTMLElement =>
      fill(h('div.segments', { role: 'group', ariaLabel }), children);
    const { length } = this.#regions;
    const views = [...this.#views.keys()].map((view) => button(view, () => this.#chooseView(view)));
    const zooms = (['fit', 'actual'] as const).map((zoom) => button(ZOOMS[zoom], () => this.#chooseZoom(zoom)));
    const options = this.#regions.map(({ text }, i) => h('option', {}, `${i + 1} of ${length} · ${text}`));
    fill(this.#picker, options).onchange = () => this.#chooseZoom('region', this.#picker.selectedIndex);
    const regions = group('Regions', [
      button(ZOOMS.region, () => this.#chooseZoom('region', this.#region)),
      h('button', { ariaLabel: 'Previous region', onclick: () => this.#step(-1) }, '‹'),
      this.#picker,
      h('button', { ariaLabel: 'Next region', onclick: () => this.#step(1) }, '›'),
      button('Outlines', () => this.#toggleOutlines()),
    ]);
    regions.classList.add('regions');
    return h('div.tools', {}, views.length > 1 && group('View', views), group('Zoom', zooms), length > 0 && regions);
  }

  /** From the whole image, the first step goes to the region that is already marked. */
  #step(by: number): void {
    const { length } = this.#regions;
    if (length > 0) this.#chooseZoom('region', (this.#region + (this.#zoom === 'region' ? by : 0) + length) % length);
  }

  #chooseZoom(zoom: ZoomName, region?: number): void {
    preferred.zoom = zoom;
    this.#look(zoom, region);
  }

  /** Without a region, the place is kept. */
  #look(zoom: ZoomName, region?: number): void {
    this.#zoom = zoom;
    this.#region = region ?? this.#region;
    const box = this.#regions[this.#region];
    this.#stage.look(zoom === 'region' ? (box ?? 'fit') : zoom, region === undefined ? undefined : box);
    this.#mark();
  }

  #toggleOutlines(): void {
    preferred.outlines = !preferred.outlines;
    this.#mark();
  }

  #chooseView(view: View): void {
    if (!this.#views.has(view)) return;
    preferred.view = view;
    void this.#show(view);
  }

  async #show(view: View): Promise<void> {
    this.#view = view;
    this.#mark();
    const layers = this.#views.get(view) ?? [];
    const drawn = await Promise.all(layers.map((layer) => drawLayer(layer, this.#alignment)));
    if (this.#view !== view) return;
    const [expected, actual] = drawn;
    const captions = layers.map(({ caption }) => caption);
    const figures =
      view === 'Slider' && expected && actual
        ? [this.#figure(captions, [actual, expected])]
        : drawn.map((one, i) => this.#figure(captions.slice(i, i + 1), one ? [one] : []));
    const largest = (side: 'width' | 'height'): number => Math.max(1, ...drawn.map((one) => one?.[side] ?? 0));
    this.#stage.show(figures, largest('width'), largest('height'));
    this.#mark();
  }

  #figure([caption = '', other]: string[], layers: Drawn[]): HTMLElement {
    const outlines = drawOutlines(this.#regions, this.#chosenCause);
    const sheet = fill(h('div.sheet'), [...layers.map(({ element }) => element), fill(h('div.outlines'), outlines)]);
    const content = layers.length > 0 ? sheet : h('p.empty', {}, 'This image cannot be read.');
    const pane = h('div.pane', { tabIndex: 0, role: 'group', ariaLabel: `${caption} image` }, content);
    return h('figure', {}, h('figcaption', {}, other ? wipeControl(pane, sheet, caption, other) : caption), pane);
  }

  /** Shows the present choices on the tools and the outlines. */
  #mark(): void {
    const pressed = [this.#view, ZOOMS[this.#zoom], preferred.outlines && 'Outlines'];
    for (const [text, button] of this.#buttons) button.ariaPressed = String(pressed.includes(text));
    this.#picker.selectedIndex = this.#region;
    for (const outlines of this.#stage.element.querySelectorAll<HTMLElement>('.outlines')) {
      outlines.hidden = !preferred.outlines;
      for (const [i, outline] of [...outlines.children].entries())
        outline.classList.toggle('current', i === this.#region);
    }
  }
}
