// Distributions of latency, as curves and as columns of a table. A point of a curve is [1 / (1 − p), µs].

const PERCENTILES = [
  ['p50', 'p50'],
  ['p90', 'p90'],
  ['p99', 'p99'],
  ['p999', 'p99.9'],
];

/** HdrHistogram's axis: 1 / (1 − p) on a logarithmic scale, so that each further nine takes as much room. */
function percentileAxis(points) {
  return xAxis('percentile', {
    ...decades(1, Math.max(2, greatest(points.map(([oneIn]) => oneIn)) - 0.5)),
    splitNumber: 12,
    axisLabel: { formatter: oneIn => `${ALL_DIGITS.format(100 - 100 / oneIn)}%` },
  });
}

const percentileCurve = (name, points, more) => ({
  type: 'line',
  name,
  data: points,
  symbol: points.length === 1 ? 'circle' : 'none',
  symbolSize: 9,
  ...more,
});

const percentileTooltip = (spell = duration) =>
  tooltip(
    points =>
      tip(
        `percentile ${percent(1 - 1 / points[0].value[0], Math.ceil(Math.log10(points[0].value[0])))}`,
        ...points.map(point => [point.seriesName, spell(point.value[1])]),
      ),
    { trigger: 'axis' },
  );

/** After the first columns come the mean, the percentiles and the maximum of each item's `latency`. */
function percentileTable(items, firstColumns, latency, unit) {
  const column = (key, title) =>
    numberColumn(`${title} (${unit.name})`, item => {
      const figures = latency(item);
      return inUnit(figures[key], unit) + (figures.too_few_samples.includes(key) ? '*' : '');
    });
  const list = table(items, [
    ...firstColumns,
    ...[['mean', 'mean'], ...PERCENTILES, ['max', 'max']].map(([key, title]) => column(key, title)),
  ]);
  const isShort = items.some(item => latency(item).too_few_samples.length > 0);
  return element('div', list, isShort && note('* Too few samples lie beyond this percentile to trust it.'));
}

/** For the context of a page, after a clause. */
const seedsNote = () =>
  data.seeds > 1 ? `; latencies are over ${data.seeds} seeds, and all else is of seed ${data.seed}` : '';
