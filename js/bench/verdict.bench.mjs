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

// Pale, small type is the hardest.
const styles = ['sans-serif', 'serif', 'monospace'].flatMap((family) =>
  [9, 11, 13].map((size) => ({ font: `${size}px ${family}`, color: '#999', scale: 1 })),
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
