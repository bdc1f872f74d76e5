// Puts the review page together: its markup, style, script and data in one file.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { locate } from '../results/confined.js';
import type { Review, Subject } from '../results/review.js';
import { portablePath } from '../shared/files.js';
import type { record } from '../wasm/operations.generated.js';
import type { PageData } from './browser/data.js';

export function gatherPage(results: Review, href: string): PageData {
  const { groups, recordings, tests, selector, command, program } = results.list();
  const url = ({ folder, from }: Subject, file: string | undefined): string | undefined => {
    const found = file ? locate(folder, file) : undefined;
    if (found?.size === undefined) return undefined;
    return portablePath(from, found.absolute).split('/').map(encodeURIComponent).join('/');
  };
  return {
    href,
    selector,
    command,
    program,
    problems: results.problems,
    groups: groups.map((group) => ({
      ...group,
      entries: group.entries.map((entry) => {
        const { snapshot, ...subject } = results.open(entry);
        const { name, state, baseline, marks, change, expected, previous, actual, diff } = snapshot;
        return {
          ...{ name, state, baseline, marks, change },
          test: tests[entry.source] ?? '',
          selector: entry.selector,
          refusal: entry.refusal,
          before: url(subject, state === 'unstable' ? previous : expected),
          actual: url(subject, actual),
          diff: url(subject, diff),
        };
      }),
    })),
    recordings: recordings.map((entry) => {
      const subject = results.subjects[entry.source] as Subject;
      const recording = subject.record.recordings[entry.recording] as record.Recording;
      const [test = '', title = ''] = [tests[entry.source], subject.record.test.titles.at(-1)];
      return { ...recording, ...entry, test, title, url: url(subject, recording.video) };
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
