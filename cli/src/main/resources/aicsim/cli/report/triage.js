// The page of a triage: which kernels of a profile lose the most time, and in which pipe.

const MOST_BARS = 15;
const KERNELS = data.kernels.map((kernel, index) => ({ ...kernel, rank: index + 1, work: data.work[index] }));
const nameOf = kernel => `#${kernel.rank} ${shorten(kernel.type, 24)}, ${kernel.work}`;
const isJudged = kernel => kernel.above_range_us !== undefined;
const aboveUs = kernel => kernel.above_range_us ?? 0;
const totalUs = kernel => kernel.count * kernel.measured_us;

function kernelTip(kernel) {
  return tip(
    nameOf(kernel),
    ['name', kernel.name],
    ['calls', number(kernel.count)],
    ['measured, a call', duration(kernel.measured_us)],
    ['simulated in step, a call', duration(kernel.simulated_in_step_us)],
    ['above its range, all calls', isJudged(kernel) ? duration(kernel.above_range_us) : '?'],
    ['owed to', kernel.cause],
  );
}

function rankingOption() {
  const top = KERNELS.slice(0, MOST_BARS);
  const part = (name, color, usOf, more) => ({
    type: 'bar',
    stack: 'measured',
    barMaxWidth: 20,
    name,
    color,
    data: top.map(usOf),
    ...more,
  });
  return {
    grid: plotArea({ left: 10, right: 80, bottom: 26, containLabel: true }),
    legend: legend({ selectedMode: false }),
    xAxis: xAxis('measured time of all calls (µs)'),
    yAxis: namedAxis(top.map(nameOf), { inverse: true }),
    tooltip: tooltip(point => kernelTip(top[point.dataIndex])),
    series: [
      part('above its range', ORANGE, aboveUs),
      part('the rest', GREY, kernel => totalUs(kernel) - aboveUs(kernel), {
        label: barLabel(at =>
          isJudged(top[at]) ? `${percent(aboveUs(top[at]) / totalUs(top[at]), 0)} to gain` : top[at].cause,
        ),
      }),
    ],
  };
}

function pipesOption(kernel) {
  const rows = [
    ['kernel', kernel],
    ...PIPES.filter(pipe => kernel.pipes[pipe.key]).map(pipe => [pipe.title, kernel.pipes[pipe.key]]),
  ];
  const bar = (name, color) => {
    const times = rows.map(([, own]) => own[`${name}_us`]);
    return {
      type: 'bar',
      name,
      color,
      barGap: '10%',
      barMaxWidth: 22,
      data: times,
      label: barLabel(at => number(times[at])),
    };
  };
  return {
    title: { text: shorten(nameOf(kernel), 64), top: 0 },
    grid: plotArea({ left: 96, right: 56, top: 54 }),
    legend: legend({ top: 26 }),
    xAxis: xAxis('busy time in a call (µs)'),
    yAxis: namedAxis(
      rows.map(([name]) => name),
      { inverse: true },
    ),
    tooltip: tooltip(({ dataIndex }) => {
      const [name, own] = rows[dataIndex];
      return tip(
        name,
        ...['measured', 'simulated'].map(
          kind => own[`${kind}_us`] !== undefined && [kind, duration(own[`${kind}_us`])],
        ),
      );
    }),
    series: [bar('measured', GREY), bar('simulated', BLUE)],
  };
}

function kernelSections() {
  let chosen;
  const pipes = new Chart('Measured and simulated time per pipe', 400, () => pipesOption(chosen));
  const guesses = note();
  const points = KERNELS.filter(kernel => kernel.basis !== 'own_times').map(kernel => ({
    value: [kernel.measured_us, kernel.simulated_in_step_us],
    bound: kernel.bound,
    rank: kernel.rank,
  }));
  const parity = new Chart('Simulated against measured', 400, () =>
    parityOption(points, { reference: 'measured', subject: 'simulated' }, point => kernelTip(KERNELS[point.rank - 1])),
  );
  const list = table(KERNELS, [
    numberColumn('#', kernel => kernel.rank),
    numberColumn('line', kernel => kernel.line),
    textColumn('operator', kernel => shorten(kernel.type, 40)),
    textColumn('kernel', kernel => kernel.work),
    numberColumn('calls', kernel => number(kernel.count)),
    numberColumn('measured (µs)', kernel => number(kernel.measured_us)),
    numberColumn('in step (µs)', kernel => number(kernel.simulated_in_step_us)),
    numberColumn('cold (µs)', kernel => number(kernel.simulated_us)),
    numberColumn('warm (µs)', kernel => number(kernel.simulated_warm_us)),
    numberColumn('above range (µs)', kernel => (isJudged(kernel) ? number(kernel.above_range_us) : '?')),
    textColumn('owed to', kernel => kernel.cause),
    textColumn('bound', kernel => boundLabel(kernel.bound)),
  ]);
  chooseRows(list, 0, index => {
    chosen = KERNELS[index];
    guesses.textContent = [`Verdict: ${chosen.reason}.`, ...chosen.guesses.map(guess => `Guess: ${guess}.`)].join(' ');
    if (pipes.view) pipes.draw();
  });
  return [
    section(
      'Where time could be recovered',
      null,
      new Chart('Recoverable time', 84 + 26 * Math.min(MOST_BARS, KERNELS.length), rankingOption).node,
    ),
    section(
      'Kernels',
      null,
      note(
        'Times are per call, but above range is over all calls. In step, L2 is as the kernels before left it; ',
        'for cold it is empty, and for warm it holds the inputs. Click a kernel to see its pipes. ',
        leftOut(KERNELS, data.kernels_count),
      ),
      list,
    ),
    pair(
      section('Pipes', null, pipes.node, guesses),
      points.length > 0 &&
        section(
          'Simulated against measured',
          null,
          parity.node,
          note('Below the line, the chip was slower than the simulation. ', PARITY_KEY),
        ),
    ),
  ];
}

const leftOut = (shown, all) =>
  all > shown.length && `Summarised: these are the first ${shown.length} of ${number(all)}; --json has all.`;

function skippedSection() {
  return section(
    'Skipped rows',
    null,
    note(leftOut(data.skipped, data.skipped_count)),
    table(data.skipped, [
      textColumn('operator', group => shorten(group.type, 40)),
      numberColumn('rows', group => number(group.count)),
      numberColumn('total (µs)', group => number(group.total_us)),
      numberColumn('first line', group => group.first_lines[0]),
      textColumn('reason', group => group.reason),
    ]),
  );
}

const first = KERNELS[0];

function title() {
  if (!first) return 'No row could be simulated';
  if (data.unjudged_us >= data.measured_us) return 'No row can be judged';
  return `${duration(data.above_range_us)} of ${duration(data.measured_us - data.unjudged_us)} could be recovered`;
}

showPage(
  {
    context: `Triage of ${data.file} on ${data.chip.name}`,
    title: title(),
    verdicts: [
      `${data.coverage}.`,
      data.unjudged_us > 0 && `${data.excess}.`,
      first?.above_range_us > 0 && [
        'The most is in ',
        element('b', nameOf(first)),
        `: a call takes ${duration(first.measured_us)}, against ${duration(first.simulated_in_step_us)} simulated; `,
        `${first.reason}.`,
      ],
      ...data.warnings.map(warning => [element('b', 'Warning: '), warning]),
    ],
    figures: [],
  },
  first && kernelSections(),
  data.skipped.length > 0 && skippedSection(),
);
