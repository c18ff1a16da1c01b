// How the timeline's marks look, and what their tooltips say.

const LABEL_FONT = '11px sans-serif';

/** A series of marks, each placed as {mark, row, index of the row}. */
function bars(placed, more) {
  const muted = themed('muted');
  return {
    type: 'custom',
    clip: true,
    progressive: 0,
    encode: { x: [0, 1], y: 2 },
    data: placed.map(({ mark, index }) => [mark.from, mark.to, index]),
    renderItem: ({ dataIndex, coordSys }, api) => {
      const { mark, row, index } = placed[dataIndex];
      const [left, middle] = api.coord([mark.from, index]);
      const x = Math.max(left, coordSys.x);
      const right = Math.min(api.coord([mark.to, index])[0], coordSys.x + coordSys.width);
      const height = api.size([0, 1])[1] * 0.8;
      const box = { x, y: middle - height / 2, width: Math.max(0.5, right - x), height };
      const children = mark.isProjected
        ? gapShapes(box, muted, row instanceof Lane)
        : 'busy' in mark
          ? summaryShapes(mark, row, box)
          : sliceShapes(mark, row, box, muted);
      return { type: 'group', children, $mergeChildren: false };
    },
    ...more,
  };
}

const rectangle = (shape, fill, opacity = 1) => ({ type: 'rect', shape, style: { fill, opacity } });

/** In a stream's row it veils the kernel that it is part of. */
function gapShapes(box, muted, isInLane) {
  const style = { fill: isInLane ? 'transparent' : themed('card'), stroke: muted, lineDash: [3, 3], lineWidth: 1 };
  const text = { text: 'projected', fill: muted, font: LABEL_FONT, align: 'center', verticalAlign: 'middle' };
  const label = { type: 'text', silent: true, style: { ...text, x: box.x + box.width / 2, y: box.y + box.height / 2 } };
  const outline = { type: 'rect', shape: box, style: { ...style, opacity: 0.75 } };
  return !isInLane && box.height > 16 && box.width > 60 ? [outline, label] : [outline];
}

/** Busy time rises from the floor, and stalls lie on top of it. Whole pixels leave no seams between neighbours. */
function summaryShapes({ busy, waiting, cause }, lane, box) {
  const x = Math.round(box.x);
  const width = Math.max(1, Math.round(box.x + box.width) - x);
  const band = (floor, share) => ({
    x,
    width,
    y: box.y + box.height * (1 - floor - share),
    height: box.height * share,
  });
  return [rectangle(band(0, busy), lane.pipe.colour), rectangle(band(busy, waiting), cause?.colour ?? GREY, 0.3)];
}

function sliceShapes(mark, row, whole, muted) {
  const box = { ...whole, width: whole.width > 3 ? whole.width - 1 : whole.width };
  /** The first of the texts that fits, if any. */
  const label = (texts, fill, y) =>
    texts
      .filter(
        text => box.height > 16 && box.width > 20 && echarts.format.getTextRect(text, LABEL_FONT).width + 4 < box.width,
      )
      .slice(0, 1)
      .map(text => ({
        type: 'text',
        silent: true,
        style: { text, fill, x: box.x + box.width / 2, y, align: 'center', verticalAlign: 'middle', font: LABEL_FONT },
      }));
  if (mark.isCritical) return [rectangle({ ...whole, y: whole.y - 3, height: 3 }, themed('ink'))];
  if (mark.cause) {
    const line = { ...box, y: box.y + box.height - 6, height: 4 };
    const texts = ['waits for ', 'for ', ''].map(words => words + mark.cause.title);
    return [rectangle(box, 'transparent'), rectangle(line, mark.cause.colour), ...label(texts, muted, line.y - 8)];
  }
  const colour = mark.colour ?? row.pipe?.colour ?? row.colour;
  const ink = mark.isPale ? muted : inkOn(colour);
  return [
    rectangle(box, colour, mark.isPale ? 0.25 : 1),
    ...label([mark.name, shorten(mark.name, 16)], ink, box.y + box.height / 2),
  ];
}

function describe({ mark, row }) {
  const unit = timeUnit(RUN_US);
  const when = [
    ['starts at', `${ALL_DIGITS.format(mark.from / unit.us)} ${unit.name}`],
    [mark.launchUs > 0 ? 'lasts, with its launch' : 'lasts', duration(mark.timeUs ?? mark.to - mark.from)],
  ];
  if (mark.isProjected) return tip(`${row.title}: projected, not simulated`, ...when);
  if (mark.colour) return tip(`On the critical path: ${mark.name}`, mark.where && ['on', mark.where], ...when);
  if ('busy' in mark) {
    const stalled = mark.waiting > 0 && ['stalled', `${percent(mark.waiting, 0)}, mostly for ${mark.cause.title}`];
    return tip(`${row.title}, summarised`, ['busy', percent(mark.busy, 0)], stalled, ...when);
  }
  if (mark.cause) return tip(`${row.title} waits for ${mark.cause.title}`, ['flag', mark.name], ...when);
  const amountName = { cube: 'MACs', vector: 'elements' }[row.pipe?.key] ?? 'bytes';
  const rate = amountName === 'bytes' &&
    mark.to > mark.from && ['rate', `${bytes((1e6 * mark.amount) / (mark.to - mark.from))}/s`];
  return tip(
    `${row.title}: ${mark.name}`,
    ...when,
    ...(mark.amount > 0 ? [[amountName, number(mark.amount)], rate] : []),
  );
}
