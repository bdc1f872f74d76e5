/** Runs in the page. Reads what an element shows that is neither its style nor its children. */
export function contentReader() {
  const TEXT_INPUT = /^(text|search|email|url|tel|number|button|submit|reset)$/;
  const DRAWING = /^(d|points|[cr]?[xy][12]?|r|width|height|transform|viewBox|fill|stroke|stroke-width|(xlink:)?href)$/;

  /** Only a short hash of it is stored. References to ids are left out, since they vary. */
  function drawingOf(svg: Element): string {
    let drawing = '';
    for (const shape of svg.querySelectorAll('*')) {
      drawing += `<${shape.localName}${shape.localName === 'text' ? shape.textContent : ''}`;
      for (const { name, value } of shape.attributes) {
        if (DRAWING.test(name) && !value.startsWith('url(')) drawing += ` ${name}=${value.replace(/\?[^#]*/, '')}`;
      }
    }
    return `data:image/svg+xml,${drawing}`;
  }

  function sourceOf(element: Element): string | undefined {
    const { localName: tag, currentSrc, poster, src, type } = element as HTMLVideoElement & HTMLInputElement;
    if (tag === 'svg') return drawingOf(element);
    if (tag === 'img') return currentSrc || src;
    if (tag === 'video') return currentSrc || poster;
    return tag === 'input' && type === 'image' ? src : undefined;
  }

  /** The words in a form control, where it has room for all of them. */
  function wordsOf(element: Element, style: CSSStyleDeclaration): { text: string; placeholder?: true } | undefined {
    const field = element as HTMLInputElement & HTMLSelectElement;
    let words: ReturnType<typeof wordsOf>;
    if (element.localName === 'select') {
      if (!field.multiple && field.size <= 1) words = { text: field.selectedOptions[0]?.label ?? '' };
    } else if (element.localName === 'textarea' || (element.localName === 'input' && TEXT_INPUT.test(field.type))) {
      words =
        field.value || !field.placeholder ? { text: field.value } : { text: field.placeholder, placeholder: true };
      // A password that the user has asked to see is still a password.
      const secret = /pass(word|wd|code|phrase)|one-time-code/i.test(`${field.autocomplete} ${field.name} ${field.id}`);
      if (secret && !words.placeholder) return undefined;
    }
    if (!words?.text) return words;
    if (element.localName === 'textarea') return field.scrollHeight > field.clientHeight + 1 ? undefined : words;
    const ruler = element.ownerDocument.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;
    ruler.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const room = field.clientWidth - Number.parseFloat(style.paddingLeft) - Number.parseFloat(style.paddingRight);
    return field.scrollWidth > field.clientWidth + 1 || ruler.measureText(words.text).width > room + 2
      ? undefined
      : words;
  }

  /** Recorded beside the style, as if they were properties. */
  function stateOf(element: Element, scrolls: boolean): Record<string, string> {
    const state: Record<string, string> = {};
    const field = element as HTMLInputElement & HTMLImageElement;
    const tag = element.localName;
    if (scrolls) state.scroll = `${Math.round(element.scrollLeft)}px ${Math.round(element.scrollTop)}px`;
    if (tag === 'input') state.type = field.type;
    if (tag === 'input' && /^(checkbox|radio)$/.test(field.type)) {
      state.checked = field.indeterminate ? 'mixed' : String(field.checked);
    }
    if (tag === 'progress' || tag === 'meter' || (tag === 'input' && /^(range|color)$/.test(field.type))) {
      state.value = String(field.value);
    }
    if (/^(input|select|textarea|button)$/.test(tag)) state.disabled = String(field.disabled);
    if (tag === 'details') state.open = String(element.hasAttribute('open'));
    if (tag === 'td' || tag === 'th') state.colspan = element.getAttribute('colspan') ?? '1';
    return state;
  }

  /** The attributes that may style an element with no rule of the page's, as `width`, `dir` and `href` do. */
  function hintsOf(element: Element): string {
    let hints = '';
    for (const name of element.getAttributeNames()) {
      if (name === 'href') hints += ' href';
      else if (!/^(class|id|style|title|alt|src|role|data-.*|aria-.*)$/.test(name))
        hints += ` ${name}=${element.getAttribute(name)}`;
    }
    // The browser's own sheet treats the first summary, and text of another direction, in its own way.
    return element.localName === 'summary' || element.localName === 'bdi' || hints.includes('dir=auto')
      ? `${hints} ${element.textContent}`
      : hints;
  }

  return { sourceOf, wordsOf, stateOf, hintsOf };
}
