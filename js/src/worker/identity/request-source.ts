import type { Page, Request } from '@playwright/test';

export function sourceOf(request: Request): { page?: Page; isTopFrame: boolean } {
  try {
    return { page: request.frame().page(), isTopFrame: !request.frame().parentFrame() };
  } catch {
    // A service worker has no frame, and a popup has none yet at its first request.
    return { isTopFrame: true };
  }
}
