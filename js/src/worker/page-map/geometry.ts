export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Left, top, right and bottom, in CSS pixels from the corner of the screenshot. */
export type Edges = [number, number, number, number];

export interface Point {
  x: number;
  y: number;
}

/** Runs in the page. */
export function geometry() {
  const FAR = 1e7;
  const px = (length: string): number => Number.parseFloat(length) || 0;
  const everywhere: Edges = [-FAR, -FAR, FAR, FAR];
  const cut = (a: Edges, b: Edges): Edges => [
    Math.max(a[0], b[0]),
    Math.max(a[1], b[1]),
    Math.min(a[2], b[2]),
    Math.min(a[3], b[3]),
  ];
  const inset = (box: Edges, style: CSSStyleDeclaration, property: string): Edges => {
    const by = (side: string): number => px(style.getPropertyValue(property.replace('*', side)));
    return [box[0] + by('left'), box[1] + by('top'), box[2] - by('right'), box[3] - by('bottom')];
  };
  const paddingBox = (box: Edges, style: CSSStyleDeclaration): Edges => inset(box, style, 'border-*-width');

  return {
    everywhere,
    cut,
    paddingBox,
    contentBox: (box: Edges, style: CSSStyleDeclaration): Edges => inset(paddingBox(box, style), style, 'padding-*'),
    edges: (rect: Rect, from: Point): Edges => [
      rect.x + from.x,
      rect.y + from.y,
      rect.x + rect.width + from.x,
      rect.y + rect.height + from.y,
    ],
    union: (a: Edges, b: Edges): Edges => [
      Math.min(a[0], b[0]),
      Math.min(a[1], b[1]),
      Math.max(a[2], b[2]),
      Math.max(a[3], b[3]),
    ],
    /** A box of no size touches what it lies in. */
    touches: (box: Edges, clip: Edges): boolean =>
      box[0] < clip[2] && box[2] >= clip[0] && box[1] < clip[3] && box[3] >= clip[1],
    within: (box: Edges, outer: Edges): boolean =>
      box[0] > outer[0] - 1 && box[1] > outer[1] - 1 && box[2] < outer[2] + 1 && box[3] < outer[3] + 1,

    /** A line's box is taller than its letters, so it may lose its top and bottom quarters. */
    legible(line: Edges, clip: Edges): boolean {
      const quarter = (line[3] - line[1]) / 4;
      return (
        line[0] > clip[0] - 1 && line[2] < clip[2] + 1 && line[1] + quarter >= clip[1] && line[3] - quarter <= clip[3]
      );
    },

    /** The part of an element that `clip` leaves. */
    legacyClip(box: Edges, clip: string): Edges {
      const [top, right, bottom, left] = clip.slice('rect('.length).split(',').map(Number.parseFloat);
      const or = (edge: number, otherwise: number): number => (Number.isNaN(edge) ? otherwise : edge);
      return [
        or(box[0] + Number(left), box[0]),
        or(box[1] + Number(top), box[1]),
        or(box[0] + Number(right), box[2]),
        or(box[1] + Number(bottom), box[3]),
      ];
    },

    /** No API gives a pseudo-element's box, but that of a positioned one follows from its style. */
    positionedBox(style: CSSStyleDeclaration, container: Edges): Edges {
      const [x, y] = [px(style.left) + px(style.marginLeft), px(style.top) + px(style.marginTop)];
      let [width, height] = [px(style.width), px(style.height)];
      if (style.boxSizing !== 'border-box') {
        const extra = inset(paddingBox([0, 0, 0, 0], style), style, 'padding-*');
        [width, height] = [width + extra[0] - extra[2], height + extra[1] - extra[3]];
      }
      const { a, b, c, d, e, f } = new DOMMatrix(style.transform.startsWith('matrix') ? style.transform : undefined);
      const [middleX, middleY] = [container[0] + x + width / 2 + e, container[1] + y + height / 2 + f];
      const reachX = (Math.abs(a) * width + Math.abs(c) * height) / 2;
      const reachY = (Math.abs(b) * width + Math.abs(d) * height) / 2;
      return [middleX - reachX, middleY - reachY, middleX + reachX, middleY + reachY];
    },

    /** As the map stores a box: x, y, width and height in 64ths of a pixel, the unit of browsers' layout. */
    stored(box: Edges): [number, number, number, number] {
      const [left, top, right, bottom] = box.map((edge) =>
        Math.round(Math.max(-FAR, Math.min(FAR, edge)) * 64),
      ) as Edges;
      return [left, top, Math.max(0, right - left), Math.max(0, bottom - top)];
    },
  };
}
