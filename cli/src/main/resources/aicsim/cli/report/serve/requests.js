// What requests spent their time on: the median and the p99 one, those over a limit, and the slowest.

const USES = data.use_names.map(([key, title], index) => ({
  key,
  title,
  colour: [ORANGE, PINK, BROWN, SKY, VIOLET, BLUE, YELLOW, GREY, TEAL][index],
}));
const REQUEST_METRICS = METRICS.filter(metric => metric.slowest?.length > 0);
const MOST_MISSED_FIRST = [...REQUEST_METRICS].sort((a, b) => (b.misses ?? 0) - (a.misses ?? 0));

/** A use with a smaller share of a time is left out of its causes. */
const LEAST_CAUSE = 0.05;

const totalUs = spent => sum(Object.values(spent));

/** The table's figure, which its histogram rounds, unless that is over more seeds than the explained request's. */
const percentileUs = (metric, rank) =>
  data.seeds > 1 ? totalUs(metric.explained[rank].spent_us) : metric.latency[rank];

/** The uses that matter, the largest first, each with its `us`. */
const causesOf = spent =>
  USES.map(use => ({ ...use, us: spent[use.key] }))
    .filter(cause => cause.us >= LEAST_CAUSE * totalUs(spent))
    .sort((a, b) => b.us - a.us);

function spentSection() {
  const rows = REQUEST_METRICS.flatMap(metric => [
    ...Object.entries(metric.explained).map(([rank, request]) => ({
      name: `${metric.name}, ${rank}`,
      subject: `request ${request.number}, of ${count(request.input_tokens, 'token')} in and ${number(request.output_tokens)} out`,
      spent: request.spent_us,
      us: percentileUs(metric, rank),
    })),
    metric.misses > 0 && {
      name: `${metric.name}, over the limit`,
      subject: `the mean of ${count(metric.misses, 'request')}`,
      spent: metric.misses_spent_us,
      us: totalUs(metric.misses_spent_us),
    },
  ]).filter(Boolean);
  return section(
    'Where the time goes',
    null,
    note(
      'Each bar is the request at that percentile, or the mean of those over the limit, to the scale of its own time.',
    ),
    new Chart('Where the time goes', 84 + 30 * rows.length, () => spentOption(rows)).node,
  );
}

function spentOption(rows) {
  const uses = USES.filter(use => rows.some(row => row.spent[use.key] !== 0));
  const shareOf = (row, use) => (100 * row.spent[use.key]) / totalUs(row.spent);
  const axisOf = (names, more) => namedAxis(names, { inverse: true, ...more });
  return {
    grid: plotArea({ left: 10, right: 10, bottom: 26, containLabel: true }),
    legend: legend(),
    xAxis: xAxis('share of the time (%)', { max: ({ max }) => Math.round(max) }),
    yAxis: [
      axisOf(rows.map(row => row.name)),
      axisOf(
        rows.map(row => briefDuration(row.us)),
        { axisLine: { show: false } },
      ),
    ],
    tooltip: tooltip(({ dataIndex }) => {
      const { name, subject, spent } = rows[dataIndex];
      return tip(`${name}: ${subject}`, ...uses.map(use => [use.title, briefDuration(spent[use.key])]));
    }),
    series: uses.map(use => ({
      type: 'bar',
      stack: 'spent',
      barMaxWidth: 22,
      name: use.title,
      color: use.colour,
      data: rows.map(row => shareOf(row, use)),
      label: {
        show: true,
        color: inkOn(use.colour),
        formatter: ({ value, dataIndex }) => (value > 8 ? briefDuration(rows[dataIndex].spent[use.key]) : ''),
      },
    })),
  };
}

function slowestSection() {
  const [first] = MOST_MISSED_FIRST;
  const list = element('div', slowestTable(first));
  const names = REQUEST_METRICS.map(metric => metric.name);
  return section(
    'The slowest requests',
    choice('By', names, names.indexOf(first.name), index => list.replaceChildren(slowestTable(REQUEST_METRICS[index]))),
    METRICS.some(hasLimit) && note('A time in bold is over its limit.'),
    list,
  );
}

function slowestTable(ranked) {
  const latencyColumn = metric =>
    timeColumn(metric.name, request => request[`${metric.key}_us`], {
      unit: MILLISECONDS,
      dress: (text, us) => element(us > metric.limit_us ? 'b' : 'span', text),
    });
  const causes = ({ spent_us: spent }) =>
    element(
      'span.causes',
      causesOf(spent).map((cause, at) => [
        at > 0 && ' ',
        keyed(cause.colour, `${cause.title} ${percent(cause.us / totalUs(spent), 0)}`),
      ]),
    );
  return table(ranked.slowest, [
    numberColumn('request', request => String(request.number)),
    ...REQUEST_METRICS.map(latencyColumn),
    textColumn(`its ${ranked.name} went on`, causes),
    timeColumn('arrives at', request => request.arrival_us),
    numberColumn('tokens in', request => number(request.input_tokens)),
    numberColumn('cached', request => request.cached_tokens > 0 && number(request.cached_tokens)),
    numberColumn('tokens out', request => number(request.output_tokens)),
    numberColumn('pre-emptions', request => request.preemptions > 0 && number(request.preemptions)),
  ]);
}
