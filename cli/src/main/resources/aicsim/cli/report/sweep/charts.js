// A sweep's curves and maps.

/** More curves than this cannot be followed; the maps show them all. */
const MOST_CURVES = 12;

function caseTip(each, view) {
  return tip(
    `${view.measure.title}: ${number(view.measure.of(each))}`,
    ['bound', bound(each.bound).title],
    ...KEYS.map(key => [key.name, key.text(each)]),
  );
}

/** Up to so many, spread evenly from the first to the last. */
function spread(items, most) {
  return items.length <= most
    ? items
    : Array.from({ length: most }, (_, at) => items[Math.round((at * (items.length - 1)) / (most - 1))]);
}

function curvesOption(view) {
  const { across, second, measure } = view;
  const curves = view.isPlane() ? spread(view.curves(), MOST_CURVES) : [];
  const cases = curves.length > 0 ? curves.flat() : view.cases();
  const place = each => [across.number(each), measure.of(each)];
  const figures = cases.map(each => measure.of(each));
  const isGeometric = isSpacedByRatio(across.positionsIn(cases).map(at => across.numbers[at]));
  const ends = second
    ? curves.map(curve => ({ value: place(curve.at(-1)), text: shorten(second.text(curve[0]), 16) }))
    : [];
  const points = pointsByBound(cases.map(each => ({ value: place(each), bound: each.bound, case: () => each })));
  return {
    grid: plotArea({ left: 84, right: second ? 130 : 30 }),
    legend: legend({ data: points.map(series => series.name) }),
    xAxis: across.isNumeric
      ? xAxis(
          across.title,
          isGeometric ? { type: 'log', logBase: 2 } : { min: 'dataMin', max: 'dataMax', splitNumber: 10 },
        )
      : namedAxis(across.texts, { name: across.title, nameLocation: 'middle', nameGap: 26 }),
    yAxis: yAxis(measure.title, { ...scaleFor(figures), nameGap: 68, axisLabel: { formatter: brief } }),
    dataZoom: zoomable(),
    tooltip: tooltip(point => caseTip(point.data.case(), view)),
    series: [
      ...points,
      ...curves
        .filter(() => across.isNumeric || second)
        .map(curve => guide(curve.map(place), { lineStyle: { color: themed('muted'), width: 1, opacity: 0.7 } })),
      captions(ends, { position: 'right' }),
      ...view
        .cliffs()
        .filter(({ before }) => cases.includes(before))
        .map(({ before, after }) =>
          guide([place(before), place(after)], { lineStyle: { color: themed('ink'), width: 3 } }),
        ),
    ],
  };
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
    text: [`${brief(high)}  ${view.measure.title}${isLog ? ', log scale' : ''}`, brief(low)],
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
