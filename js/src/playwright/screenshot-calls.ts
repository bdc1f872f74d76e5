// The one call that `toHaveScreenshot` makes of Playwright's server, which may be in this process or on another machine.
import type { Locator, Page, PageScreenshotOptions } from '@playwright/test';
import type { ComparatorOptions } from './image-comparator.js';
import { requirePlaywright, wrapMethod } from './worker-modules.js';

interface Target {
  frame: { guid: string };
  selector: string;
}

interface Params extends ComparatorOptions, Pick<PageScreenshotOptions, 'animations' | 'caret' | 'style'> {
  isNot: boolean;
  type?: 'png' | 'webp';
  /** In base64 for a remote server. Left out when a new baseline is wanted. */
  expected?: Buffer | string;
  mask?: Target[];
}

export interface ScreenshotCall {
  page: Page;
  /** The page's twin in the server, unless that is remote. */
  serverPage: object | undefined;
  /** Can be changed until the call is sent. */
  params: Params;
  masks(): Locator[];
}

/** What the server says. Its images can be replaced before the matcher sees them. */
export interface ScreenshotAnswer {
  actual?: Buffer;
  previous?: Buffer;
  errorMessage?: string;
  timedOut?: boolean;
}

interface Connection {
  toImpl?(client: object): object | undefined;
  getObjectWithKnownName(guid: string): Pick<Page, 'locator'>;
}

/** Whether the page never held still. Old versions give a `previous` image for any failure, and have no `timedOut`. */
export const neverStill = ({ previous, timedOut, errorMessage }: ScreenshotAnswer): boolean =>
  previous !== undefined && (timedOut ?? errorMessage?.startsWith('Timeout') ?? false);

/**
 * `begin` sees each call before it is sent, and what it gives sees the answer; neither may throw.
 * This is below the place where Playwright notes the caller's stack, so we are in no error and no trace.
 */
export function watchScreenshotCalls(
  begin: (call: ScreenshotCall) => ((answer: ScreenshotAnswer) => Promise<void>) | undefined,
): void {
  const { chromium } = requirePlaywright('playwright-core') as { chromium: { _connection: object } };
  type Args = [page: Page, method: string, params: Params, ...rest: unknown[]];
  const prototype = Object.getPrototypeOf(chromium._connection);
  wrapMethod<Connection, Args, Promise<object>>(prototype, 'sendMessageToServer', (send, connection, args) => {
    const [page, method, params] = args;
    if (method !== 'expectScreenshot') return send(...args);
    const masks = (): Locator[] =>
      (params.mask ?? []).map(({ frame, selector }) => connection.getObjectWithKnownName(frame.guid).locator(selector));
    const answered = begin({ page, serverPage: serverTwin(connection, page), params, masks });
    return send(...args).then(
      async (answer) => {
        await answered?.(answer);
        return answer;
      },
      // Newer versions report a failed assertion as an error with details.
      async (error: { details?: ScreenshotAnswer }) => {
        await answered?.(error.details ?? {});
        throw error;
      },
    );
  });
}

function serverTwin(connection: Connection, page: Page): object | undefined {
  try {
    return connection.toImpl?.(page);
  } catch {
    // The page has closed.
    return undefined;
  }
}
