import type { pagemap } from '../../wasm/operations.generated.js';
import type { Capture, Parts } from './collect.js';
import type { Edges, Point } from './geometry.js';

/** Runs in the page. Lists what is rendered, in the order of the flat tree, and leaves out what the capture cuts off. */
export function walk(capture: Capture, parts: Parts): pagemap.Collected {
  const MAX_ELEMENTS = 60_000;
  const MAX_DEPTH = 400;
  /** Of an element's children outside the capture, this many keep their style: one may have been pushed out by it. */
  const STYLED_AWAY = 4;
  /** Finding the visible words of a cut text takes a call for each. */
  const MAX_CUT_WORDS = 400;
  const LEAF = /^(svg|img|canvas|video|audio|object|embed|iframe|frame|input|select|textarea|progress|meter|math)$/;

  /** What an element's ancestors do to it. */
  interface Setting {
    view: Window;
    origin: Point;
    /** For content in the flow, and for absolute and fixed elements, which escape some ancestors. */
    clips: { flow: Edges; absolute: Edges; fixed: Edges };
    containers: { absolute: Edges; fixed: Edges };
    display: string;
    /** Something that no box describes may hide the words, such as a `clip-path`. */
    veiled: boolean;
    depth: number;
  }
  /** A node whose style is read only once it is known to be kept. */
  interface Found {
    node: pagemap.CollectedNode;
    box: Edges;
    shown: boolean;
    children: Found[];
    /** Takes the parent's kin and gives the node's own. Elements of one kin have one style, which is read once. */
    describe?: (parentKin: number) => number;
  }

  const [g, content, matcher, styles] = [
    parts.geometry(),
    parts.contentReader(),
    parts.ruleMatcher(),
    parts.styleReader(),
  ];
  const { area } = capture;
  const frame: Edges = [0, 0, area.width, area.height];
  const scrolled = capture.origin === 'document' ? { x: scrollX, y: scrollY } : { x: 0, y: 0 };
  const mainOrigin = { x: scrolled.x - area.x, y: scrolled.y - area.y };
  const failedFonts = new Set<string>();
  const kins = new Map<string, { kin: number; style: number }>();
  let elementsShown = 0;
  let tooLarge = false;

  function originOf(view: Window): Point {
    if (view === window || !view.frameElement) return mainOrigin;
    const box = g.edges(view.frameElement.getBoundingClientRect(), originOf(view.parent));
    const [x, y] = g.contentBox(box, view.parent.getComputedStyle(view.frameElement));
    return { x, y };
  }
  const masks = capture.masks.map((mask) =>
    'nodeType' in mask
      ? g.edges(mask.getBoundingClientRect(), originOf(mask.ownerDocument.defaultView as Window))
      : g.edges(mask, mainOrigin),
  );
  const masked = (box: Edges): boolean => masks.some((mask) => g.within(box, mask));
  const shows = (box: Edges, clip: Edges): boolean => g.touches(box, g.cut(clip, frame)) && !masked(box);
  const found = (tag: string, box: Edges, clip: Edges): Found => ({
    node: { tag, ...(clip !== g.everywhere && { clip: g.stored(clip) }) },
    box,
    shown: shows(box, clip),
    children: [],
  });

  /** Words that are not a text node's: a field's, or a pseudo-element's. */
  function words(text: string | undefined, box: Edges, { clips, veiled }: Setting): Found {
    const result = found('#text', box, clips.flow);
    const legible = text !== undefined && !veiled && g.within(box, g.cut(clips.flow, frame));
    Object.assign(result.node, { lines: [g.stored(box)] }, legible ? { text } : { hidden: true });
    return result;
  }

  /** Neighbouring text nodes are one text, however a framework has split it. */
  function visitText(run: Text[], setting: Setting, style: CSSStyleDeclaration): Found | undefined {
    const text = run.map((node) => node.data).join('');
    if (!/[^ \t\n\r]/.test(text)) return undefined;
    const range = setting.view.document.createRange();
    const rectsOfRange = (): Edges[] =>
      [...range.getClientRects()].filter((rect) => rect.width > 0).map((rect) => g.edges(rect, setting.origin));
    const lines: Edges[] = [];
    for (const node of run) {
      range.selectNodeContents(node);
      for (const piece of rectsOfRange()) {
        const last = lines.at(-1);
        if (last && last[1] === piece[1] && piece[0] <= last[2] + 1) lines[lines.length - 1] = g.union(last, piece);
        else lines.push(piece);
      }
    }
    if (lines.length === 0) return undefined;
    const result = found('#text', lines.reduce(g.union), setting.clips.flow);
    if (!result.shown) return result;
    result.node.lines = lines.map(g.stored);
    const clip = g.cut(setting.clips.flow, frame);
    if (setting.veiled) {
      result.node.hidden = true;
    } else if (lines.every((line) => g.legible(line, clip))) {
      result.node.text = text;
    } else {
      // An ellipsis takes the place of the last letters.
      if (style.textOverflow !== 'clip')
        clip[style.direction === 'rtl' ? 0 : 2] +=
          Number.parseFloat(style.fontSize) * (style.direction === 'rtl' ? 1 : -1);
      const legible: string[] = [];
      let tried = 0;
      for (const node of run) {
        for (const { 0: word, index } of node.data.matchAll(/\S+/g)) {
          if (++tried > MAX_CUT_WORDS) break;
          range.setStart(node, index);
          range.setEnd(node, index + word.length);
          if (rectsOfRange().every((piece) => g.legible(piece, clip))) legible.push(word);
        }
      }
      if (Number(style.webkitLineClamp) > 0) legible.pop();
      Object.assign(result.node, legible.length > 0 ? { text: legible.join(' '), cut: true } : { hidden: true });
    }
    return result;
  }

  function visitPseudo(element: Element, pseudo: string, hostBox: Edges, setting: Setting): Found | undefined {
    const style = setting.view.getComputedStyle(element, pseudo);
    const generated = pseudo === '::before' || pseudo === '::after';
    if (style.display === 'none' || (generated && /^(none|normal)$/.test(style.content))) return undefined;
    const position = style.position === 'absolute' || style.position === 'fixed' ? style.position : undefined;
    const box = position ? g.positionedBox(style, setting.containers[position]) : hostBox;
    const result = found(pseudo, box, setting.clips[position ?? 'flow']);
    result.describe = () => {
      const state = { transform: style.transform, ...(pseudo === '::backdrop' && { layer: 'top' }) };
      result.node.style = styles.read(pseudo, style, undefined, setting.display, state);
      Object.assign(result.node, { rules: matcher.rulesOf(element, pseudo), untyped: true });
      return 0;
    };
    if (generated && style.content.startsWith('url(')) result.node.source = style.content.slice(5, -2);
    else if (generated && style.content !== '""') {
      // What follows a slash is for screen readers. With no box to go by, only a few letters are sure to fit.
      const text = style.content.replace(/" \/ ".*/s, '"').replace(/^"|"$/g, '');
      const fits = (text.length * Number.parseFloat(style.fontSize)) / 2 <= box[2] - box[0] + 16;
      result.children.push(words(fits ? text : undefined, box, setting));
    }
    return result;
  }

  function settingInside(
    element: Element,
    style: CSSStyleDeclaration,
    box: Edges,
    clip: Edges,
    outer: Setting,
  ): Setting {
    const { display, position, overflowX, overflowY } = style;
    const inner = { ...outer, depth: outer.depth + 1 };
    if (display === 'contents') return inner;
    const document = element.ownerDocument;
    // The viewport takes the overflow of the root, or else of the body.
    const isViewport =
      element === document.documentElement ||
      (element === document.body && outer.view.getComputedStyle(document.documentElement).overflow === 'visible');
    const clipsAll = /paint|strict|content/.test(style.contain) || style.contentVisibility === 'auto';
    const [cutsX, cutsY] = [clipsAll || overflowX !== 'visible', clipsAll || overflowY !== 'visible'];
    let flow = clip;
    if ((cutsX || cutsY) && !isViewport && display !== 'inline') {
      const [own, all] = [g.paddingBox(box, style), g.everywhere];
      flow = g.cut(clip, [
        (cutsX ? own : all)[0],
        (cutsY ? own : all)[1],
        (cutsX ? own : all)[2],
        (cutsY ? own : all)[3],
      ]);
    }
    const holdsFixed = clipsAll || style.transform !== 'none' || style.filter !== 'none';
    inner.clips = { ...outer.clips, flow };
    if (holdsFixed || position !== 'static') {
      const container = g.paddingBox(box, style);
      Object.assign(inner.clips, { absolute: flow }, holdsFixed && { fixed: flow });
      inner.containers = { absolute: container, fixed: holdsFixed ? container : outer.containers.fixed };
    }
    inner.display = display;
    inner.veiled ||=
      style.clipPath !== 'none' ||
      /\(/.test(style.maskImage || style.webkitMaskImage) ||
      /^(disc|circle|square)$/.test(style.getPropertyValue('-webkit-text-security')) ||
      (/^(transparent|rgba\(.*, 0\))$/.test(style.webkitTextFillColor) && style.webkitTextFillColor !== style.color) ||
      (style.backfaceVisibility === 'hidden' && style.transform !== 'none');
    return inner;
  }

  function childNodesOf(element: Element): Iterable<Node> {
    const assigned = element.localName === 'slot' ? (element as HTMLSlotElement).assignedNodes() : [];
    if (assigned.length > 0) return assigned;
    if (element.localName === 'details' && !element.hasAttribute('open')) {
      return [...element.children].filter((child) => child.localName === 'summary').slice(0, 1);
    }
    return (element.shadowRoot ?? element).childNodes;
  }

  function visitChildren(
    element: Element,
    style: CSSStyleDeclaration,
    box: Edges,
    inner: Setting,
  ): (Found | undefined)[] {
    const pseudo = (name: string): Found | undefined =>
      matcher.mayHave(element, name) ? visitPseudo(element, name, box, inner) : undefined;
    const children = [style.display === 'list-item' ? pseudo('::marker') : undefined, pseudo('::before')];
    let [run, position]: [Text[], number] = [[], 0];
    const endRun = (): void => {
      if (run.length > 0) children.push(visitText(run, inner, style));
      run = [];
    };
    for (const node of childNodesOf(element)) {
      if (node.nodeType === Node.TEXT_NODE) run.push(node as Text);
      if (node.nodeType !== Node.ELEMENT_NODE) continue;
      endRun();
      const child = visitElement(node as Element, inner);
      position++;
      if (child) child.node.position = position;
      children.push(child);
    }
    endRun();
    return [...children, pseudo('::after')];
  }

  function visitLeaf(element: Element, style: CSSStyleDeclaration, box: Edges, inner: Setting): Found | undefined {
    const { contentDocument, offsetWidth } = element as HTMLIFrameElement;
    // A scaled frame's boxes are in other units.
    if (contentDocument?.defaultView && Math.abs(offsetWidth - (box[2] - box[0])) < 1) {
      const viewport = g.contentBox(box, style);
      const origin = { x: viewport[0], y: viewport[1] };
      return visitDocument(contentDocument.defaultView, origin, g.cut(inner.clips.flow, viewport), inner);
    }
    if (!/^(input|select|textarea)$/.test(element.localName) || !shows(box, inner.clips.flow)) return undefined;
    if (/^(checkbox|radio|range|color|image)$/.test((element as HTMLInputElement).type)) return undefined;
    const shown = content.wordsOf(element, style);
    if (shown?.text === '') return undefined;
    const text = words(shown?.text, g.contentBox(box, style), inner);
    const placeholder = shown?.placeholder && visitPseudo(element, '::placeholder', box, inner);
    if (!placeholder) return text;
    placeholder.children.push(text);
    return placeholder;
  }

  function visitElement(element: Element, setting: Setting): Found | undefined {
    const style = setting.view.getComputedStyle(element);
    const { display, position } = style;
    tooLarge ||= elementsShown > MAX_ELEMENTS || setting.depth > MAX_DEPTH;
    const tag = element.localName;
    // Playwright draws its masks on a sheet of glass, which is no part of the page.
    if (display === 'none' || tag === 'x-pw-glass' || tooLarge) return undefined;
    const box = g.edges(element.getBoundingClientRect(), setting.origin);
    const outOfFlow = position === 'absolute' || position === 'fixed';
    const onTop = outOfFlow && (element.hasAttribute('popover') || (tag === 'dialog' && element.matches(':modal')));
    let clip = onTop ? g.everywhere : setting.clips[outOfFlow ? position : 'flow'];
    if (outOfFlow && style.clip.startsWith('rect(')) clip = g.cut(clip, g.legacyClip(box, style.clip));
    if (element.shadowRoot) matcher.enter(element.shadowRoot, setting.view);

    const result = found(tag, box, clip);
    const inner = settingInside(element, style, box, clip, setting);
    let children: (Found | undefined)[] = [];
    if (LEAF.test(tag)) children = [visitLeaf(element, style, box, inner)];
    else if (style.contentVisibility !== 'hidden') children = visitChildren(element, style, box, inner);
    if (onTop)
      children.push(
        visitPseudo(element, '::backdrop', frame, { ...setting, clips: { ...setting.clips, fixed: g.everywhere } }),
      );
    result.children = children.filter((child) => child !== undefined);
    if (display === 'contents') {
      if (result.children.length === 0) return undefined;
      [result.box, result.shown] = [result.children.map((child) => child.box).reduce(g.union), false];
    }
    result.shown ||= result.children.some((child) => child.shown);
    if (result.shown) elementsShown++;

    result.describe = (parentKin) => {
      const { node } = result;
      const state = content.stateOf(element, inner.clips.flow !== clip);
      if (onTop) state.layer = 'top';
      node.rules = matcher.rulesOf(element, '');
      node.classes = element.getAttribute('class') || undefined;
      node.untyped = !element.computedStyleMap || undefined;
      if (node.untyped) state.transform = style.transform;
      if (result.shown) {
        node.id = element.getAttribute('id') || undefined;
        node.testId = element.getAttribute('data-testid') || undefined;
        node.source = content.sourceOf(element);
      }
      const key = matcher.settles(element)
        ? `${parentKin} ${tag} ${node.rules} ${Object.values(state)} ${content.hintsOf(element)}`
        : String(kins.size);
      const known = kins.get(key) ?? {
        kin: kins.size + 1,
        style: styles.read(tag, style, element.computedStyleMap?.(), setting.display, state),
      };
      kins.set(key, known);
      node.style = known.style;
      return known.kin;
    };
    return result;
  }

  function visitDocument(view: Window, origin: Point, clip: Edges, outer?: Setting): Found | undefined {
    const { document } = view;
    if (!document.documentElement) return undefined;
    matcher.enter(document, view);
    for (const font of document.fonts) if (font.status === 'error') failedFonts.add(font.family.replaceAll('"', ''));
    const viewport = g.edges({ x: 0, y: 0, width: view.innerWidth, height: view.innerHeight }, origin);
    const start = g.edges({ x: -view.scrollX, y: -view.scrollY, width: 0, height: 0 }, origin);
    return visitElement(document.documentElement, {
      view,
      origin,
      clips: { flow: clip, absolute: clip, fixed: clip },
      containers: { absolute: start, fixed: viewport },
      display: 'block',
      veiled: outer?.veiled ?? false,
      depth: outer?.depth ?? 0,
    });
  }

  const nodes: pagemap.CollectedNode[] = [];
  function keep(
    { node, box, shown, children, describe }: Found,
    depth: number,
    styled: boolean,
    parentKin: number,
  ): void {
    if (!shown && (!styled || !describe || masked(box))) {
      nodes.push({ tag: node.tag, position: node.position, depth, away: true });
      return;
    }
    const kin = describe?.(parentKin) ?? 0;
    nodes.push(Object.assign(node, { depth, box: g.stored(box) }, !shown && { away: true, source: undefined }));
    let away = 0;
    if (shown) for (const child of children) keep(child, depth + 1, child.shown || ++away <= STYLED_AWAY, kin);
  }

  const root = visitDocument(window, mainOrigin, g.everywhere);
  if (root && !tooLarge) {
    root.shown = true;
    for (const mask of masks) root.children.push({ node: { tag: '::mask' }, box: mask, shown: true, children: [] });
    keep(root, 0, true, 0);
  }
  return {
    tooLarge,
    width: area.width,
    viewport: { width: innerWidth, height: innerHeight },
    pixelRatio: devicePixelRatio,
    dark: matchMedia('(prefers-color-scheme: dark)').matches,
    failedFonts: [...failedFonts].sort(),
    nodes,
    rules: matcher.rules,
    ...styles.tables(),
  };
}
