// Puts the page's markup, style, script and data in one file, since a page opened from disk cannot import modules.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { PageData } from './data.js';

const bundled = (name: string): string => readFileSync(join(__dirname, 'bundle', name), 'utf8');

export function renderPage(data: PageData): string {
  const script = bundled('main.js');
  const parts: Record<string, string> = {
    hash: createHash('sha256').update(script).digest('base64'),
    style: `<style>${bundled('style.css')}</style>`,
    // With no "<" in it, nothing in the data can end its element.
    data: `<script type="application/json" id="data">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>`,
    script: `<script>${script}</script>`,
  };
  const slots = /<!--(style|data|script)-->|SCRIPT_HASH/g;
  return bundled('index.html').replace(slots, (_, name = 'hash') => parts[name] ?? '');
}
