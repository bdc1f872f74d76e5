// Puts the review page together: its markup, style, script and data in one file.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { findInside } from '../results/disk.js';
import type { Source } from '../results/load.js';
import type { Results } from '../results/results.js';
import { portablePath } from '../shared/files.js';
import type { record } from '../wasm/operations.generated.js';
import type { PageData } from './browser/data.js';

export async function gatherPage(results: Results, href: string): Promise<PageData> {
  const { snapshots, recordings, accept, program } = await results.review();
  const from = realpathSync.native(results.dirs[0] as string);
  const url = (folder: string, file: string | undefined): string | undefined => {
    const found = file ? findInside(folder, file) : undefined;
    if (found?.size === undefined) return undefined;
    return portablePath(from, found.path).split('/').map(encodeURIComponent).join('/');
  };
  const entries = snapshots.map((shown) => {
    const { snapshot, folder } = results.stored(shown);
    return {
      ...shown,
      refusal: shown.accepted ? 'it is already accepted' : shown.refusal,
      before: url(folder, shown.state === 'unstable' ? snapshot.previous : snapshot.expected),
      actual: url(folder, snapshot.actual),
      diff: url(folder, snapshot.diff),
    };
  });
  return {
    href,
    selector: '--all',
    command: accept,
    program,
    problems: results.problems,
    groups: entries.map((entry) => ({
      title: entry.change?.verdict.text ?? entry.state,
      selector: entry.selector,
      entries: [entry],
    })),
    recordings: recordings.map((entry) => {
      const { record, folder } = results.sources[entry.source] as Source;
      const recording = record.recordings[entry.index] as record.Recording;
      return { ...recording, ...entry, title: record.test.titles.at(-1) ?? '', url: url(folder, recording.video) };
    }),
  };
}

const PAGE = join(__dirname, 'browser');
const read = (name: string): string => readFileSync(join(PAGE, name), 'utf8');

/** A page opened from a file cannot import modules, so the compiled ones are wrapped in a `require` of their own. */
function bundle(): string {
  const modules = readdirSync(PAGE)
    .filter((name) => name.endsWith('.js'))
    .map((name) => `'./${name}'(exports) {\n${read(name)}},`);
  return `const modules = {\n${modules.join('\n')}\n}, loaded = {};
function require(name) { if (!loaded[name]) modules[name]((loaded[name] = {})); return loaded[name]; }
require('../results/main.js');`;
}

export function renderPage(data: PageData): string {
  const script = bundle();
  const parts: Record<string, string> = {
    hash: createHash('sha256').update(script).digest('base64'),
    style: `<style>${read('style.css')}</style>`,
    // With no "<" in it, nothing in the data can end its element.
    data: `<script type="application/json" id="data">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>`,
    script: `<script>${script}</script>`,
  };
  return read('index.html').replace(/<!--(style|data|script)-->|SCRIPT_HASH/g, (_, name = 'hash') => parts[name] ?? '');
}
