// Seeded edits whose truth is known. Everything here runs in the page, and knows nothing of how causes are found.

export const KINDS = [
  ...['declaration', 'declaration', 'declaration', 'new rule', 'new rule', 'inline style', 'custom property', 'class'],
  ...['text', 'text', 'added', 'removed', 'reordered', 'image', 'canvas'],
];

/** Gives every page a canvas and an image. */
export async function furnish() {
  const figure = document.createElement('div');
  figure.innerHTML = '<canvas id="plot" width="240" height="60"></canvas> <img id="photo" width="90" height="60">';
  (document.querySelector('main, #content') ?? document.body).append(figure);
  const pen = figure.firstChild.getContext('2d');
  for (let i = 0; i < 12; i++) pen.fillRect(20 * i, 55 - ((i * 17) % 50), 14, 60);
  figure.lastChild.src = figure.firstChild.toDataURL();
  await figure.lastChild.decode();
}

/**
 * Chooses all the edits on the untouched page, then makes them. Each truth has the kinds and properties that would be
 * right, and the boxes in which the cause must lie. With `refactor`, changes that do not show are made as well.
 */
export async function edit({ edits, refactor, randomSource }) {
  const seededRandom = new Function(`return ${randomSource}`)();
  const all = (scope) =>
    [...scope.querySelectorAll('*')].flatMap((e) => [e, ...(e.shadowRoot ? all(e.shadowRoot) : [])]);
  const boxOf = (e) => e.getBoundingClientRect().toJSON();
  const shown = all(document.body).filter(
    (e) =>
      !e.ownerSVGElement &&
      boxOf(e).width > 3 &&
      boxOf(e).height > 3 &&
      e.checkVisibility({ opacityProperty: true, visibilityProperty: true }),
  );
  const styleRules = (list) =>
    [...list].flatMap((rule) =>
      rule.selectorText
        ? [rule]
        : rule.media && matchMedia(rule.media.mediaText).matches
          ? styleRules(rule.cssRules)
          : [],
    );
  const sheetsOf = (e) =>
    [...e.getRootNode().styleSheets, ...e.getRootNode().adoptedStyleSheets].filter(
      (sheet) => !sheet.href || sheet.href.startsWith(location.origin),
    );
  const rulesOf = (e) =>
    sheetsOf(e)
      .flatMap((sheet) => styleRules(sheet.cssRules))
      .filter((rule) => e.matches(rule.selectorText));
  const ownText = (e) =>
    [...e.childNodes].find((node) => node.nodeType === Node.TEXT_NODE && node.data.trim().length > 1);

  function choose({ kind, seed }) {
    const random = seededRandom(seed);
    const pick = (list) => list[Math.floor(random() * list.length)];
    // By sort of element first, or nearly every edit would be to a table's cell.
    const pickElement = (fits = () => true) =>
      pick(pick([...Map.groupBy(shown.filter(fits), (e) => `${e.localName} ${e.getAttribute('class')}`).values()]));
    const colour = () => `rgb(${[0, 0, 0].map(() => 30 + Math.floor(random() * 190))})`;
    const px = (from, to) => `${from + Math.floor(random() * (to - from))}px`;
    const values = {
      color: colour,
      'background-color': colour,
      'border-color': colour,
      border: () => `${px(1, 4)} solid ${colour()}`,
      'border-radius': () => px(9, 20),
      'box-shadow': () => `0 2px ${px(3, 9)} ${colour()}`,
      padding: () => px(3, 26),
      'padding-left': () => px(3, 40),
      'margin-bottom': () => px(3, 40),
      'margin-top': () => px(3, 40),
      'font-size': () => px(11, 23),
      'font-weight': () => pick(['400', '700']),
      'font-family': () => pick(['serif', 'monospace']),
      'line-height': () => pick(['1.1', '1.9']),
      'letter-spacing': () => px(1, 3),
      'text-align': () => pick(['center', 'right']),
      'text-transform': () => 'uppercase',
      'text-decoration': () => 'line-through',
      'font-variant-caps': () => 'small-caps',
      opacity: () => '0.6',
      gap: () => px(3, 30),
      width: () => px(60, 300),
    };
    const styled = (property, elements, make) => ({ kinds: ['style'], properties: [property], elements, make });
    const property = pick(Object.keys(values));
    switch (kind) {
      case 'declaration': {
        const declared = rulesOf(pickElement()).flatMap((rule) =>
          Object.keys(values)
            .filter((name) => rule.style.getPropertyValue(name))
            .map((name) => [rule, name]),
        );
        if (declared.length === 0) return undefined;
        const [{ style }, name] = pick(declared);
        return styled(name, [], () => style.setProperty(name, values[name](), style.getPropertyPriority(name)));
      }
      case 'new rule': {
        const element = pickElement((e) => e.classList.length > 0 || e.getRootNode() === document);
        const selector =
          element.classList.length > 0 ? `.${CSS.escape(pick([...element.classList]))}` : element.localName;
        const sheet = sheetsOf(element).at(-1);
        return styled(property, [], () =>
          sheet.insertRule(`${selector} { ${property}: ${values[property]()} !important }`, sheet.cssRules.length),
        );
      }
      case 'inline style': {
        const element = pickElement();
        return styled(property, [], () => element.style.setProperty(property, values[property](), 'important'));
      }
      case 'custom property': {
        const element = pickElement();
        const rules = [...rulesOf(document.documentElement), ...rulesOf(element)];
        let [name] =
          pick(
            rulesOf(element)
              .flatMap((rule) => rule.style.cssText.match(/(?<=var\()--[\w-]+/g) ?? [])
              .map((used) => [used]),
          ) ?? [];
        for (let depth = 0; name && depth < 9; depth++) {
          const { style } = rules.findLast((rule) => rule.style.getPropertyValue(name)) ?? {};
          const value = style?.getPropertyValue(name).trim() ?? '';
          const other = /^(#|rgba?\(\d|hsl\(\d)/.test(value)
            ? colour()
            : value.replace(/^[\d.]+(?=(r?em|px|deg|%|, \d+, \d+)$)/, (n) => +(n * 0.6 + 0.25).toFixed(2));
          if (other !== value) return styled(name, [], () => style.setProperty(name, other));
          name = pick(value.match(/(?<=var\()--[\w-]+/g) ?? []);
        }
        return undefined;
      }
      case 'class': {
        const element = pickElement((e) => e.classList.length > 0);
        const name = pick([...element.classList]);
        return { kinds: ['style'], mentions: name, elements: [], make: () => element.classList.remove(name) };
      }
      case 'text': {
        const element = pickElement(ownText);
        const node = ownText(element);
        const text =
          random() < 0.5
            ? node.data.replace(/\w(?=\W*$)/, (last) => (last === '7' ? '1' : '7'))
            : `${node.data.trimEnd()} and more`;
        return { kinds: ['text'], elements: [element], make: () => node.replaceData(0, node.length, text) };
      }
      case 'added': {
        const element = pickElement(
          (e) => boxOf(e).height < 300 && !e.querySelector('canvas, slot') && !/canvas|slot/.test(e.localName),
        );
        const copy = element.cloneNode(true);
        const worded = [copy, ...copy.querySelectorAll('*')].map(ownText).find(Boolean);
        if (worded) worded.data = 'Something new';
        return { kinds: ['added'], elements: [copy, element], make: () => element.before(copy) };
      }
      case 'removed': {
        const element = pickElement((e) => boxOf(e).height < 300);
        return { kinds: ['removed'], elements: [], make: () => element.remove() };
      }
      case 'reordered': {
        const worded = (e) => e?.textContent.trim() && shown.includes(e);
        const element = pickElement((e) => worded(e) && worded(e.nextElementSibling) && boxOf(e).height < 300);
        const next = element.nextElementSibling;
        return { kinds: ['moved'], elements: [element, next], make: () => next.after(element) };
      }
      case 'image': {
        const image = document.querySelector('#photo');
        const source = `data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 6"><circle cx="4" cy="3" r="3" fill="${colour()}"/></svg>`;
        return { kinds: ['image'], elements: [image], make: () => Object.assign(image, { src: source }).decode() };
      }
      default: {
        const canvas = document.querySelector('#plot');
        const pen = Object.assign(canvas.getContext('2d'), { fillStyle: colour() });
        return { kinds: ['pixels'], elements: [canvas], make: () => pen.fillRect(random() * 200, random() * 30, 6, 6) };
      }
    }
  }

  const chosen = edits.map(choose);
  if (chosen.includes(undefined)) return undefined;
  for (const { make } of chosen) await make();
  if (refactor) {
    for (const [i, element] of shown.entries())
      if (i % 3 === 0) element.classList.add(`css-${(i * 7919 + 1e6).toString(36)}9x`);
    const [wrapper, wrapped] = [document.createElement('div'), document.querySelector('#plot')?.parentElement];
    wrapped?.before(wrapper);
    wrapper.append(wrapped ?? '');
  }
  await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  return chosen.map(({ make, elements, ...truth }, i) => ({
    ...truth,
    edit: edits[i].kind,
    boxes: elements.map(boxOf),
  }));
}
