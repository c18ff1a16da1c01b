// The page of a triage: which kernels of a profile lose the most time, and in which pipe.

const MOST_BARS = 15;
const KERNELS = data.kernels.map((kernel, index) => ({ ...kernel, rank: index + 1, work: data.work[index] }));
const nameOf = kernel => `#${kernel.rank} ${shorten(kernel.type, 24)}, ${kernel.work}`;

function kernelTip(kernel) {
  return tip(
    nameOf(kernel),
    ['name', kernel.name],
    ['calls', number(kernel.count)],
    ['measured, a call', duration(kernel.measured_us)],
    ['simulated, a call', duration(kernel.simulated_us)],
    ['recoverable, all calls', duration(kernel.recoverable_us)],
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
    yAxis: namedAxis([], { data: top.map(nameOf), inverse: true, axisLabel: { formatter: name => shorten(name, 56) } }),
    tooltip: tooltip(point => kernelTip(top[point.dataIndex])),
    series: [
      part('recoverable', ORANGE, kernel => kernel.recoverable_us),
      part('needed, by simulation', GREY, kernel => kernel.count * kernel.measured_us - kernel.recoverable_us, {
        label: barLabel(at => `${percent(top[at].recoverable_us / (top[at].count * top[at].measured_us), 0)} to gain`),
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
    series: [bar('measured', GREY), bar('simulated', BLUE)],
  };
}

function kernelSections() {
  let chosen;
  const pipes = new Chart('Measured and simulated time per pipe', 400, () => pipesOption(chosen));
  const guesses = note();
  const points = KERNELS.filter(kernel => kernel.measured_us > 0).map(kernel => ({
    value: [kernel.measured_us, kernel.simulated_us],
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
    numberColumn('simulated (µs)', kernel => number(kernel.simulated_us)),
    numberColumn('warm (µs)', kernel => number(kernel.simulated_warm_us)),
    numberColumn('recoverable (µs)', kernel => number(kernel.recoverable_us)),
    textColumn('bound', kernel => boundLabel(kernel.bound)),
  ]);
  chooseRows(list, 0, index => {
    chosen = KERNELS[index];
    guesses.textContent = chosen.guesses.map(guess => `Guess: ${guess}.`).join(' ');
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
        'Times are per call, but recoverable is over all calls. Warm is with the inputs in L2. Click a kernel to see its pipes. ',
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
showPage(
  {
    context: `Triage of ${data.file} on ${data.chip.name}`,
    title: first
      ? `${duration(data.recoverable_us)} of ${duration(data.measured_us)} could be recovered`
      : 'No row could be simulated',
    verdicts: [
      first?.recoverable_us > 0 && [
        'The most is in ',
        element('b', nameOf(first)),
        `: a call takes ${duration(first.measured_us)}, against ${duration(first.simulated_us)} simulated.`,
      ],
      `${data.coverage}.`,
      ...data.warnings.map(warning => [element('b', 'Warning: '), warning]),
    ],
    figures: [],
  },
  first && kernelSections(),
  data.skipped.length > 0 && skippedSection(),
);
