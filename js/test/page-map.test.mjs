import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { inflateRawSync } from 'node:zlib';
import { PNG } from 'pngjs';
import sharp from 'sharp';
import { openStudio } from './support/page-maps.mjs';

const dictionary = readFileSync(new URL('../../core/cause/pagemap/dictionary-1.txt', import.meta.url));

/** Every string of the map in a PNG. */
function wordsOf(image) {
  const at = image.indexOf('sgMP');
  return String(inflateRawSync(image.subarray(at + 4 + 4 + 1, at + 4 + image.readUInt32BE(at - 4)), { dictionary }));
}

const cover = 'position: absolute; inset: 0';
const hiding =
  (style, inside = '') =>
  (word) =>
    `<div style="position: relative; ${style}">${word}${inside}</div>`;
const hidden = {
  none: hiding('display: none'),
  invisible: hiding('visibility: hidden'),
  faded: (word) => `<div style="opacity: 0"><b>${word}</b></div>`,
  nearlyFaded: hiding('opacity: .02'),
  transparent: hiding('color: transparent'),
  unfilled: hiding('-webkit-text-fill-color: transparent'),
  whiteOnWhite: hiding('color: #fefefe'),
  blackedOut: (word) => `<div><span style="background: black; color: black">${word}</span></div>`,
  blurred: (word) => `<div style="filter: blur(4px)"><b>${word}</b></div>`,
  frosted: hiding('', `<div style="${cover}; backdrop-filter: blur(9px)"></div>`),
  covered: hiding('', `<div style="${cover}; background: gray"></div>`),
  coveredByEarlier: (word) =>
    `<div style="position: relative"><div style="${cover}; background: gray"></div>${word}</div>`,
  coveredByPseudo: (word) =>
    `<style>.veil::after { content: ""; ${cover}; background: gray }</style><div class="veil" style="position: relative">${word}</div>`,
  behind: (word) => `<div style="background: gray"><div style="position: relative; z-index: -1">${word}</div></div>`,
  tiny: hiding('font-size: 1px'),
  scaledAway: hiding('transform: scale(0.05)'),
  discs: hiding('-webkit-text-security: disc'),
  forReaders: hiding('position: absolute; width: 1px; height: 1px; overflow: hidden; clip: rect(0 0 0 0)'),
  clipPath: hiding('clip-path: inset(50%)'),
  offScreen: hiding('left: -9999px'),
  collapsed: hiding('height: 0; overflow: hidden'),
  ellipsis: (word) =>
    `<div style="width: 90px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis">shownBeforeIt ${word}</div>`,
  closed: (word) => `<details><summary>More</summary>${word}</details>`,
  skipped: hiding('content-visibility: hidden'),
  masked: (word) => `<div class="mask"><b id="${word}">${word}</b><img src="/${word}.svg"></div>`,
  password: (word) => `<input type="password" value="${word}">`,
  revealed: (word) => `<input autocomplete="current-password" value="${word}" size="30">`,
  overflowing: (word) => `<input size="2" value="abc ${word}">`,
  unchosen: (word) => `<select><option>One</option><option>${word}</option></select>`,
  attributes: (word) =>
    `<a href="/${word}" title="${word}" data-x="${word}" style="--x: '${word}'; --y: ${word}">link</a><input type="hidden" value="${word}">`,
  query: (word) =>
    `<img src="/a.svg?token=${word}#${word}" width="9" height="9"><div style="background: url(/a.svg?${word})">.</div>`,
  generated: (word) => `<style>.tip::after { content: "${word}"; opacity: 0 }</style><div class="tip">.</div>`,
  label: (word) => `<svg width="9" height="9"><title>${word}</title></svg>`,
  secret: () => '<div>Key hiddenKnown-3f9a7c21</div>',
};

test('the page map', async (t) => {
  const shoot = await openStudio(t);

  await t.test('holds the words that the picture shows, and none that it hides', async () => {
    process.env.API_TOKEN = 'hiddenKnown-3f9a7c21';
    const html = Object.entries(hidden).map(([name, hide]) => hide(`hidden_${name}`));
    const shown = `<p>shownPlain</p><p style="background: navy; color: white; border-radius: 9px">shownOnNavy</p><input value="shownTyped">
      <p style="width: 200px; white-space: nowrap; overflow: hidden">shownFirst and then a good many more words hiddenLast</p>`;
    const { image } = await shoot(`<body style="font: 12px sans-serif">${shown}${html.join('')}`, { mask: '.mask' });
    assert.deepEqual(wordsOf(image).match(/hidden[_A-Z]\w+/g), null);
    assert.deepEqual(wordsOf(image).match(/shown(Plain|OnNavy|Typed|First)/g), [
      'shownPlain',
      'shownOnNavy',
      'shownTyped',
      'shownFirst',
    ]);
  });

  await t.test('holds nothing from outside the capture, or from under a modal dialog', async () => {
    const html = '<p>above</p><p id="it">inside</p><p style="margin-top: 400px">below</p>';
    const present = async (...args) => wordsOf((await shoot(...args)).image).match(/^(above|inside|below)$/gm);
    assert.deepEqual(await present(html, { fullPage: false }), ['above', 'inside']);
    assert.deepEqual(await present(html, { element: '#it' }), ['inside']);
    const dialog =
      '<style>::backdrop { background: black }</style><p>above</p><dialog id="d">inside</dialog><script>d.showModal()</script>';
    assert.deepEqual(await present(dialog), ['inside']);
  });

  await t.test('is the same each time, and leaves the page alone', async () => {
    const html =
      '<h1>Hello</h1><input value="a" autofocus><script>seen = []; new MutationObserver((all) => seen.push(...all)).observe(document, { subtree: true, childList: true })</script>';
    const act = (page) => page.evaluate('seen.length = 0');
    const [first, second] = [await shoot(html, { act }), await shoot(html, { act })];
    assert.ok(first.image.equals(second.image));
    assert.equal(await second.page.evaluate('seen.length'), 0);
  });

  await t.test('leaves a file that other programs open', async () => {
    const png = await shoot('<h1>Hello</h1>');
    assert.ok(png.image.length > png.plain.length);
    assert.ok(PNG.sync.read(png.image).data.equals(PNG.sync.read(png.plain).data));
    const webp = await shoot('<h1>Hello</h1>', { type: 'webp' });
    assert.ok(webp.image.length > webp.plain.length);
    assert.deepEqual(await sharp(webp.image).raw().toBuffer(), await sharp(webp.plain).raw().toBuffer());
  });

  await t.test('is left out, with a note, past the limit', async () => {
    const nest =
      '<script>let e = document.body; for (let i = 0; i < 450; i++) e = e.appendChild(document.createElement("div"))</script>';
    const { image, plain, note } = await shoot(`<body>${nest}`);
    assert.ok(image.equals(plain));
    assert.equal(note, 'the screenshot goes without a page map, which is past the size limit');
  });
});
