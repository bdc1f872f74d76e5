// Holds the causes of a pair against the edits that were made.

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
const near = (cause, truth) => truth.boxes.some((box) => cause.regions.some((region) => overlap(box, region)));

/** `border-color` is also told as `border-top-color`, and `padding-left` as `padding`. */
function sameProperty(told, edited) {
  const [a, b] = [told, edited].map((name) => name.replace(/-(top|right|bottom|left)\b/, ''));
  return a === b || (!a.startsWith('--') && (a.startsWith(`${b}-`) || b.startsWith(`${a}-`)) && !/radius/.test(a + b));
}

/** Whether a cause is that edit. */
export function names(cause, truth) {
  if (!truth.kinds.includes(cause.kind)) return false;
  if (truth.mentions) return cause.text.includes(truth.mentions);
  if (truth.properties) return truth.properties.some((property) => sameProperty(cause.property ?? '', property));
  return truth.boxes.length === 0 || near(cause, truth);
}

/**
 * `first`: the edit is the first cause, with at most two others. `named`: each edit of a pair has its own cause.
 * `lost`: an edit of a pair has no cause at all. Where it is not named, a cause must be there that its partner has not alone.
 */
export function judge(cases) {
  const singles = cases.filter(({ truths }) => truths.length === 1);
  const pairs = cases.filter(({ truths }) => truths.length === 2);
  const alone = new Map(singles.map(({ truths, causes }) => [truths[0].seed, causes.map(({ key }) => key)]));
  const named = ({ causes }, truth) => causes.some((cause) => names(cause, truth));
  const lost = (pair, truth, partner) =>
    !named(pair, truth) && pair.causes.every(({ key }) => alone.get(partner.seed).includes(key));
  return {
    singles,
    pairs,
    notFirst: singles.filter(({ truths, causes }) => !names(causes[0], truths[0]) || causes.length > 3),
    notAlone: singles.filter(({ truths, causes }) => !names(causes[0], truths[0]) || causes.length > 1),
    notNamed: pairs.filter((pair) => !pair.truths.every((truth) => named(pair, truth))),
    lost: pairs.filter((pair) => lost(pair, ...pair.truths) || lost(pair, ...pair.truths.toReversed())),
  };
}
