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
  for (const child of children) if (child) element.append(child);
  return element;
}

/** For lists, which can be too long to pass as arguments. */
export function fill<Parent extends Element>(parent: Parent, children: Iterable<Node>): Parent {
  parent.replaceChildren();
  for (const child of children) parent.append(child);
  return parent;
}

export const byId = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;

/** What the right-hand pane shows, and the keys that it answers to. */
export interface Detail {
  element: HTMLElement;
  keys: Record<string, () => void>;
}
