// The page of a search for tilings: the best beside the library's choice, and how they differ.

const TRIALS = [
  ...data.best.map((trial, index) => ({ ...trial, name: `#${index + 1}` })),
  { ...data.library, name: 'library' },
];
const [best, library] = [TRIALS[0], TRIALS.at(-1)];
const nameOf = ({ name, tiling }) =>
  `${name}  ${tiling.strategy} ${tiling.base_m}×${tiling.base_n}×${tiling.base_k}` +
  (tiling.split_k > 1 ? ` /${tiling.split_k}` : '');
const trialAxis = () => namedAxis([], { data: TRIALS.map(nameOf), inverse: true, axisLabel: {} });

function timesOption() {
  const tieUs = best.time_us * (1 + data.near_tie);
  return {
    grid: plotArea({ left: 10, right: 140, bottom: 26, containLabel: true }),
    xAxis: xAxis('time (µs)'),
    yAxis: trialAxis(),
    series: {
      type: 'bar',
      barMaxWidth: 26,
      data: TRIALS.map(trial => ({ value: trial.time_us, itemStyle: { color: trial === library ? GREY : BLUE } })),
      label: { ...barLabel(at => `${duration(TRIALS[at].time_us)}, ${TRIALS[at].speedup.toFixed(3)}×`), distance: 14 },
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

function buffersOption() {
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
    yAxis: trialAxis(),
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
  const keys = distinct(TRIALS.flatMap(trial => Object.keys(trial.tiling)));
  const cell = (trial, key) =>
    element(trial.tiling[key] === library.tiling[key] ? 'span.note' : 'b', String(trial.tiling[key] ?? '–'));
  const rows = [
    { name: 'bound', cell: trial => boundLabel(trial.bound) },
    { name: 'cores used', cell: trial => trial.cores },
    ...keys.map(key => ({ name: key, cell: trial => cell(trial, key) })),
  ];
  const list = table(rows, [
    textColumn('', row => row.name),
    ...TRIALS.map(trial => textColumn(trial.name, row => row.cell(trial))),
  ]);
  list.style.maxHeight = 'none';
  return list;
}

function verdict() {
  if (best.speedup <= 1) return "No tiling that was tried beats the library's choice.";
  const gain = `It is ${best.speedup.toFixed(3)}× as fast as the library's choice, which takes ${duration(library.time_us)}.`;
  return library.near_tie ? `${gain} That is a near-tie, which only the real chip can decide.` : gain;
}

const pasted = Object.entries(best.tiling)
  .map(([key, value]) => `${key}: ${value}`)
  .join(', ');
showPage(
  {
    context: data.chip,
    title: `${data.work}: the best tiling takes ${duration(best.time_us)}`,
    verdicts: [verdict()],
    figures: [
      [number(data.search.simulated), 'tilings simulated'],
      [
        `${number(data.search.pruned)} of ${number(data.search.cuts)}`,
        'ways to cut the work ruled out by lower bounds',
      ],
      data.search.unfinished > 0 && [number(data.search.unfinished), 'left unfinished by the budget'],
      [duration(data.search.floor_us), 'lower bound of them all'],
    ],
  },
  pair(
    section('Time', null, new Chart('Time of each tiling', 300, timesOption).node),
    section('Buffer use', null, new Chart('Buffer use of each tiling', 300, buffersOption).node),
  ),
  section('Tilings', null, note("Bold: differs from the library's choice."), tilingTable()),
  section('The best, to paste into a kernel', null, element('p', element('code', pasted))),
);
