/** Runs in the page. Reads computed styles, and keeps equal ones once. */
export function styleReader() {
  // A gate is a property whose value decides whether the others of its group can show.
  const groups = {
    always: `display position float box-sizing min-width min-height max-width max-height overflow vertical-align
      visibility opacity color background-color background-image border-radius box-shadow outline-style filter
      backdrop-filter font-family font-size font-weight font-style letter-spacing word-spacing text-align text-indent
      text-transform text-decoration-line text-shadow white-space direction`,
    // getComputedStyle gives what layout made of these, which would turn every consequence into a cause.
    sized: `width height margin-top margin-right margin-bottom margin-left padding-top padding-right padding-bottom
      padding-left line-height transform`,
    offsets: 'top right bottom left',
    tracks: 'grid-template-columns grid-template-rows',
    stacked: 'z-index',
    container: 'flex-direction flex-wrap justify-content align-items align-content gap',
    item: 'flex-grow flex-shrink flex-basis align-self order z-index',
    picture: 'background-size background-position background-repeat',
    outline: 'outline-width outline-color outline-offset',
    decoration: 'text-decoration-color text-decoration-style',
    list: 'list-style-type list-style-position',
    table: 'border-collapse border-spacing',
    control: 'appearance accent-color',
    replaced: 'object-fit',
    svg: 'fill stroke stroke-width',
  };
  const names = Object.fromEntries(Object.entries(groups).map(([group, list]) => [group, list.split(/\s+/)])) as Record<
    keyof typeof groups,
    string[]
  >;
  const sides = ['top', 'right', 'bottom', 'left'];

  const properties = new Map<string, number>();
  const values = new Map<string, number>([['', 0]]);
  const styleNumbers = new Map<string, number>();
  const styles: number[][] = [];
  const numberIn = (table: Map<string, number>, key: string): number => {
    let number = table.get(key);
    if (number === undefined) {
      number = table.size;
      table.set(key, number);
    }
    return number;
  };

  /**
   * `typed` has the values before layout; pseudo-elements and some browsers lack it.
   * `state` is what shows but is no CSS, such as a tick in a box.
   */
  function read(
    tag: string,
    style: CSSStyleDeclaration,
    typed: StylePropertyMapReadOnly | undefined,
    parentDisplay: string,
    state: Record<string, string>,
  ): number {
    const found: Record<string, string> = state;
    const take = (group: string[]): void => {
      for (const name of group) found[name] = style.getPropertyValue(name);
    };
    const takeTyped = (group: string[]): void => {
      if (typed) for (const name of group) found[name] = String(typed.get(name) ?? '');
    };
    take(names.always);
    takeTyped(names.sized);
    const display = found.display as string;
    if (found.position !== 'static') {
      take(names.stacked);
      takeTyped(names.offsets);
    }
    if (/flex|grid/.test(display)) take(names.container);
    if (display.endsWith('grid')) takeTyped(names.tracks);
    if (/flex|grid/.test(parentDisplay)) take(names.item);
    if (found['background-image'] !== 'none') take(names.picture);
    if (found['outline-style'] !== 'none') take(names.outline);
    if (found['text-decoration-line'] !== 'none') take(names.decoration);
    if (display === 'list-item') take(names.list);
    if (display.endsWith('table')) take(names.table);
    if (/^(input|select|textarea|button|progress|meter)$/.test(tag)) take(names.control);
    if (/^(img|video|canvas)$/.test(tag)) take(names.replaced);
    if (tag === 'svg') take(names.svg);
    const borderless = style.borderWidth === '0px';
    for (const side of sides) {
      const width = borderless ? '0px' : style.getPropertyValue(`border-${side}-width`);
      found[`border-${side}-width`] = width;
      if (width !== '0px') take([`border-${side}-style`, `border-${side}-color`]);
    }

    const row: number[] = [];
    for (const name in found) row.push(numberIn(properties, name), numberIn(values, found[name] as string));
    const number = numberIn(styleNumbers, row.join());
    styles[number] = row;
    return number;
  }

  return { read, tables: () => ({ properties: [...properties.keys()], values: [...values.keys()], styles }) };
}
