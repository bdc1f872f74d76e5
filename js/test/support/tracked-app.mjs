// Four loopback servers that note every request: the app, the backend that it calls, a partner and a foreign host.
import { once } from 'node:events';
import { createServer } from 'node:http';

export const TRACKING_HEADERS = [
  'test-tracking-current-test-name',
  'test-tracking-current-test-id',
  'test-tracking-caller-name',
  'test-tracking-trace-id',
  'traceparent',
];

export const trackingOf = (headers) =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => TRACKING_HEADERS.includes(name)));

const SHOP = `<h1>Shop</h1><label>Password <input type="password"></label>
<button onclick="fetch('/order', { method: 'POST' }).then(() => document.querySelector('h1').textContent = 'Ordered')">Accept trial</button>`;

/**
 * `?html=` and `?js=` answer with that text, `?to=` redirects, and `?set=` gives response headers as JSON.
 * `/order` calls the backend as Kronikol's middleware would. `/mark?title` names the requests that follow.
 * `/echo` answers with the request's body, `/stream` never ends, and `/unanswered` is neither answered nor noted.
 * `/meet` is answered once a second request for it has come.
 */
export async function startTrackedApp(t) {
  const requests = [];
  const urls = {};
  let mark;
  const meeting = [];

  async function answer(server, request, response) {
    const { pathname: path, searchParams: query } = new URL(request.url, urls[server]);
    const { method, headers } = request;
    if (path === '/unanswered') return;
    if (path === '/meet') {
      meeting.push(response.setHeader('access-control-allow-origin', '*').setHeader('cache-control', 'no-store'));
      if (meeting.length === 2) for (const met of meeting.splice(0)) met.end();
      return;
    }
    let bodyBytes = 0;
    const echo = [];
    for await (const chunk of request) {
      bodyBytes += chunk.length;
      if (path === '/echo') echo.push(chunk);
    }
    if (path === '/mark') mark = query.get('title');
    else if (path !== '/favicon.ico')
      requests.push({ mark, server, method, path, headers, bodyBytes, time: Date.now() });

    if (path === '/echo') return response.setHeader('content-type', headers['content-type']).end(Buffer.concat(echo));
    if (path === '/stream') return response.setHeader('content-type', 'application/x-ndjson').write('{}\n');
    if (server === 'app' && path === '/order') await fetch(`${urls.backend}/stock`, { headers: trackingOf(headers) });
    const needsLogin = path === '/private' && !headers.authorization;
    response.writeHead(needsLogin ? 401 : Number(query.get('status') ?? (query.has('to') ? 302 : 200)), {
      'content-type': query.has('js') ? 'text/javascript' : 'text/html; charset=utf-8',
      'cache-control': 'no-store',
      // No other request header is allowed, so a preflight that named one of ours would fail.
      'access-control-allow-origin': '*',
      'access-control-allow-headers': 'x-allowed',
      ...(needsLogin && { 'www-authenticate': 'Basic realm="shop"' }),
      ...(query.has('to') && { location: query.get('to') }),
      ...JSON.parse(query.get('set') ?? '{}'),
    });
    response.end(query.get('js') ?? query.get('html') ?? (path === '/shop' ? SHOP : 'ok'));
  }

  // Another host name makes another site, whose frames Chromium runs in a process of their own.
  for (const [name, host] of Object.entries({
    app: '127.0.0.1',
    backend: '127.0.0.1',
    partner: '127.0.0.1',
    foreign: 'localhost',
  })) {
    const server = createServer((request, response) => answer(name, request, response).catch(() => response.destroy()));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    urls[name] = `http://${host}:${server.address().port}`;
    t.after(() => server.close().closeAllConnections());
  }
  return { urls, requests };
}
