// A folder that holds the page and all that it shows, so that it can be moved or uploaded as a whole.
import { mkdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { extname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { clone, isInside, portablePath, writeAtomically } from '../shared/files.js';
import { sha256 } from '../shared/sha256.js';
import type { PageData } from './data.js';
import { renderPage } from './html.js';
import type { Link } from './media.js';

const PAGE = 'stepglass.html';
const COPIES = 'stepglass-page';

export class PageFolder {
  readonly href: string;
  readonly #path: string;
  readonly #copies = new Set<string>();

  constructor(dir: string) {
    mkdirSync(dir, { recursive: true });
    this.href = pathToFileURL(resolve(dir, PAGE)).href;
    this.#path = realpathSync.native(dir);
    // It holds an earlier page's copies, or in someone else's results may be a link to anywhere.
    rmSync(join(this.#path, COPIES), { recursive: true, force: true });
  }

  /** The relative URL of a real path, if that is inside this folder. */
  urlOf(path: string): string | undefined {
    if (!isInside(this.#path, path)) return undefined;
    return portablePath(this.#path, path).split('/').map(encodeURIComponent).join('/') || '.';
  }

  readonly link: Link = ({ path }) =>
    this.urlOf(path) ?? this.#keep(sha256(path), extname(path), (copy) => clone(path, copy));

  add(bytes: Uint8Array, extension: string): string {
    return this.#keep(sha256(bytes), extension, (copy) => writeFileSync(copy, bytes));
  }

  write(data: PageData): void {
    writeAtomically(join(this.#path, PAGE), renderPage(data));
  }

  #keep(hash: string, extension: string, write: (path: string) => void): string {
    const copy = join(this.#path, COPIES, hash.slice(0, 20) + extension);
    if (this.#copies.size === 0) mkdirSync(join(this.#path, COPIES));
    if (!this.#copies.has(copy)) write(copy);
    this.#copies.add(copy);
    return this.urlOf(copy) as string;
  }
}
