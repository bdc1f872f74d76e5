// The portable way to stamp a browser's requests. docs/identity.md lists what it cannot do.
import type { BrowserContext, Request } from '@playwright/test';
import { unreported } from '../../playwright/client-internals.js';
import { amendContinuedRequests, canAmendRedirects } from '../../playwright/route-headers.js';
import { noteHeldRequest } from './blocks.js';
import { sourceOf } from './request-source.js';
import { type Stamp, stampOf } from './stamp.js';
import { warn } from './warn.js';

const WOULD_LEAK =
  "this browser would repeat it to any host that the app redirects to. If those hosts may have the test's name and id, " +
  'set use: { kronikol: { allowRedirectLeak: true } }';

export class RouteStamper {
  readonly #context: BrowserContext;
  readonly #leaksOnRedirect: boolean;
  #routing: Promise<unknown> | undefined;

  constructor(context: BrowserContext) {
    this.#context = context;
    this.#leaksOnRedirect = !canAmendRedirects(context);
    // API requests are stamped even where pages are not, and without a baseURL they go by what pages open.
    context.on('request', (request) => {
      const stamp = this.#stampOf(request);
      if (stamp && !this.#mayUse(stamp)) warn(WOULD_LEAK, "pages' requests carry no test identity");
    });
  }

  /** A route turns the HTTP cache off, so there is none until it has something to stamp. */
  async prepareFor(stamp: Stamp | undefined): Promise<void> {
    if (this.#mayUse(stamp)) this.#routing ??= this.#route();
    await this.#routing;
  }

  #mayUse(stamp: Stamp | undefined): boolean {
    return !this.#leaksOnRedirect || Boolean(stamp?.mayReachAnyHost);
  }

  #stampOf(request: Request): Stamp | undefined {
    const { page, isTopFrame } = sourceOf(request);
    const stamp = stampOf(page, this.#context);
    if (isTopFrame && request.isNavigationRequest() && !request.redirectedFrom()) stamp?.noteOpened(request.url());
    return stamp;
  }

  /** The route only makes Playwright pause requests. They are stamped as they leave, whichever route let them go. */
  #route(): Promise<unknown> {
    const context = this.#context;
    amendContinuedRequests(context, (request, url) => {
      noteHeldRequest();
      const stamp = this.#stampOf(request);
      if (!stamp || !this.#mayUse(stamp)) return [];
      return stamp.missingFrom(url, request.headers()).map(([name, value]) => ({ name, value }));
    });
    return unreported(context, () => context.route('**/*', (route) => route.fallback()));
  }
}
