// A sweep's curves and maps.

/** More curves than this cannot be followed; the maps show them all. */
const MOST_CURVES = 12;

function caseTip(each, view, changes = []) {
  return tip(
    `${view.measure.title}: ${view.measure.text(each)}`,
    ['bound', bound(each.bound).title],
    ...KEYS.map(key => [key.name, key.text(each)]),
    ...changes.map(change => ['new tiling', change]),
  );
}

/** Up to so many, spread evenly from the first to the last. */
function spread(items, most) {
  return items.length <= most
    ? items
    : Array.from({ length: most }, (_, at) => items[Math.round((at * (items.length - 1)) / (most - 1))]);
}

function curvesOption(view, width) {
  const { across, second, measure } = view;
  const curves = view.isPlane() ? spread(view.curves(), MOST_CURVES) : [];
  const cases = curves.length > 0 ? curves.flat() : view.cases();
  const place = each => [across.number(each), measure.of(each)];
  const figures = cases.map(each => measure.of(each));
  const values = across.positionsIn(cases).map(at => across.numbers[at]);
  const labels = second
    ? cutToFit(
        curves.map(curve => second.text(curve[0])),
        isNarrow(width) ? 60 : 120,
      )
    : [];
  const ends = labels.map((text, at) => ({ value: place(curves[at].at(-1)), text }));
  const points = pointsByBound(cases.map(each => ({ value: place(each), bound: each.bound, case: () => each })));
  const drawn = new Set(cases);
  const retiled = new Map(view.retilings().map(({ after, changes }) => [after, changes]));
  const marks = [
    { name: 'new tiling', symbol: 'rect', symbolSize: 17, marked: [...retiled.keys()] },
    { name: 'knee', symbol: 'circle', symbolSize: 26, marked: view.knees().map(knee => knee.at) },
  ]
    .map(({ marked, ...mark }) => ({
      ...mark,
      type: 'scatter',
      silent: true,
      clip: true,
      progressive: 0,
      itemStyle: { color: 'transparent', borderColor: themed('ink'), borderWidth: 1.2, opacity: 1 },
      data: marked.filter(each => drawn.has(each)).map(place),
    }))
    .filter(mark => mark.data.length > 0);
  return {
    grid: plotArea({ left: 84, right: Math.max(30, 24 + greatest(ends.map(end => textPx(end.text)))) }),
    legend: legend({ data: [...points, ...marks].map(series => series.name) }),
    xAxis: across.isNumeric
      ? xAxis(across.title, isSpacedByRatio(values) ? { type: 'log', logBase: 2 } : linearScale(values))
      : namedAxis(across.texts, { name: across.title, nameLocation: 'middle', nameGap: 26 }),
    yAxis: yAxis(measure.title, { ...scaleFor(figures), nameGap: 68, axisLabel: { formatter: brief } }),
    dataZoom: zoomable(),
    tooltip: tooltip(point => caseTip(point.data.case(), view, retiled.get(point.data.case()))),
    series: [
      ...points,
      ...marks,
      ...curves
        .filter(() => across.isNumeric || second)
        .map(curve => guide(curve.map(place), { lineStyle: { color: themed('muted'), width: 1, opacity: 0.7 } })),
      captions(ends, { position: 'right', distance: 16 }),
      ...view
        .cliffs()
        .filter(({ before }) => drawn.has(before))
        .map(({ before, after }) =>
          guide([place(before), place(after)], { lineStyle: { color: themed('ink'), width: 3 } }),
        ),
    ],
  };
}

/** With a margin, since a point on the very edge may be clipped. */
function linearScale(values) {
  const margin = (values.at(-1) - values[0]) / 50 || 1;
  const axisLabel = { showMinLabel: false, showMaxLabel: false };
  return { min: values[0] - margin, max: values.at(-1) + margin, splitNumber: 10, axisLabel };
}

/** Whether ascending values would crowd the left of a linear axis. */
const isSpacedByRatio = values =>
  values[0] > 0 && values.length > 2 && values[values.length >> 1] < 0.3 * values.at(-1);

/** A heat map over the two keys. `valueOf` gives a case's cell. */
function mapOption(view, valueOf, visualMap) {
  const cases = view.cases();
  const [columns, rows] = view.axes().map(key => key.positionsIn(cases));
  const [columnOf, rowOf] = [columns, rows].map(positions => new Map(positions.map((position, at) => [position, at])));
  const axis = (key, positions, more) =>
    namedAxis(
      positions.map(at => (key.isNumeric ? ALL_DIGITS.format(key.numbers[at]) : key.texts[at])),
      { name: shorten(key.title, 40), ...more },
    );
  return {
    grid: plotArea({ left: 4, right: 12, bottom: 28, top: 52, containLabel: true }),
    xAxis: axis(view.across, columns, { nameLocation: 'middle', nameGap: 26 }),
    yAxis: axis(view.second, rows, { nameGap: 8, nameTextStyle: { align: 'left' } }),
    visualMap: { orient: 'horizontal', left: 'center', top: 0, ...visualMap },
    tooltip: tooltip(point => caseTip(cases[point.dataIndex], view)),
    series: {
      type: 'heatmap',
      progressive: 0,
      itemStyle: { borderColor: themed('card'), borderWidth: cases.length < 1000 ? 1 : 0 },
      data: cases.map(each => [columnOf.get(view.across.of(each)), rowOf.get(view.second.of(each)), valueOf(each)]),
    },
  };
}

function measureMapOption(view) {
  const figures = view.cases().map(each => view.measure.of(each));
  const isLog = scaleFor(figures).type === 'log';
  const scaled = value => (isLog ? Math.log10(value) : value);
  const [low, high] = [least(figures), greatest(figures)];
  return mapOption(view, each => scaled(view.measure.of(each)), {
    min: scaled(low),
    max: scaled(high),
    inRange: { color: ramp() },
    itemWidth: 10,
    hoverLink: false,
    text: [`${view.measure.spell(high)}  ${view.measure.title}${isLog ? ', log scale' : ''}`, view.measure.spell(low)],
  });
}

function boundMapOption(view) {
  const names = boundsAmong(view.cases());
  return mapOption(view, each => names.indexOf(each.bound), {
    type: 'piecewise',
    itemWidth: 14,
    textStyle: { color: themed('ink') },
    pieces: names.map((name, value) => ({ value, label: bound(name).title, color: bound(name).colour })),
  });
}
