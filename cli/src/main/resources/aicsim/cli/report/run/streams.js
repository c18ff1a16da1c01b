// A study of streams: what each loses to the others and through what, and its latency by percentile.

const MEASURES = ['request', 'kernel', 'tile', 'transfer'];

const latencyOf = (stream, measure) => stream[measure === 'request' ? 'latency_us' : `${measure}_latency_us`];
const aloneLatencyOf = (stream, measure) => (measure === 'request' ? stream.alone_latency_us : undefined);

function streamSections() {
  const height = 110 + (data.streams.length > 4 ? 34 : 52) * data.streams.length;
  return [
    data.stream_count > 1 &&
      pair(
        section(
          'Alone against shared',
          null,
          note('Mean request latency. Each stream is drawn to the scale of its own time alone.'),
          new Chart('Alone against shared', height, aloneOption).node,
        ),
        section(
          'Slowdown by cause',
          null,
          note('What sharing each resource adds, with the queueing that it brings about.'),
          new Chart('Slowdown by cause', height, causesOption).node,
        ),
      ),
    latencySection(),
  ];
}

const streamAxis = () =>
  namedAxis(
    data.streams.map(stream => stream.name),
    { inverse: true },
  );

function aloneOption() {
  const bar = (name, color, field) => ({
    type: 'bar',
    name,
    color,
    barGap: '10%',
    barMaxWidth: 22,
    data: data.streams.map(stream => stream[field].mean / stream.alone_latency_us.mean),
    label: barLabel(at => duration(data.streams[at][field].mean)),
  });
  return {
    grid: plotArea({ left: 10, right: 70, bottom: 26, containLabel: true }),
    legend: legend(),
    xAxis: xAxis('latency (× alone)'),
    yAxis: streamAxis(),
    tooltip: tooltip(({ dataIndex }) => {
      const { name, alone_latency_us: alone, latency_us: request, slowdown } = data.streams[dataIndex];
      return tip(
        name,
        ['alone', duration(alone.mean)],
        ['shared', duration(request.mean)],
        ['slowdown', `${fixed(slowdown, 2)}×`],
      );
    }),
    series: [bar('alone', GREY, 'alone_latency_us'), bar('shared', BLUE, 'latency_us')],
  };
}

function causesOption() {
  const causes = data.resource_names.map(([key, name], index) => ({
    name,
    colour: [ORANGE, BROWN, SKY, VIOLET, BLUE, PINK][index],
    shares: data.streams.map(stream => (100 * stream.added_us[key]) / stream.alone_latency_us.mean),
  }));
  const largest = greatest(causes.flatMap(cause => cause.shares.map(Math.abs)));
  return {
    grid: plotArea({ left: 10, bottom: 26, containLabel: true }),
    legend: legend(),
    xAxis: xAxis('added to mean latency (% of alone)'),
    yAxis: streamAxis(),
    tooltip: tooltip(({ dataIndex }) => {
      const { name, added_us } = data.streams[dataIndex];
      return tip(name, ...data.resource_names.map(([key, cause]) => [cause, signed(duration(added_us[key]))]));
    }),
    series: causes
      .filter(cause => cause.shares.some(Boolean))
      .map(({ name, colour, shares }) => ({
        type: 'bar',
        stack: 'added',
        barMaxWidth: 30,
        name,
        color: colour,
        data: shares,
        label: {
          show: true,
          color: inkOn(colour),
          formatter: ({ value }) => (Math.abs(value) > largest / 6 ? signed(percent(value / 100)) : ''),
        },
      })),
  };
}

function latencySection() {
  const measures = MEASURES.filter(measure => data.streams.some(stream => latencyOf(stream, measure).count > 0));
  // A handful of requests makes no curve, but their tiles or transfers do. Only requests compare with a run alone.
  const makesCurve = each => data.streams.some(stream => latencyOf(stream, each).count >= 10);
  let measure = (data.stream_count === 1 && measures.find(makesCurve)) || measures[0];
  const chart = new Chart('Latency by percentile', 340, () => percentileOption(measure));
  const figures = element('div', latencyTable(measure));
  const measureChoice = choice('Of each', measures, measures.indexOf(measure), index => {
    measure = measures[index];
    chart.draw();
    refill(figures, latencyTable(measure));
  });
  return section('Latency by percentile', measureChoice, chart.node, figures);
}

function percentileOption(measure) {
  const curves = data.streams
    .flatMap((stream, index) => [
      {
        name: `${data.stream_count > 1 ? 'shared' : 'stream'}: ${stream.name}`,
        points: latencyOf(stream, measure).curve,
        type: 'solid',
        index,
      },
      {
        name: `alone: ${stream.name}`,
        points: aloneLatencyOf(stream, measure)?.curve ?? [],
        type: 'dashed',
        index,
      },
    ])
    .filter(curve => curve.points.length > 0);
  const all = curves.flatMap(curve => curve.points);
  return {
    grid: plotArea({ right: 36 }),
    legend: legend({ itemWidth: 26, itemStyle: { opacity: 0 } }),
    xAxis: percentileAxis(all),
    yAxis: yAxis(`${measure} latency (µs)`, { ...scaleFor(all.map(([, us]) => us)), scale: false }),
    tooltip: percentileTooltip(),
    series: curves.map(({ name, points, type, index }) =>
      percentileCurve(name, points, { color: seriesColour(index), lineStyle: { type } }),
    ),
  };
}

/** With several streams, each has a row of its requests alone under that of the shared chip. */
function latencyTable(measure) {
  const rows = data.streams
    .flatMap(stream => [
      { stream, runs: 'shared', latency: latencyOf(stream, measure) },
      { stream, runs: 'alone', latency: aloneLatencyOf(stream, measure) },
    ])
    .filter(row => row.latency?.count > 0);
  const columns = [
    textColumn('stream', row => row.stream.name),
    data.stream_count > 1 && textColumn('chip', row => row.runs),
    textColumn('cores', row => row.stream.cores),
    numberColumn('load', row => row.runs === 'shared' && row.stream.load?.toFixed(2)),
    numberColumn(`${measure}s`, row => number(row.latency.count)),
  ];
  return [
    percentileTable(rows, columns, row => row.latency, MICROSECONDS),
    data.stream_count > 1 && measure !== 'request' && note('Only requests are also timed alone.'),
  ];
}
