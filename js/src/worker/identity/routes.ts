// The portable way to stamp a browser's requests. docs/identity.md lists what it cannot do.
import type { BrowserContext } from '@playwright/test';
import { amendContinuedRequests, unreported } from '../../playwright/client-internals.js';
import { noteHeldRequest } from './blocks.js';
import { sourceOf } from './request-source.js';
import { stampOf } from './stamp.js';

/** The route only makes Playwright pause requests. They are stamped as they leave, whichever route let them go. */
export function stampByRoute(context: BrowserContext): Promise<unknown> {
  amendContinuedRequests(context, (request, url) => {
    noteHeldRequest();
    const { page, isTopFrame } = sourceOf(request);
    const stamp = stampOf(page, context);
    if (isTopFrame && request.isNavigationRequest()) stamp?.noteOpened(request.url());
    return stamp?.missingFrom(url, request.headers()).map(([name, value]) => ({ name, value })) ?? [];
  });
  return unreported(context, () => context.route('**/*', (route) => route.fallback()));
}
