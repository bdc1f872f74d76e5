// Reads the source files in which the core looks for passwords that a test has yet to type.
import { readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

const LARGEST_SOURCE_BYTES = 1 << 20;
const RELATIVE_IMPORT = /(?:from |require\()['"](\.{1,2}\/[^'"\n]+)['"]/g;
const ENDINGS = ['', '.ts', '.js', '.json', '/index.ts', '/index.js'];

export class Sources {
  readonly #wanted = new Set<string>();
  readonly #unread: string[] = [];
  readonly #read = new Set<string>();

  want(file: string | undefined): void {
    if (file && !this.#wanted.has(file)) this.#unread.push(file);
    if (file) this.#wanted.add(file);
  }

  /** The files wanted since the last call, and those that they import by a relative path. */
  takeUnread(): string[] {
    return this.#unread.splice(0).flatMap((file) => {
      const source = readSmall(file) ?? '';
      const imports = Array.from(source.matchAll(RELATIVE_IMPORT), ([, path = '']) => resolve(dirname(file), path));
      return [source, ...imports.flatMap((path) => this.#readImport(path) ?? [])];
    });
  }

  #readImport(path: string): string | undefined {
    if (this.#read.has(path)) return undefined;
    this.#read.add(path);
    const candidates = [...ENDINGS.map((ending) => path + ending), path.replace(/js$/, 'ts')];
    return candidates.reduce<string | undefined>((source, file) => source ?? readSmall(file), undefined);
  }
}

function readSmall(file: string): string | undefined {
  try {
    const stats = statSync(file);
    return stats.isFile() && stats.size <= LARGEST_SOURCE_BYTES ? readFileSync(file, 'utf8') : undefined;
  } catch {
    // A merge need not have the sources.
    return undefined;
  }
}
