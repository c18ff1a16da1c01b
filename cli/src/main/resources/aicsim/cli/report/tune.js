// The page of a search for tilings: the best beside the library's choice, and how they differ.

const TRIALS = [
  ...data.best.map((trial, index) => ({ ...trial, name: `#${index + 1}` })),
  { ...data.library, name: data.given_name },
].map((trial, at) => ({ ...trial, changes: data.changes[at] }));
const GIVEN = data.given_name === 'library' ? "the library's choice" : 'the kernel as given';
const FIGURE = data.search.replayed > 0 ? `mean latency of ${data.stream}` : 'time';
const [best, library] = [TRIALS[0], TRIALS.at(-1)];
const nameOf = ({ name, tiling }) =>
  tiling.base_m
    ? `${name}  ${tiling.strategy} ${tiling.base_m}×${tiling.base_n}×${tiling.base_k}` +
      (tiling.split_k > 1 ? ` /${tiling.split_k}` : '')
    : name;
const trialAxis = width =>
  namedAxis(
    TRIALS.map(trial => (isNarrow(width) ? trial.name : nameOf(trial))),
    { inverse: true },
  );

function timesOption(width) {
  const tieUs = best.latency_us + best.time_us * data.near_tie;
  return {
    grid: plotArea({ left: 10, right: 140, bottom: 26, containLabel: true }),
    xAxis: xAxis(`${FIGURE} (µs)`),
    yAxis: trialAxis(width),
    tooltip: tooltip(({ dataIndex: at }) => tip(nameOf(TRIALS[at]), [FIGURE, duration(TRIALS[at].latency_us)])),
    series: {
      type: 'bar',
      barMaxWidth: 26,
      data: TRIALS.map(trial => ({ value: trial.latency_us, itemStyle: { color: trial === library ? GREY : BLUE } })),
      label: {
        ...barLabel(at => `${duration(TRIALS[at].latency_us)}, ${TRIALS[at].speedup.toFixed(3)}×`),
        distance: 14,
      },
      markLine: {
        silent: true,
        symbol: 'none',
        precision: 6,
        data: [{ xAxis: tieUs }],
        lineStyle: { color: themed('ink') },
        label: {
          position: 'start',
          color: themed('muted'),
          formatter: () => `within ${percent(data.near_tie, 0)} of the best`,
        },
      },
    },
  };
}

function buffersOption(width) {
  const buffers = Object.keys(best.buffers);
  const cells = TRIALS.flatMap((trial, row) =>
    buffers.map((buffer, column) => {
      const { used_bytes: used, available_bytes: available } = trial.buffers[buffer];
      return { value: [column, row, used / available], used, available };
    }),
  );
  const colourOf = share => echarts.color.lerp(share, ramp());
  return {
    grid: plotArea({ left: 10, right: 10, top: 14, bottom: 26, containLabel: true }),
    xAxis: namedAxis(
      buffers.map(buffer => buffer.toUpperCase()),
      { position: 'top' },
    ),
    yAxis: trialAxis(width),
    visualMap: { show: false, min: 0, max: 1, inRange: { color: ramp() } },
    tooltip: tooltip(
      ({
        data: {
          value: [column, row],
          used,
          available,
        },
      }) =>
        tip(
          `${TRIALS[row].name}, ${buffers[column].toUpperCase()}`,
          ['used', `${number(used)} B`],
          ['available', `${number(available)} B`],
        ),
    ),
    series: {
      type: 'heatmap',
      itemStyle: { borderColor: themed('card'), borderWidth: 2 },
      label: { show: true, formatter: ({ value }) => percent(value[2], 0) },
      data: cells.map(cell => ({ ...cell, label: { color: inkOn(colourOf(cell.value[2])) } })),
    },
  };
}

function tilingTable() {
  const keys = distinct(TRIALS.flatMap(trial => Object.keys({ ...trial.tiling, ...trial.changes })));
  const cell = (trial, key) =>
    element(key in trial.changes ? 'b' : 'span.note', String(trial.changes[key] ?? trial.tiling[key] ?? '–'));
  const rows = [
    { name: 'kernel time (µs)', cell: trial => micros(trial.time_us) },
    ...library.neighbours.map(({ name }, at) => ({
      name: `latency of ${name} (µs)`,
      cell: trial => micros(trial.neighbours[at].latency_us),
    })),
    { name: 'bound', cell: trial => boundLabel(trial.bound) },
    { name: 'cores used', cell: trial => trial.cores },
    ...keys.map(key => ({ name: key, cell: trial => cell(trial, key) })),
  ];
  const list = table(rows, [
    textColumn('', row => row.name),
    ...TRIALS.map(trial => textColumn(trial.name, row => row.cell(trial))),
  ]);
  list.querySelector('.scroll').style.maxHeight = 'none';
  return list;
}

function verdict() {
  if (best.speedup <= 1) return `No tiling that was tried beats ${GIVEN}.`;
  const gain = `It is ${best.speedup.toFixed(3)}× as fast as ${GIVEN}, whose ${FIGURE} is ${duration(library.latency_us)}.`;
  return library.near_tie ? `${gain} That is a near-tie, which only the real chip can decide.` : gain;
}

const FORMS = [
  {
    key: 'keys',
    name: 'a line for the kernel',
    help: 'Add it to the kernel: as a line in block style, or after a comma inside braces. It yields to any key that the kernel already has.',
  },
  {
    key: 'kernel',
    name: 'the whole kernel',
    help: 'Put it in place of the kernel: after the dash in block style, or inside the brackets of a list.',
  },
  { key: 'options', name: 'options', help: 'Add them to the same options in aicsim run or aicsim matmul.' },
].filter(form => data.copies.every(copies => form.key in copies));

function copySection() {
  const lines = element('div');
  const show = index => {
    const { key, help } = FORMS[index];
    const texts = data.copies.map(copies => copies[key].join(''));
    refill(
      lines,
      note(help),
      TRIALS.map(({ name }, at) => texts[at] && copyable(name, texts[at])),
    );
  };
  show(0);
  return section(
    'Use a tiling',
    choice(
      'As',
      FORMS.map(form => form.name),
      0,
      show,
    ),
    lines,
  );
}

showPage(
  {
    context: data.chip,
    title: `${data.work}: the best tiling takes ${duration(best.time_us)}`,
    verdicts: [verdict()],
    figures: [
      [number(data.search.simulated), 'tilings simulated'],
      'cuts' in data.search && [
        `${number(data.search.pruned)} of ${number(data.search.cuts)}`,
        'ways to cut the work ruled out by lower bounds',
      ],
      data.search.unfinished > 0 && [number(data.search.unfinished), 'left unfinished by the budget'],
      'cuts' in data.search && [duration(data.search.floor_us), 'lower bound of them all'],
    ],
  },
  pair(
    section('Time', null, new Chart('Time of each tiling', 300, timesOption).node),
    best.buffers && section('Buffer use', null, new Chart('Buffer use of each tiling', 300, buffersOption).node),
  ),
  copySection(),
  section('Tilings', null, note(`Bold: differs from ${GIVEN}.`), tilingTable()),
);
