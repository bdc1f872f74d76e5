import assert from 'node:assert/strict';
import { test } from 'node:test';
import { explain } from '../../dist/entries/core.mjs';
import { renderChanges } from './support/changes.mjs';
import { renderGlyphs, sweep } from './support/glyphs.mjs';

test('verdicts on changes that Chromium renders', async (t) => {
  const results = (await renderChanges()).map((change) => ({ ...change, ...explain(change.expected, change.actual) }));
  const named = (name) => results.filter((result) => result.name === name);

  await t.test('every change but noise gets its own kind', () => {
    const wrong = results.filter(({ kind, verdict }) => kind !== 'noise' && verdict.kind !== kind);
    assert.deepEqual(
      wrong.map(({ name, variant, verdict }) => `${name} (${variant}): ${verdict.text}`),
      [],
    );
  });

  await t.test('nine tenths of the noise is called noise, and the rest a real change', () => {
    const said = results.filter(({ kind }) => kind === 'noise').map(({ verdict }) => verdict.kind);
    assert.ok(said.every((kind) => ['noise', 'content', 'color'].includes(kind)));
    assert.ok(said.filter((kind) => kind === 'noise').length >= 0.9 * said.length, said.join());
  });

  await t.test('a digit below a banner is one small region after the shift', () => {
    for (const { shifts, regions, scale } of named('a digit changes below a banner')) {
      assert.deepEqual(shifts, [{ y: 37 * scale, rows: 24 * scale }]);
      assert.equal(regions.length, 1);
      assert.ok(regions[0].width <= 12 * scale && regions[0].y > 61 * scale, JSON.stringify(regions));
    }
  });

  await t.test(
    'one colour has one key in any theme and at any scale, and another digit beside it is a cause too',
    () => {
      const keys = named('a button turns red').map(({ causes }) => causes.map(({ key }) => key).join());
      assert.deepEqual(keys, Array(4).fill(named('a button turns red')[0].causes[0].key));
      for (const { causes, scale } of named('a digit changes in text that turns red')) {
        assert.deepEqual([causes[0].kind, causes[1].kind], ['pixels', 'color']);
        // At scale 1, thin text may be named by a shade.
        if (scale === 2) assert.deepEqual([causes.length, causes[1].to], [2, '#dc2626']);
      }
    },
  );
});

test('no small glyph is taken for another, and no two changes of glyph share a key', async () => {
  const [style] = await renderGlyphs([{ font: '10px sans-serif', color: '#555', scale: 1 }]);
  const { pairs, ...wrong } = sweep(style);
  assert.ok(pairs > 3000);
  assert.deepEqual(wrong, { misjudged: [], confused: [] });
});
