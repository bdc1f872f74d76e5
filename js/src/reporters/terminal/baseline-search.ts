import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, extname, join, relative } from 'node:path';
import type { TestCase } from '@playwright/test/reporter';
import { sha256 } from '../../results/paths.js';
import { inProject, type Origin } from './origin.js';

/**
 * Finds a baseline by its bytes in Playwright's default place. Old versions attach only a copy of it,
 * and so does a blob report that was made without this reporter.
 */
export class BaselineSearch {
  readonly #hashes = new Map<string, string>();
  readonly #root: string;
  readonly #platforms: string[];

  constructor(root: string, merging: boolean) {
    this.#root = root;
    this.#platforms = merging ? ['linux', 'darwin', 'win32'] : [process.platform];
  }

  /** Gives its path where the test ran, or nothing unless exactly one file fits. */
  find(test: TestCase, origin: Origin, name: string, bytes: Uint8Array): string | undefined {
    const project = test.parent.project();
    if (!project) return undefined;
    const there = join(
      project.snapshotDir,
      `${relative(project.testDir, test.location.file)}-snapshots`,
      dirname(name),
    );
    const dir = join(this.#root, inProject(origin, there));
    const extension = extname(name);
    const endings = this.#platforms.map((platform) =>
      plain(`${project.name && `-${project.name}`}-${platform}${extension}`),
    );
    const wanted = sha256(bytes);
    const alike = (existsSync(dir) ? readdirSync(dir) : []).filter(
      (file) => endings.some((ending) => plain(file).endsWith(ending)) && this.#hash(join(dir, file)) === wanted,
    );
    const named = (stem: string): string[] =>
      alike.filter((file) => endings.some((ending) => plain(file) === plain(stem + ending)));
    // In its attachment, a name that is used twice is numbered, and a long one is shortened.
    const stem = basename(name, extension);
    const fitting = [named(stem), named(stem.replace(/-\d+$/, ''))].find(({ length }) => length > 0) ?? alike;
    return fitting.length === 1 ? join(there, fitting[0] as string) : undefined;
  }

  #hash(path: string): string {
    const hash = this.#hashes.get(path) ?? sha256(readFileSync(path));
    this.#hashes.set(path, hash);
    return hash;
  }
}

/** Evens out the punctuation that Playwright turns into dashes. */
const plain = (name: string): string => name.replace(/[^\p{L}\p{N}]+/gu, '-');
