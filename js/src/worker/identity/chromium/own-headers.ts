// Chromium can only replace all of a request's headers, and handing back the ones that it lists would change
// the referrer and the cookies.
import type { BrowserContext } from '@playwright/test';

export type Header = [name: string, value: string];

export class OwnHeaders {
  readonly #context: BrowserContext;
  readonly #namesInJar = new Set<string>();

  constructor(context: BrowserContext) {
    this.#context = context;
  }

  /** What to hand back so that the request goes as it would have. */
  async toKeep(listed: Header[]): Promise<Header[]> {
    // Left out, these two are set by the browser, by its own rules at each redirect.
    const jarAnswers = await this.#isFromJar(listed.find(([name]) => name === 'Cookie')?.[1]);
    const leftOut = jarAnswers ? /^(referer|cookie)$/i : /^referer$/i;
    return listed.filter(([name]) => !leftOut.test(name));
  }

  /** The other source is `extraHTTPHeaders`. */
  async #isFromJar(cookies: string | undefined): Promise<boolean> {
    if (!cookies) return false;
    const first = cookies.split('=', 1)[0] as string;
    if (this.#namesInJar.has(first)) return true;
    for (const { name } of await this.#context.cookies()) this.#namesInJar.add(name);
    return this.#namesInJar.has(first);
  }
}
