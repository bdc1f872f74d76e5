import type { pagemap } from '../../wasm/operations.generated.js';

/** Runs in the page. Finds the style rules that match each element, which tell an edit from what follows from it. */
export function ruleMatcher() {
  interface Selector {
    text: string;
    list: string;
    rule: CSSStyleRule;
    context: Context;
    /** The class that it starts with, and all that it needs. */
    lead: string | undefined;
    needs?: string[];
    number?: number;
  }
  interface Context {
    layered: boolean;
    conditional: boolean;
    /** No API says where a container query or a scope applies. */
    unsure?: boolean;
    /** What `&` stands for. */
    parent?: string;
  }
  type Scope = Document | ShadowRoot;

  const LEADING_CLASS = /^\.([\w-]+)(?=$|[ .:[])/;
  const CLASS = /\.((?:[\w-]|\\[^\da-f])+)(?![\w\\\x80-\uffff-])/gi;
  const rules: pagemap.CollectedRule[] = [];
  const ruleNumbers = new Map<string, number>();
  const parsed = new Map<CSSStyleSheet, Selector[]>();
  /** By element, then by pseudo-element, with '' for the element itself. */
  const matched = new Map<Element, Record<string, (Selector | number)[]>>();
  /** Elements whose style has more to it than their rules. */
  const unruly = new Set<Element | null>();
  let unread = false;

  function numberOf(rule: pagemap.CollectedRule): number {
    const key = JSON.stringify(rule);
    if (!ruleNumbers.has(key)) ruleNumbers.set(key, rules.push(rule) - 1);
    return ruleNumbers.get(key) as number;
  }

  function splitList(list: string): string[] {
    if (!list.includes(',')) return [list];
    const selectors: string[] = [];
    let [depth, start] = [0, 0];
    for (const { 0: token, index } of list.matchAll(/\\.|"(?:\\.|[^"\\])*"|[(),]/g)) {
      if (token === '(') depth++;
      if (token === ')') depth--;
      if (token === ',' && depth === 0) {
        selectors.push(list.slice(start, index).trim());
        start = index + 1;
      }
    }
    return [...selectors, list.slice(start).trim()];
  }

  function addSelectors(list: string, rule: CSSStyleRule, context: Context, into: Selector[]): void {
    for (const text of splitList(list)) into.push({ text, list, rule, context, lead: LEADING_CLASS.exec(text)?.[1] });
  }

  /** Most of a framework's rules name a class that the page lacks, which is far cheaper to see than to ask. */
  function mayMatch(selector: Selector, classes: Set<string>): boolean {
    if (selector.lead && !classes.has(selector.lead)) return false;
    selector.needs ??= [...selector.text.replace(/(?<!\\)[([].*[)\]]/, ' ').matchAll(CLASS)].map((found) =>
      (found[1] as string).replace(/\\(.)/g, '$1'),
    );
    return selector.needs.every((name) => classes.has(name));
  }

  function addRules(list: CSSRuleList, view: Window, context: Context, into: Selector[]): void {
    for (const rule of list as Iterable<CSSStyleRule & CSSImportRule & CSSSupportsRule>) {
      const kind = rule.constructor.name;
      if (kind === 'CSSStyleRule') {
        const own = context.parent ? rule.selectorText.replaceAll('&', context.parent) : rule.selectorText;
        addSelectors(own, rule, context, into);
        if (rule.cssRules?.length) {
          addRules(rule.cssRules, view, { ...context, parent: /[ ,]/.test(own) ? `:is(${own})` : own }, into);
        }
      } else if (kind === 'CSSNestedDeclarations' && context.parent) {
        addSelectors(context.parent, rule, context, into);
      } else if (kind === 'CSSImportRule' && rule.styleSheet) {
        addSheet(rule.styleSheet, view, { ...context, layered: typeof rule.layerName === 'string' }, into);
      } else if (kind === 'CSSLayerBlockRule') {
        addRules(rule.cssRules, view, { ...context, layered: true }, into);
      } else if (kind === 'CSSSupportsRule' && CSS.supports(rule.conditionText)) {
        addRules(rule.cssRules, view, context, into);
      } else if (kind === 'CSSMediaRule' && view.matchMedia(rule.media.mediaText).matches) {
        addRules(rule.cssRules, view, { ...context, conditional: true }, into);
      } else if (kind === 'CSSContainerRule' || kind === 'CSSScopeRule') {
        addRules(rule.cssRules, view, { ...context, unsure: true }, into);
      }
    }
  }

  function addSheet(sheet: CSSStyleSheet, view: Window, context: Context, into: Selector[]): void {
    if (sheet.disabled || (sheet.media.length > 0 && !view.matchMedia(sheet.media.mediaText).matches)) return;
    try {
      addRules(sheet.cssRules, view, context, into);
    } catch {
      // A sheet from another origin.
      unread = true;
    }
  }

  function select(scope: Scope, text: string): [Iterable<Element>, string] {
    const [, subject = '', pseudo = '', argument = ''] = /^(.*?)(?:(::[\w-]+)(?:\((.*)\))?)?$/s.exec(text) ?? [];
    const host = 'host' in scope ? scope.host : undefined;
    if (pseudo === '::slotted') return [[...(host?.children ?? [])].filter((child) => child.matches(argument)), ''];
    const onHost = /^:host(?:\(((?:[^()]|\([^()]*\))*)\))?$/.exec(subject);
    if (onHost) return [host?.matches(onHost[1] ?? '*') ? [host] : [], pseudo];
    const elements = scope.querySelectorAll(/(^|[ >+~])$/.test(subject) ? `${subject}*` : subject);
    if (pseudo !== '::part') return [elements, pseudo];
    return [
      [...elements].flatMap((owner) => [...(owner.shadowRoot?.querySelectorAll(`[part~="${argument}"]`) ?? [])]),
      '',
    ];
  }

  function note(element: Element, pseudo: string, rule: Selector | number): void {
    const lists = matched.get(element) ?? {};
    matched.set(element, lists);
    lists[pseudo] ??= [];
    lists[pseudo].push(rule);
  }

  /** Must be called for a document or shadow root before its elements, or its host, are asked about. */
  function enter(scope: Scope, view: Window): void {
    for (const { effect } of scope.getAnimations()) unruly.add((effect as KeyframeEffect | null)?.target ?? null);
    unruly.add(scope.activeElement);
    const classes = new Set<string>();
    for (const element of scope.querySelectorAll('[class]')) for (const name of element.classList) classes.add(name);
    for (const sheet of [...scope.styleSheets, ...(scope.adoptedStyleSheets ?? [])]) {
      if (!parsed.has(sheet)) {
        parsed.set(sheet, []);
        addSheet(sheet, view, { layered: false, conditional: false }, parsed.get(sheet) as Selector[]);
      }
      for (const selector of parsed.get(sheet) as Selector[]) {
        if (!mayMatch(selector, classes)) continue;
        try {
          const [elements, pseudo] = select(scope, selector.text);
          if (/^(|::before|::after|::marker|::placeholder|::backdrop)$/.test(pseudo)) {
            for (const element of elements) {
              if (selector.context.unsure) unread = true;
              else note(element, pseudo, selector);
            }
          }
        } catch {
          // A selector that only style sheets understand.
        }
      }
    }
    if (unread && 'documentElement' in scope) {
      const style = view.getComputedStyle(scope.documentElement);
      const names = new Set([...style, ...(scope.documentElement.computedStyleMap?.().keys() ?? [])]);
      const custom = [...names].filter((name) => name.startsWith('--')).sort();
      const css = custom.map((name) => `${name}: ${style.getPropertyValue(name)};`).join(' ');
      note(scope.documentElement, '', numberOf({ selector: ':root', css, computed: true }));
    }
  }

  /** In the order of the sheets, then the `style` attribute. */
  function rulesOf(element: Element, pseudo: string): number[] {
    const numbers = (matched.get(element)?.[pseudo] ?? []).map((match) => {
      if (typeof match === 'number') return match;
      const { text: selector, list, rule, context } = match;
      match.number ??= numberOf({
        selector,
        list: list === selector ? undefined : list,
        css: rule.style.cssText,
        layered: context.layered,
        conditional: context.conditional,
      });
      return match.number;
    });
    const css = !pseudo && element.hasAttribute('style') && (element as HTMLElement).style?.cssText;
    return css ? [...numbers, numberOf({ selector: '', css })] : numbers;
  }

  /** Asking for a pseudo-element's style is slow, and only a rule can bring one about. */
  function mayHave(element: Element, pseudo: string): boolean {
    const list = matched.get(element)?.[pseudo] ?? [];
    if (pseudo !== '::before' && pseudo !== '::after') return list.length > 0;
    return unread || list.some((match) => typeof match !== 'number' && match.rule.style.content !== '');
  }

  /** Whether an element's style follows from its parent's, its rules, its tag and its attributes. */
  const settles = (element: Element): boolean => !unread && !unruly.has(element) && !element.localName.includes('-');

  return { enter, rulesOf, mayHave, settles, rules };
}
