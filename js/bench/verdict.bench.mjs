// The confusion table and the glyph sweep of docs/verdicts.md.
import { explain } from '../../dist/entries/core.mjs';
import { confusion, renderChanges } from '../test/support/changes.mjs';
import { renderGlyphs, sweep } from '../test/support/glyphs.mjs';
import { table } from './measure.mjs';

const fonts = ['14px sans-serif', '11px serif', '16px monospace'];
const changes = await renderChanges({ fonts });
const results = changes.map((change) => ({ ...change, said: explain(change.expected, change.actual).verdict.kind }));
table(`Verdicts on ${results.length} pairs`, confusion(results));
for (const { kind, said, name, variant } of results) if (said !== kind) console.log(`- ${name} (${variant}): ${said}`);

const sizes = [
  [9, 1],
  [10, 1],
  [11, 1],
  [13, 1],
  [16, 1],
  [9, 2],
];
const styles = ['sans-serif', 'serif', 'monospace'].flatMap((family) =>
  sizes.flatMap(([size, scale]) => ['#222', '#999'].map((color) => ({ font: `${size}px ${family}`, color, scale }))),
);
const sweeps = (await renderGlyphs(styles)).map((style) => ({ ...style, ...sweep(style) }));
const total = (count) => sweeps.reduce((sum, result) => sum + count(result), 0);
table(`One glyph for another, in ${styles.length} styles`, [
  {
    pairs: total(({ pairs }) => pairs),
    'not called content': total(({ misjudged }) => misjudged.length),
    "with another pair's key": total(({ confused }) => confused.length),
  },
]);
for (const { font, color, scale, misjudged, confused } of sweeps)
  for (const line of [...misjudged, ...confused]) console.log(`- ${font}, ${color}, ${scale}×: ${line}`);
