import type { raster } from '../../wasm/operations.generated.js';

type Child = Node | string | false | undefined;

/** Makes an element from "tag.class.class". Strings only ever become text nodes. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  selector: Tag | `${Tag}.${string}`,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], 'style'>> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const [tag, ...classes] = selector.split('.');
  const element = Object.assign(document.createElement(tag as Tag), properties);
  element.classList.add(...classes);
  return fill(element, children);
}

/** Takes a list, which can be too long to pass as arguments. */
export function fill<Parent extends Element>(parent: Parent, children: Iterable<Child>): Parent {
  parent.replaceChildren();
  for (const child of children) if (child) parent.append(child);
  return parent;
}

export const byId = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;

/** Puts an element on a box of image pixels, which the style scales. */
export function place<Placed extends HTMLElement>(element: Placed, box: raster.Box): Placed {
  element.classList.add('placed');
  for (const side of ['x', 'y', 'width', 'height'] as const) element.style.setProperty(`--${side}`, `${box[side]}`);
  return element;
}

/** There is then room for the lists or for one item, and not for both. The style has the same query. */
export const narrow = matchMedia('(max-width: 760px), (max-height: 480px)');

export type Keys = Record<string, () => void>;

/** What the main pane shows, and the keys that it answers to. */
export interface Detail {
  element: HTMLElement;
  keys: Keys;
}
