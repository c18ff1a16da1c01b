// The page of a triage: which kernels of a profile lose the most time, and in which pipe.

const MOST_BARS = 15;
const KERNELS = data.kernels.map((kernel, index) => ({ ...kernel, ...data.more[index], rank: index + 1 }));
const isGuessed = kernel => kernel.guesses.length > 0;
const nameOf = kernel => `#${kernel.rank} ${kernel.name || kernel.type}${isGuessed(kernel) ? ' (guess)' : ''}`;
const isJudged = kernel => kernel.above_range_us !== undefined;
const aboveUs = kernel => kernel.above_range_us ?? 0;
const totalUs = kernel => kernel.count * kernel.measured_us;

const nameColumn = textColumn('name', kernel => kernel.name && element('span.name', kernel.name));
const inMicros = us => `${micros(us)} µs`;

function kernelTip(kernel) {
  return tip(
    nameOf(kernel),
    ['operator', kernel.type],
    ['simulated as', kernel.work],
    ['calls', number(kernel.count)],
    ['measured, a call', inMicros(kernel.measured_us)],
    ['simulated in step, a call', inMicros(kernel.simulated_in_step_us)],
    ['above its range, all calls', isJudged(kernel) ? inMicros(kernel.above_range_us) : '?'],
    ['owed to', kernel.cause],
    ...kernel.guesses.map(guess => ['guess', guess]),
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
      part('above its range', ORANGE, kernel => (isGuessed(kernel) ? null : aboveUs(kernel))),
      ...(top.some(isGuessed)
        ? [
            part('above a guessed range', ORANGE, kernel => (isGuessed(kernel) ? aboveUs(kernel) : null), {
              itemStyle: { decal: hatched() },
            }),
          ]
        : []),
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
  const names = { measured: 'measured', simulated: 'simulated cold' };
  const bar = (kind, color) => {
    const times = rows.map(([, own]) => own[`${kind}_us`]);
    return {
      type: 'bar',
      name: names[kind],
      color,
      barGap: '10%',
      barMaxWidth: 22,
      data: times,
      label: barLabel(at => micros(times[at])),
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
        ...Object.keys(names).map(kind => own[`${kind}_us`] !== undefined && [names[kind], inMicros(own[`${kind}_us`])]),
      );
    }),
    series: [bar('measured', GREY), bar('simulated', BLUE)],
  };
}

function kernelTable() {
  const time = (title, field) =>
    numberColumn(`${title} (µs)`, kernel => (field in kernel ? micros(kernel[field]) : '?'));
  return table(KERNELS, [
    numberColumn('#', kernel => kernel.rank),
    numberColumn('line', kernel => kernel.line),
    nameColumn,
    textColumn('operator', kernel => kernel.type),
    textColumn('simulated as', kernel => [kernel.work, isGuessed(kernel) && [' ', element('span.badge', '(guess)')]]),
    numberColumn('calls', kernel => number(kernel.count)),
    time('measured', 'measured_us'),
    time('in step', 'simulated_in_step_us'),
    time('cold', 'simulated_us'),
    time('warm', 'simulated_warm_us'),
    time('dirty', 'simulated_dirty_us'),
    time('above range', 'above_range_us'),
    textColumn('owed to', kernel => kernel.cause),
    textColumn('bound', kernel => boundLabel(kernel.bound)),
  ]);
}

/** Each different reason or guess once, with the kernels that it is on. */
function remarksSection() {
  const remarks = [
    ...KERNELS.filter(kernel => kernel.above_range_us !== 0).map(kernel => ({
      kernel,
      kind: 'reason',
      text: prose(kernel.reason),
    })),
    ...KERNELS.flatMap(kernel => kernel.guesses.map(text => ({ kernel, kind: 'guess', text }))),
  ];
  const list = table(
    [...groupBy(remarks, remark => remark.text).values()],
    [
      textColumn('kind', ([{ kind }]) => element(kind === 'guess' ? 'span.badge' : 'span', kind)),
      textColumn('remark', ([{ text }]) => text),
      textColumn('kernels', alike => alike.map(({ kernel }) => `#${kernel.rank}`).join(', ')),
    ],
  );
  return remarks.length > 0 && section('Reasons and guesses', null, list);
}

function pipeTimesSection() {
  const timed = PIPES.filter(pipe => KERNELS.some(kernel => kernel.pipes[pipe.key]?.measured_us !== undefined));
  if (timed.length === 0) {
    const help =
      'The export has no pipe times, so only durations are compared. Profile with PipeUtilization to get them.';
    return section('Busy time of each pipe', null, note(help));
  }
  const both = own =>
    own && [own.measured_us, own.simulated_us].map(us => (us === undefined ? '–' : micros(us))).join(' / ');
  return section(
    'Busy time of each pipe',
    null,
    note('Measured / simulated cold, as means over the cores launched.'),
    table(KERNELS, [
      numberColumn('#', kernel => kernel.rank),
      nameColumn,
      numberColumn('cores', kernel => `${kernel.measured_cores || '–'} / ${kernel.simulated_cores}`),
      ...timed.map(pipe => numberColumn(`${pipe.title} (µs)`, kernel => both(kernel.pipes[pipe.key]))),
    ]),
  );
}

function kernelSections() {
  let chosen;
  const pipes = new Chart('Measured and simulated time per pipe', 400, () => pipesOption(chosen));
  const guesses = note();
  const points = KERNELS.filter(kernel => kernel.basis !== 'own_times').map(kernel => ({
    value: [kernel.measured_us, kernel.simulated_in_step_us],
    bound: kernel.bound,
    rank: kernel.rank,
    ...(isGuessed(kernel) && {
      itemStyle: { color: 'transparent', borderColor: bound(kernel.bound).colour, borderWidth: 2 },
    }),
  }));
  const parity = new Chart('Simulated against measured', 400, () =>
    parityOption(points, { reference: 'measured', subject: 'simulated' }, point => kernelTip(KERNELS[point.rank - 1])),
  );
  const list = kernelTable();
  chooseRows(list, 0, index => {
    chosen = KERNELS[index];
    pipes.subject = `${chosen.type}, simulated as ${chosen.work}`;
    refill(
      guesses,
      `Verdict: ${prose(chosen.reason)}.`,
      chosen.guesses.map(guess => ` Guess: ${guess}.`),
    );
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
        'for cold it is empty, for warm it holds the inputs, and for dirty it is full of earlier output. ',
        leftOut(KERNELS, data.kernels_count),
        hint(' Choose a kernel to see its pipes.'),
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
          note(
            'Below the line, the chip was slower than the simulation. ',
            PARITY_KEY,
            KERNELS.some(isGuessed) && ' A hollow point rests on a guess.',
          ),
        ),
    ),
    remarksSection(),
    pipeTimesSection(),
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
      textColumn('operator', group => group.type),
      numberColumn('rows', group => number(group.count)),
      numberColumn('total (µs)', group => micros(group.total_us)),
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
      data.unjudged_us > 0 && `${prose(data.excess)}.`,
      first?.above_range_us > 0 && [
        'The most is in ',
        element('b', nameOf(first)),
        `: ${first.type}, simulated as ${first.work}. A call takes ${duration(first.measured_us)}, against ${duration(first.simulated_in_step_us)} simulated in step; `,
        `${prose(first.reason)}.`,
        first.guesses.map(guess => ` Guess: ${guess}.`),
      ],
      data.guessed_above_range_us > 0 &&
        named(
          'Guesses',
          `${duration(data.guessed_above_range_us)} of the time to recover is in kernels whose simulation rests on a guess.`,
        ),
      ...data.warnings.map(warning => [element('b', 'Warning: '), warning]),
    ],
    figures: !first
      ? []
      : [
          [duration(data.measured_us), 'measured'],
          [duration(data.simulated_in_step_us), 'simulated in step'],
          'sum_error' in data && [signed(percent(data.sum_error)), 'off in sum, where it is a prediction'],
          'median_error' in data && [percent(data.median_error), 'off in the median row'],
        ],
  },
  first && kernelSections(),
  data.skipped.length > 0 && skippedSection(),
);
