import assert from 'node:assert/strict';
import { test } from 'node:test';
import { explain } from '../../dist/entries/core.mjs';
import { openStudio } from './support/page-maps.mjs';

const sheet = `
:root { --brand: #0d6efd; --gap: 8px }
body { margin: 8px; font: 14px sans-serif; color: #212529 }
a { color: var(--brand) }
.card { border: 1px solid #cccccc; border-radius: 6px; margin-bottom: var(--gap); box-shadow: 0 1px 3px #0004 }
.card-body { padding: 20px }
.title { font-size: 20px; margin: 0 0 .5em; border-bottom: 2px solid }
.btn { background: #0d6efd; color: white; border: 0; padding: 4px 8px }
.ok { background: #198754 } .bad { background: #dc3545 } .badge { color: white; padding: 2px }
tr:nth-child(odd) td { background: #eeeeee }
li + li::before { content: "/"; padding: 4px } li { display: inline-block }`;
const picture = (colour) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"><rect width="20" height="15" fill="${colour}"/></svg>`;
const body = `<iframe id="foreign" src="ELSEWHERE/foreign.html" height="40" width="120"></iframe><ul><li>Home</li><li>Orders</li></ul>
<div class="card"><div class="card-body"><h2 class="title">Orders</h2><a href="#">All</a> <span class="badge ok">Paid</span></div></div>
<div class="card"><div class="card-body"><button class="btn">Save</button> <button class="btn">Cancel</button> <input value="Ada"> <input type="checkbox"></div></div>
<table><tr><td>Lamp</td><td class="total">$319.99</td></tr><tr><td>Desk</td><td class="total">$80.00</td></tr><tr><td>Rug</td><td class="total">$12.50</td></tr></table>
<p><img src="/logo.svg?v=1"> <canvas id="plot" width="60" height="20"></canvas></p>
<x-note></x-note><iframe src="/frame.html" height="40" width="120"></iframe>
<script>plot.getContext('2d').fillRect(0, 0, 20, 20);
document.querySelector('x-note').attachShadow({ mode: 'open' }).innerHTML = '<style>.note { letter-spacing: 1px }</style><p class="note">In the shadow</p>'</script>`;
const files = {
  '/logo.svg': picture('red'),
  '/other.svg': picture('blue'),
  '/frame.html': '<b>Framed</b>',
  '/foreign.html': 'Foreign',
};

const padding = ['padding: 20px', 'padding: 24px'];
const price = ['$319.99', '$319.90'];
const redraw = ['fillRect(0, 0, 20, 20)', 'fillRect(0, 0, 21, 20)'];
const token = ['#0d6efd', '#6f42c1'];
const row = ['<tr><td>Desk', '<tr><td>Sofa</td><td class="total">$9.00</td></tr><tr><td>Desk'];

test('causes of edits that Chromium renders', async (t) => {
  const shoot = await openStudio(t);
  const shots = new Map();
  /** Each replacement is made in the sheet, the page and the other files. */
  async function capture(replacements, { foreignSheet, ...options } = {}) {
    const edited = (text) => replacements.reduce((all, [from, to]) => all.replaceAll(from, () => to), text);
    const key = JSON.stringify([replacements, foreignSheet, options]);
    const served = Object.entries({ ...files, '/app.css': sheet }).map(([path, text]) => [path, edited(text)]);
    const html = `<link rel="stylesheet" href="${foreignSheet ? 'ELSEWHERE' : ''}/app.css">${edited(body)}`;
    if (!shots.has(key)) shots.set(key, await shoot(html, { files: Object.fromEntries(served), ...options }));
    return shots.get(key);
  }
  const findings = async (replacements, options) =>
    explain((await capture([], options)).image, (await capture(replacements, options)).image);
  const edits = async (...args) => (await findings(...args)).causes.map(({ edit }) => edit);

  for (const [title, replacements, expected, options] of [
    ['a shorthand', [padding], ['padding 20px → 24px · .card-body']],
    ['a text', [price], ['text "$319.99" → "$319.90" · td.total']],
    ['a token, with the copies that a build made of it', [token], ['--brand #0d6efd → #6f42c1']],
    ['a custom property', [['--gap: 8px', '--gap: 1rem']], ['--gap 8px → 16px']],
    ['an inherited colour, with currentColor', [['#212529', '#495057']], ['color #212529 → #495057 · body']],
    ['a font size, with em', [['font-size: 20px', 'font-size: 25px']], ['font-size 20px → 25px · .title']],
    ['a class', [['badge ok', 'badge bad']], ['background-color #198754 → #dc3545 (class ok → bad) · span.badge']],
    ['a row among stripes', [row], ['added tr "Sofa $9.00"']],
    ['a first item, which gives the next a separator', [['<ul>', '<ul><li>Shop</li>']], ['added li "Shop"']],
    ['a lost button', [['<button class="btn">Cancel</button>', '']], ['removed button "Cancel"']],
    ['a new order', [['<li>Home</li><li>Orders</li>', '<li>Orders</li><li>Home</li>']], ['moved li "Home" to the end']],
    ['an image', [['/logo.svg?v=1', '/other.svg?v=2']], ['image /logo.svg → /other.svg · img']],
    ['an element that splits a text', [['In the shadow', 'In <b>deep</b> the shadow']], ['added b "deep"']],
    ['a field', [['"Ada"', '"Eve"']], ['text "Ada" → "Eve" · input']],
    ['a tick', [['"checkbox"', '"checkbox" checked']], ['checked false → true · input']],
    ['a shadow root', [['spacing: 1px', 'spacing: 2px']], ['letter-spacing 1px → 2px · .note']],
    ['a frame', [['Framed', 'Famed']], ['text "Framed" → "Famed" · iframe b']],
    [
      'a property that styles lack',
      [['.title {', '.title { font-variant-caps: small-caps;']],
      ['font-variant-caps unset → small-caps · .title'],
    ],
    ['a canvas', [redraw], ['pixels changed · canvas#plot']],
    ["an image's bytes", [['"red"', '"#ee0000"']], ['pixels changed · img']],
    ['a foreign frame', [['Foreign', 'Foreigm']], ['pixels changed · iframe#foreign']],
    ['a canvas that moved', [padding, redraw], ['padding 20px → 24px · .card-body', 'pixels changed · canvas#plot']],
    [
      'a canvas that moved and went blank',
      [padding, ['fillRect', 'clearRect']],
      ['padding 20px → 24px · .card-body', 'pixels changed · canvas#plot'],
    ],
    [
      'a canvas on a new background',
      [['\nbody {', 'body { background: #ffeeaa;'], redraw],
      ['background-color transparent → #ffeeaa · body', 'pixels changed · canvas#plot'],
    ],
    [
      'a canvas in what faded',
      [['\nbody {', 'p { opacity: .5 } body {'], redraw],
      ['opacity 1 → 0.5 · p', 'pixels changed · canvas#plot'],
    ],
    [
      'a refactor that does not show',
      [
        price,
        ['.card-body {', '.card-body { position: relative; z-index: 1;'],
        ['<table>', '<div class="css-1x2y3z"><table>'],
        ['</table>', '</table></div>'],
      ],
      ['text "$319.99" → "$319.90" · td.total'],
    ],
    ['rows pushed out of the viewport', [['<ul>', '<h1>Sale</h1><ul>']], ['added h1 "Sale"'], { fullPage: false }],
    [
      'an element alone',
      [padding, ['<ul>', '<h1>Sale</h1><ul>']],
      ['padding 20px → 24px · .card-body'],
      { element: '.card >> nth=0' },
    ],
    [
      'twice the scale',
      [padding, price, redraw],
      ['text "$319.99" → "$319.90" · td.total', 'padding 20px → 24px · .card-body', 'pixels changed · canvas#plot'],
      { scale: 2 },
    ],
    [
      'a masked text',
      [padding, ['Paid', 'Pain']],
      ['padding 20px → 24px · .card-body'],
      { mask: '.card-body:has(.badge)' },
    ],
    ['WebP', [price], ['text "$319.99" → "$319.90" · td.total'], { type: 'webp' }],
    [
      'a sheet that cannot be read',
      [padding, token],
      ['padding 20px → 24px · .card-body', '--brand #0d6efd → #6f42c1'],
      { foreignSheet: true },
    ],
    [
      'inheritance from such a sheet',
      [
        ['14px', '16px'],
        ['#212529', '#495057'],
      ],
      ['font-size 14px → 16px · body', 'color #212529 → #495057 · body'],
      { foreignSheet: true },
    ],
    [
      'what such a sheet does unrecorded',
      [price, ['.title {', '.title { font-variant-caps: small-caps;']],
      ['text "$319.99" → "$319.90" · td.total', 'moved or resized for no known reason · h2.title'],
      { foreignSheet: true },
    ],
  ]) {
    await t.test(title, async () => assert.deepEqual(await edits(replacements, options), expected));
  }

  await t.test('sizes come from the rules where a browser has no typed styles', async () => {
    const act = (page) => page.evaluate('delete Element.prototype.computedStyleMap');
    assert.deepEqual(await edits([padding], { act, untyped: true }), ['padding 20px → 24px · .card-body']);
  });

  await t.test('an edit beside a new wrapper or row does not ride along with it', async () => {
    const wrapper = [
      ['<table>', '<div><table>'],
      ['</table>', '</table></div>'],
    ];
    assert.deepEqual(await edits([...wrapper, ['.card-body {', '.card-body { color: #ff0000;']]), [
      'color #212529 → #ff0000 · .card-body',
    ]);
    assert.deepEqual(await edits([row, ['odd) td {', 'odd) td { color: #ff0000;']]), [
      'added tr "Sofa $9.00"',
      'color #212529 → #ff0000 · tr:nth-child(2n+1) td',
    ]);
  });

  await t.test('a margin that collapses through its parents is the cause of what it moves', async () => {
    const page = (margin) => `<div><div><p style="margin: 0 0 ${margin}px">One</p></div></div><p>/a<wbr>/b</p>`;
    const { causes } = explain((await shoot(page(50))).image, (await shoot(page(30))).image);
    assert.deepEqual(
      causes.map(({ edit }) => edit),
      ['margin-bottom 50px → 30px · p[style]'],
    );
  });

  await t.test('a cause has its fields, its elements and what it moved', async () => {
    const [{ kind, text, property, from, to, element, elements, regions }] = (await findings([padding])).causes;
    assert.deepEqual(
      [kind, property, from, to, element, elements, regions.length],
      ['style', 'padding', '20px', '24px', '.card-body', 2, 2],
    );
    assert.match(text, /^padding 20px → 24px · \.card-body ×2 · moved \d+ others$/);
  });

  await t.test('one edit has one key in any viewport and company, and different ones never share it', async () => {
    const keys = async (...args) => (await findings(...args)).causes.map(({ key }) => key);
    const [key] = await keys([padding]);
    assert.deepEqual(await keys([padding], { width: 300 }), [key]);
    assert.deepEqual(await keys([padding, redraw]), [key, ...(await keys([redraw]))]);
    assert.notDeepEqual(await keys([redraw]), await keys([[redraw[0], 'fillRect(0, 0, 22, 20)']]));
    assert.notDeepEqual(await keys([['#cccccc', '#ff0000']]), await keys([['2px solid', '2px solid #ff0000']]));
  });

  await t.test('what the page does not explain in another browser is the environment', async () => {
    const blurred = ['<ul>', '<link rel="stylesheet" href="ELSEWHERE/smooth.css"><ul>'];
    const old = await shoot(body, { files, environment: { version: '141.0.2', platform: 'darwin' } });
    const now = await shoot(body.replace(...blurred).replace(...redraw), {
      files: { ...files, '/smooth.css': 'body { -webkit-text-stroke: .3px }' },
    });
    assert.deepEqual(
      explain(old.image, now.image).causes.map(({ kind, edit }) => `${kind}: ${edit}`),
      ['environment: Chromium 141 on macOS → 156 on Linux', 'pixels: pixels changed · canvas#plot'],
    );
  });

  await t.test('masks find just the elements that changed', async () => {
    const { masks } = await findings([price, redraw]);
    const { page } = await shoot(body, { files });
    const found = await Promise.all(
      masks.map((mask) => page.locator(mask).evaluate((element) => element.id || element.textContent)),
    );
    assert.deepEqual(found, ['$319.99', 'plot']);
  });

  await t.test(
    'without a map in the baseline, the element is still named and the keys are those from pixels',
    async () => {
      const [old, now] = [await capture([]), await capture([price])];
      const { causes, mapNotes, masks } = explain(old.plain, now.image);
      assert.deepEqual(
        [causes.map(({ element }) => element), mapNotes, masks.length],
        [['td.total'], ['the expected image has no page map'], 1],
      );
      const bare = explain(old.plain, now.plain);
      assert.deepEqual([bare.causes[0].key, bare.mapNotes], [causes[0].key, undefined]);
    },
  );
});
