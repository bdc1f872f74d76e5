// Runs in the pages and workers under test. It is sent there as text, so it may use nothing from outside itself.

export interface UploadNotice {
  /** A large upload is about to start, a smaller request is about to start beside it, or the upload is over. */
  kind: 'upload' | 'beside' | 'over';
  url: string;
}

/** Makes `fetch` and XHR tell `binding` before they send a Blob of more than `limit` bytes. */
export function giveUploadNotices({ binding, limit }: { binding: string; limit: number }): void {
  const tell: ((notice: UploadNotice) => Promise<void>) | undefined = Reflect.get(globalThis, binding);
  if (!tell) return;
  Object.defineProperty(globalThis, binding, { enumerable: false });
  const { FormData, Request, URL } = globalThis;
  let uploads = 0;
  Object.assign(tell, { isUploading: () => uploads > 0 });

  // A value from another frame fails `instanceof`.
  const is = (type: string, value: unknown): boolean => Object.prototype.toString.call(value) === `[object ${type}]`;
  const blobBytes = (value: unknown): number => (is('Blob', value) || is('File', value) ? (value as Blob).size : 0);
  const isLarge = (body: unknown): boolean =>
    (is('FormData', body) ? [...(body as FormData).values()] : [body]).reduce(
      (sum: number, part) => sum + blobBytes(part),
      0,
    ) > limit;

  /** Gives the function to call when the request is over. */
  async function giveNotice(url: string, large: boolean): Promise<() => void> {
    const say = async (kind: UploadNotice['kind']): Promise<void> => tell?.({ kind, url });
    if (large) uploads++;
    await say(large ? 'upload' : 'beside').catch(() => {});
    return () => {
      if (!large) return;
      uploads--;
      say('over').catch(() => {});
    };
  }

  // Unlike a new function, a proxy keeps the name and the length, and prints as native code.
  // biome-ignore lint/suspicious/noExplicitAny: these are whatever the page passes.
  function wrap(owner: object, name: string, around: (native: () => any, args: any[], self: any) => unknown): void {
    const apply: ProxyHandler<() => unknown>['apply'] = (native, self, args) =>
      around(() => Reflect.apply(native, self, args), args, self);
    Reflect.set(owner, name, new Proxy(Reflect.get(owner, name), { apply }));
  }

  // A Request does not tell the size of its body.
  const largeRequests = new WeakSet<object>();
  const sendsLarge = ([input, init]: [object, RequestInit?]): boolean =>
    init?.body ? isLarge(init.body) : largeRequests.has(input);
  const note = (request: object, large: boolean): object => {
    if (large) largeRequests.add(request);
    return request;
  };
  globalThis.Request = Request.prototype.constructor = new Proxy(Request, {
    construct: (native, args, subclass) =>
      note(Reflect.construct(native, args, subclass), sendsLarge(args as [object])),
  });
  wrap(Request.prototype, 'clone', (clone, _, request) => note(clone(), largeRequests.has(request)));

  const nativeFetch = globalThis.fetch;
  async function fetchAfterNotice(args: [RequestInfo, RequestInit?], large: boolean): Promise<Response> {
    const request = new Request(...args);
    // A page that is being left cannot wait.
    const over = request.keepalive ? undefined : await giveNotice(request.url, large);
    return nativeFetch(request).finally(over);
  }
  wrap(globalThis, 'fetch', (fetch, args) => {
    const large = sendsLarge(args as [object]);
    return large || uploads > 0 ? fetchAfterNotice(args as [RequestInfo], large) : fetch();
  });

  // A service worker has no XHR.
  if (!globalThis.XMLHttpRequest) return;
  const asyncUrls = new WeakMap<XMLHttpRequest, string>();
  const unsent = new WeakMap<XMLHttpRequest, () => void>();
  const sendNow = (xhr: XMLHttpRequest): void => {
    const send = unsent.get(xhr);
    unsent.delete(xhr);
    send?.();
  };
  // Sent and at once cancelled, a request that was waiting gives the events that the page expects.
  wrap(XMLHttpRequest.prototype, 'abort', (abort, _, xhr) => {
    sendNow(xhr);
    abort();
  });
  wrap(XMLHttpRequest.prototype, 'open', (open, args, xhr) => {
    sendNow(xhr);
    open();
    if (args.length < 3 || args[2]) asyncUrls.set(xhr, args[1]);
    else asyncUrls.delete(xhr);
  });
  wrap(XMLHttpRequest.prototype, 'send', (send, args, xhr) => {
    sendNow(xhr);
    const url = asyncUrls.get(xhr);
    asyncUrls.delete(xhr);
    const large = isLarge(args[0]);
    if (url === undefined || !(large || uploads > 0)) return send();
    if (is('FormData', args[0])) {
      // The page may change it while the request waits.
      const copy = new FormData();
      for (const [name, value] of args[0]) copy.append(name, value);
      args[0] = copy;
    }
    unsent.set(xhr, send);
    void giveNotice(new URL(url, globalThis.document?.baseURI ?? location.href).href, large).then((over) => {
      if (unsent.get(xhr) !== send) return over();
      xhr.addEventListener('loadend', over, { once: true });
      sendNow(xhr);
    });
  });
}
