// The page of a validation: a model's times against the reference, how its errors spread, and its worst cases.

const MOST_WORST = 15;
const MODELS = { simulation: 'simulation', roofline: 'roofline', analytic: 'closed form', predicted: 'prediction' };
const NAMES = { subject: MODELS[data.subject], reference: data.reference };

/** The largest error first. */
const CASES = data.cases.map(([label, kernel, chip, name, referenceUs, timeUs, cause, source, remark]) => ({
  source,
  remark,
  label,
  kernel,
  chip,
  bound: name,
  referenceUs,
  timeUs,
  cause,
  error: timeUs / referenceUs - 1,
}));
const overall = data.models.find(([model]) => model === data.subject)?.[1];

const pointsOf = valueOf => CASES.map((each, index) => ({ value: valueOf(each), bound: each.bound, index }));

function caseTip({ index }) {
  const each = CASES[index];
  return tip(
    each.label,
    ['kernel', each.kernel],
    ['chip', each.chip],
    [NAMES.reference, duration(each.referenceUs)],
    [NAMES.subject, duration(each.timeUs)],
    ['error', signed(percent(each.error))],
    each.cause && ['main cause', each.cause],
    each.source && ['source', each.source],
    each.remark && ['note', each.remark],
  );
}

function errorsOption() {
  const scale = timeDecades(CASES.map(each => each.referenceUs));
  const corners = share => [
    [scale.min, -share],
    [scale.max, -share],
    [scale.max, share],
    [scale.min, share],
  ];
  const errors = [...CASES.map(each => each.error), -BANDS[0], BANDS[0]];
  return {
    grid: plotArea(),
    legend: legend(),
    xAxis: xAxis(`${NAMES.reference} time`, { ...scale, axisLine: { onZero: false } }),
    yAxis: yAxis('error (%)', {
      min: Math.floor(10 * least(errors)) / 10,
      max: Math.ceil(10 * greatest(errors)) / 10,
      axisLabel: { formatter: share => number(100 * share) },
    }),
    dataZoom: zoomable({ yAxisIndex: 0 }),
    tooltip: tooltip(point => caseTip(point.data)),
    series: [
      ...pointsByBound(pointsOf(each => [each.referenceUs, each.error])),
      ...BANDS.map(share => band(share, corners(share))),
      guide([
        [scale.min, 0],
        [scale.max, 0],
      ]),
    ],
  };
}

/** Rows are pairs of a name and its errors. */
function errorTable(title, rows) {
  return table(rows, [
    textColumn(title, ([name]) => name || '(none)'),
    numberColumn('cases', ([, errors]) => number(errors.count)),
    ...['median', 'mean', 'p90', 'max'].map(key => numberColumn(key, ([, errors]) => percent(errors[key]))),
    numberColumn('bias', ([, errors]) => signed(percent(errors.bias))),
  ]);
}

function causesOption() {
  const biases = data.causes.map(([, errors]) => 100 * errors.bias);
  return {
    grid: plotArea({ left: 10, right: 60, top: 10, bottom: 26, containLabel: true }),
    xAxis: xAxis('mean share of the simulated time (%)'),
    yAxis: namedAxis(
      data.causes.map(([name]) => name),
      { inverse: true },
    ),
    tooltip: tooltip(({ dataIndex: at }) => tip(data.causes[at][0], ['mean share', signed(percent(biases[at] / 100))])),
    series: { type: 'bar', color: BLUE, data: biases, label: barLabel(at => signed(percent(biases[at] / 100))) },
  };
}

function caseSections() {
  const parity = new Chart('Predicted against reference', 440, () =>
    parityOption(
      pointsOf(each => [each.referenceUs, each.timeUs]),
      NAMES,
      caseTip,
    ),
  );
  const groupSection = ({ by, rows, count: all }) =>
    section(
      `Error by ${by}`,
      null,
      all > rows.length && note(`Summarised: the first ${rows.length} of ${number(all)}.`),
      errorTable(by, rows),
    );
  return [
    pair(
      section(`The ${NAMES.subject} against the ${NAMES.reference} time`, null, note(PARITY_KEY), parity.node),
      section(
        'Error',
        null,
        note(`Below zero, the ${NAMES.subject} is too fast. `, PARITY_KEY, hint(' Ctrl + wheel zooms.')),
        new Chart('Error against reference', 440, errorsOption).node,
      ),
    ),
    section(
      'Worst cases',
      null,
      table(CASES.slice(0, MOST_WORST), [
        textColumn('case', each => each.label),
        numberColumn('error', each => signed(percent(each.error))),
        numberColumn(`${NAMES.reference} (µs)`, each => micros(each.referenceUs)),
        numberColumn(`${NAMES.subject} (µs)`, each => micros(each.timeUs)),
        textColumn('kernel', each => each.kernel),
        textColumn('chip', each => each.chip),
        textColumn('bound', each => boundLabel(each.bound)),
        textColumn('main cause', each => each.cause),
        textColumn('source', each => each.source),
        textColumn('note', each => each.remark),
      ]),
    ),
    pair(
      data.causes?.length > 0 &&
        section(
          'What the simulation adds to the closed form',
          null,
          new Chart('Causes of the gap', 300, causesOption).node,
        ),
      data.models.length > 1 &&
        section(
          'Error by model',
          null,
          errorTable(
            'model',
            data.models.map(([model, errors]) => [MODELS[model], errors]),
          ),
        ),
      data.groups.filter(group => group.rows.length > 0).map(groupSection),
    ),
  ];
}

function badRowSection() {
  return section(
    'Cases that could not run',
    null,
    data.bad_count > data.bad_rows.length &&
      note(`The first ${data.bad_rows.length} of ${number(data.bad_count)}; --out lists all.`),
    table(data.bad_rows, [textColumn('case', ([label]) => label), textColumn('reason', ([, reason]) => reason)]),
  );
}

const [rightPairs, allPairs] = data.pairs ?? [0, 0];
showPage(
  {
    context: `Validation against ${NAMES.reference} times`,
    title: overall
      ? `The ${NAMES.subject} has a median error of ${percent(overall.median)} over ${count(overall.count, 'case')}`
      : 'No case ran',
    verdicts: [
      ...data.failures.map(failure => [element('b', 'Failed: '), `${failure}.`]),
      overall?.count > CASES.length &&
        `Summarised: the charts show ${count(CASES.length, 'case')}, the worst and a random draw of the rest. Figures are of all.`,
    ],
    figures: !overall
      ? []
      : [
          [percent(overall.mean), 'mean absolute error'],
          [percent(overall.p90), 'at the 90th percentile'],
          [percent(overall.max), 'at most'],
          [signed(percent(overall.bias)), 'bias: the mean signed error'],
          allPairs > 0 && [`${number(rightPairs)} of ${number(allPairs)}`, 'pairs in the right order'],
        ],
  },
  overall && caseSections(),
  data.bad_count > 0 && badRowSection(),
);
