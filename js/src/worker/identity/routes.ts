// The portable way to stamp a browser's requests. docs/identity.md lists what it cannot do.
import type { BrowserContext, Page, Request } from '@playwright/test';
import { unreported } from '../../playwright/client-internals.js';
import { noteHeldRequest } from './blocks.js';
import { stampOf } from './stamp.js';

export function stampByRoute(context: BrowserContext): Promise<unknown> {
  return unreported(context, () =>
    context.route('**/*', (route, request) => {
      noteHeldRequest();
      const { page, isTopFrame } = sourceOf(request);
      const stamp = stampOf(page, context);
      if (isTopFrame && request.isNavigationRequest() && !request.redirectedFrom()) stamp?.noteOpened(request.url());
      const added = stamp?.missingFrom(request.url(), request.headers()) ?? [];
      return route.fallback(added.length ? { headers: { ...request.headers(), ...Object.fromEntries(added) } } : {});
    }),
  );
}

function sourceOf(request: Request): { page?: Page; isTopFrame: boolean } {
  try {
    return { page: request.frame().page(), isTopFrame: !request.frame().parentFrame() };
  } catch {
    // A service worker has no frame, and a popup has none yet at its first request.
    return { isTopFrame: true };
  }
}
