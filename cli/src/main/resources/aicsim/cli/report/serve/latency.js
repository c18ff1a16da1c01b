// The latencies of a served model, by percentile and against the limits of its SLO.

const served = data.serve;

/** Those that have samples. One that requests have also has `explained`, `slowest` and, under an SLO, `limit_us`. */
const METRICS = [
  ['ttft', 'time to first token'],
  ['tpot', 'time per output token'],
  ['itl', 'time between tokens'],
  ['e2e', 'time to last token'],
]
  .map(([key, meaning]) => ({
    key,
    name: key.toUpperCase(),
    meaning,
    latency: served[`${key}_us`],
    ...data.metrics[key],
  }))
  .filter(metric => metric.latency.count > 0);

const hasLimit = metric => metric.limit_us !== undefined;

function latencySection() {
  const curves = METRICS.map(
    metric => new Chart(`${metric.name} by percentile`, 230, () => latencyOption(metric)).node,
  );
  const columns = [
    textColumn('latency', metric => metric.name),
    numberColumn('samples', metric => number(metric.latency.count)),
    numberColumn('limit (ms)', metric => hasLimit(metric) && number(metric.limit_us / MILLISECONDS.us)),
    numberColumn(
      data.seeds > 1 ? `over it with seed ${data.seed}` : 'over it',
      metric => hasLimit(metric) && number(metric.misses),
    ),
  ];
  return section(
    'Latency by percentile',
    null,
    served.tpot_us.count === 0 && note('Every output is one token long, so there is no TPOT and no ITL.'),
    pair(curves),
    percentileTable(METRICS, columns, metric => metric.latency, MILLISECONDS),
  );
}

function latencyOption(metric) {
  const points = metric.latency.curve;
  const limits = hasLimit(metric) ? [metric.limit_us] : [];
  const across = percentileAxis(points);
  const limitLine = us =>
    guide(
      [
        [across.min, us],
        [across.max, us],
      ],
      { lineStyle: { color: themed('ink'), width: 1, type: 'dashed' }, tooltip: { show: false } },
    );
  return {
    title: { text: `${metric.name}: ${metric.meaning}`, left: 65, top: 6 },
    grid: plotArea({ right: 36 }),
    xAxis: across,
    yAxis: latencyAxis([...points.map(([, us]) => us), ...limits]),
    tooltip: percentileTooltip(briefDuration),
    series: [
      percentileCurve(metric.name, points, { color: BLUE }),
      ...limits.flatMap(us => [
        limitLine(us),
        captions([{ value: [across.max, us], text: `limit ${briefDuration(us)}` }], {
          position: [-4, -14],
          align: 'right',
        }),
      ]),
    ],
  };
}

function latencyAxis(times) {
  if (scaleFor(times).type === 'log') return timeDecades(times);
  const unit = timeUnit(greatest(times));
  return { type: 'value', axisLabel: { formatter: us => `${number(us / unit.us)} ${unit.name}` } };
}
