// Third-party interfaces for the benchmark of causes. Only it needs them, so they are installed here, into .cache.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { root } from '../../scripts/browser.mjs';
import { bootstrap, bulma, pico, shoelace, swagger } from './pages.mjs';

export const cache = join(root, '.cache/causes');

/** `unseen` sites were left alone while the matching was written. */
export const sites = [
  { name: 'Bootstrap', package: 'bootstrap', versions: ['5.3.3', '5.3.0'], page: bootstrap },
  {
    name: 'SB Admin 2',
    package: 'startbootstrap-sb-admin-2',
    versions: ['4.1.4', '4.1.1'],
    file: 'index.html',
  },
  { name: 'Shoelace', package: '@shoelace-style/shoelace', versions: ['2.20.1', '2.8.0'], page: shoelace },
  { name: 'Bulma', package: 'bulma', versions: ['1.0.2', '1.0.0'], page: bulma, unseen: true },
  { name: 'Pico', package: '@picocss/pico', versions: ['2.0.6', '1.5.13'], page: pico, unseen: true },
  { name: 'Swagger UI', package: 'swagger-ui-dist', versions: ['5.17.14', '5.9.0'], page: swagger, unseen: true },
];

export const slug = (site) => site.name.toLowerCase().replaceAll(' ', '-');
const folder = (site, version) => `${slug(site)}-${version}`;

export function install() {
  const wanted = sites.flatMap((site) =>
    site.versions.map((version) => [folder(site, version), site.package, version]),
  );
  if (wanted.every(([name]) => existsSync(join(cache, 'node_modules', name)))) return;
  const packages = wanted.map(([name, source, version]) => `${name}@npm:${source}@${version}`);
  const flags = ['--no-save', '--ignore-scripts', '--silent', '--legacy-peer-deps'];
  execFileSync('npm', ['install', '--prefix', cache, ...flags, ...packages]);
}

const types = { '.css': 'text/css', '.js': 'text/javascript', '.svg': 'image/svg+xml', '.html': 'text/html' };

/** Serves one site at a time, at one of its versions. */
export async function serve() {
  let current;
  const server = createServer((request, response) => {
    const path = new URL(request.url, 'http://localhost').pathname;
    const file = join(cache, 'node_modules', current.folder, path);
    if (path === '/') {
      const html = current.site.page ?? readFileSync(join(file, current.site.file), 'utf8');
      // Nothing is fetched from elsewhere.
      const policy = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:";
      response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', 'content-security-policy': policy });
      response.end(html.replace(/<script src="js\/demo[^>]*><\/script>/g, ''));
    } else if (extname(path) && existsSync(file)) {
      response.writeHead(200, { 'content-type': types[extname(path)] ?? 'application/octet-stream' });
      response.end(readFileSync(file));
    } else {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const open = (page, site, version = site.versions[0]) => {
    current = { site, folder: folder(site, version) };
    return page.goto(`http://127.0.0.1:${server.address().port}/`);
  };
  return { open, close: () => server.close() };
}
