// The private parts of Playwright's client on which the fixture rests. If one goes away, its feature does, and tests still run.
import type { APIRequestContext, BrowserContext, TestInfo } from '@playwright/test';

interface CreationListener {
  runAfterCreateBrowserContext(context: BrowserContext): Promise<void>;
  runAfterCreateRequestContext(context: APIRequestContext): Promise<void>;
}

interface Message {
  guid: string;
  method: string;
  params?: Record<string, unknown>;
}

interface Connection {
  toImpl?(client: object): object | undefined;
  /** Takes each message on its way to Playwright's server. */
  onmessage?(message: Message): void;
  _objects?: Map<string, object>;
}

interface Internals {
  _wrapApiCall?<Result>(work: () => Promise<Result>, options: { internal: true }): Promise<Result>;
  _connection?: Connection;
  _parent?: object;
  _instrumentation?: Record<'addListener' | 'removeListener', ((listener: CreationListener) => void) | undefined>;
  _test?: { id: string };
}

const inside = (object: object): Internals => object;

/** The other end of a client object, when Playwright runs in this process. */
export const implementationOf = <Shape>(client: object): Shape | undefined =>
  inside(client)._connection?.toImpl?.(client) as Shape | undefined;

export const parentOf = (client: object): object | undefined => inside(client)._parent;

/** Keeps our own calls out of the test's steps and trace. */
export function unreported<Result>(owner: object, work: () => Promise<Result>): Promise<Result> {
  return inside(owner)._wrapApiCall?.(work, { internal: true }) ?? work();
}

export type MessageListener = (method: string, params: Record<string, unknown>, target: object | undefined) => void;

const messageListeners = new WeakMap<Connection, Map<MessageListener, readonly string[]>>();

/** Hears the named calls on `owner`'s connection just before they are sent, and may change their parameters. */
export function onMessage(owner: object, methods: readonly string[], listener: MessageListener): void {
  const connection = inside(owner)._connection;
  const send = connection?.onmessage?.bind(connection);
  if (!connection || !send) return;
  if (messageListeners.get(connection)?.set(listener, methods)) return;
  const listeners = new Map([[listener, methods]]);
  messageListeners.set(connection, listeners);
  connection.onmessage = (message) => {
    const { guid, method, params = {} } = message;
    for (const [hear, wanted] of listeners) {
      try {
        if (wanted.includes(method)) hear(method, params, connection._objects?.get(guid));
      } catch {
        // The message goes as it is.
      }
    }
    return send(message);
  };
}

/** Hears of every context that this process makes. Gives the function that stops it. */
export function listenForContexts(playwright: object, listener: CreationListener): () => void {
  const instrumentation = inside(playwright)._instrumentation;
  instrumentation?.addListener?.(listener);
  return () => instrumentation?.removeListener?.(listener);
}

/** `testInfo.testId` came in Playwright 1.32. */
export const playwrightTestId = (testInfo: TestInfo): string => testInfo.testId ?? inside(testInfo)._test?.id;
