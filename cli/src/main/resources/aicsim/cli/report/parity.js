// One time against another, around the line on which they are equal.

/** The bands of error that are shaded, the wider first. */
const BANDS = [0.15, 0.05];
const PARITY_KEY = `Colour and shape give the simulated bound. The bands are ±${percent(BANDS[1], 0)} and ±${percent(BANDS[0], 0)}.`;

/** Points are {value: [reference, time], bound}, and `describe` makes a point's tooltip. */
function parityOption(points, names, describe) {
  const scale = timeDecades(points.flatMap(point => point.value));
  const corners = share =>
    [
      [scale.min, 1 - share],
      [scale.max, 1 - share],
      [scale.max, 1 + share],
      [scale.min, 1 + share],
    ].map(([us, factor]) => [us, us * factor]);
  return {
    grid: plotArea(),
    legend: legend(),
    xAxis: xAxis(`${names.reference} time`, scale),
    yAxis: yAxis(`${names.subject} time`, { ...scale, nameGap: 56 }),
    tooltip: tooltip(point => describe(point.data)),
    series: [
      ...pointsByBound(points),
      ...BANDS.map(share => band(share, corners(share))),
      guide([
        [scale.min, scale.min],
        [scale.max, scale.max],
      ]),
    ],
  };
}

function band(share, corners) {
  const fill = echarts.color.modifyAlpha(GREY, share === BANDS[0] ? 0.18 : 0.32);
  return {
    type: 'custom',
    silent: true,
    clip: true,
    z: 1,
    data: [corners[0]],
    renderItem: (_, api) => ({
      type: 'polygon',
      shape: { points: corners.map(corner => api.coord(corner)) },
      style: { fill },
    }),
  };
}
