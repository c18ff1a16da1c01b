// Where a key stops paying, or starts to cost: the point of a curve at which a slope meets a level stretch.

/** The slope must change the figure by this share, and be this many times as steep as the level stretch. */
const LEAST_SLOPE = 0.05;
const LEAST_BEND = 3;

/** The level stretch must be this share of the curve's width and steps, or a staircase's end would be one. */
const LEAST_LEVEL = 0.1;

/** Logarithms if all values have one, so that 1 / x and x² are straight. */
const straightened = values => (least(values) > 0 ? values.map(Math.log) : values);

/** By how much of its highest figure a stretch of a curve changes. */
function changeOver(cases, measure) {
  const figures = cases.map(each => measure.of(each));
  return greatest(figures) > 0 ? 1 - least(figures) / greatest(figures) : 0;
}

/**
 * The knee is the case farthest from the line between a curve's ends, if the curve bends enough there. Gives {at,
 * levelFrom, level, slope}: that case, whether the level stretch starts or ends at it, and the cases on its two sides.
 */
function kneeOf(curve, key, measure) {
  const xs = straightened(curve.map(each => key.number(each)));
  const ys = straightened(curve.map(each => measure.of(each)));
  const width = xs.at(-1) - xs[0];
  const at = maxBy([...curve.keys()], index =>
    Math.abs(ys[index] - ys[0] - ((xs[index] - xs[0]) * (ys.at(-1) - ys[0])) / width),
  );
  const side = (first, last) => {
    const own = ys.slice(first, last + 1);
    const length = xs[last] - xs[first];
    return { first, length, cases: curve.slice(first, last + 1), steepness: (greatest(own) - least(own)) / length };
  };
  const [level, slope] = [side(0, at), side(at, curve.length - 1)].sort((a, b) => a.steepness - b.steepness);
  const bends =
    level.length >= LEAST_LEVEL * width &&
    level.cases.length - 1 >= LEAST_LEVEL * (curve.length - 1) &&
    slope.steepness >= LEAST_BEND * level.steepness &&
    changeOver(slope.cases, measure) >= LEAST_SLOPE;
  return bends ? { at: curve[at], levelFrom: level.first > 0, level: level.cases, slope: slope.cases } : null;
}

/** The bounds at a knee's two neighbours, from the left, or the one that both have. */
function boundsAt({ levelFrom, level, slope }) {
  const [left, right] = levelFrom ? [slope, level] : [level, slope];
  return distinct([left.at(-2).bound, right[1].bound]);
}

function kneeVerdict(view) {
  const { across, second, measure } = view;
  const [curves, knees] = [view.lines().filter(curve => curve.length > 2), view.knees()];
  if (curves.length === 0) return null;
  const held = [...view.held].map(([key, position]) => `${key.name} = ${key.texts[position]}`);
  const where = held.length > 0 && ` With ${held.join(', ')}.`;
  const most = stretches =>
    `${stretches.length > 1 ? 'at most ' : ''}${percent(greatest(stretches.map(cases => changeOver(cases, measure))))}`;
  if (knees.length === 0) {
    const isFlat = curves.every(curve => changeOver(curve, measure) < LEAST_SLOPE);
    const finding = isFlat ? `changes by ${most(curves)}` : 'does not level off at either end';
    return named(`No knee along ${across.name}`, `${measure.label} ${finding}.`, where);
  }
  const alike = maxBy([...groupBy(knees, knee => knee.levelFrom).values()], group => group.length);
  const [first, last] = [-1, 1].map(sign => maxBy(alike, knee => sign * across.number(knee.at)));
  const on = knee => across.text(knee.at) + (second ? ` for ${second.name} = ${second.text(knee.at)}` : '');
  const isOnePlace = across.number(first.at) === across.number(last.at);
  const place = !isOnePlace
    ? `${on(first)}, up to ${on(last)}`
    : alike.length === 1
      ? on(first)
      : across.text(first.at);
  const turns = distinct(
    alike.map(knee =>
      boundsAt(knee)
        .map(name => bound(name).title)
        .join(' to '),
    ),
  );
  const onSlope = percent(greatest(alike.map(knee => changeOver(knee.slope, measure))));
  return named(
    `Knee at ${across.name} = ${place}`,
    `${first.levelFrom ? 'from there on' : 'up to there'}, ${measure.label} changes by ${most(alike.map(knee => knee.level))}`,
    `, against ${alike.length > 1 ? 'up to ' : ''}${onSlope} ${first.levelFrom ? 'before' : 'after'}.`,
    turns.length === 1 && boundsAt(first).length > 1 && ` The bound turns there from ${turns[0]}.`,
    alike.length < curves.length && ` That holds for ${alike.length} of ${curves.length} curves.`,
    where,
  );
}
