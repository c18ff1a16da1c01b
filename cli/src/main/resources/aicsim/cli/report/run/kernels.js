// The table of kernels and, for the one that is chosen, where its pipes' time went and what the closed form says.

const totalUs = kernel => kernel.time_us * kernel.executions;

function kernelSections() {
  const kernels = data.kernels;
  const multiplying = kernels.filter(kernel => kernel.tflops > 0);
  let chosen;

  const pipes = new Chart('Busy and waiting time per pipe', 300, () => pipesOption(chosen));
  const terms = new Chart('Simulated and analytic terms', 300, () => termsOption(chosen));
  const roofline = new Chart('Roofline', 340, () => rooflineOption(multiplying, chosen));
  const list = kernelTable(kernels);
  const about = element('div');

  function choose(index) {
    chosen = kernels[index];
    about.replaceChildren(aboutKernel(chosen));
    [pipes, terms, roofline].filter(chart => chart.view).forEach(chart => chart.draw());
  }
  chooseRows(list, kernels.indexOf(maxBy(kernels, totalUs)), choose);

  const left = data.kernel_count - kernels.length;
  return [
    section(
      'Kernels',
      null,
      kernels.length > 1 &&
        note(
          hint('Choose a kernel to explain it below. '),
          left > 0 && `Summarised: the ${number(left)} that take the least time are left out.`,
        ),
      list,
    ),
    pair(
      section(
        'Time per pipe',
        null,
        note(
          'Bars are means over the cores used. Hatched: stalled, in the colour of the pipe waited for. ',
          'The tick and the figure on the right are the busy time of the busiest core, which the verdict gives.',
        ),
        pipes.node,
      ),
      kernels.some(kernel => kernel.analytic) &&
        section(
          'Simulated beside analytic',
          null,
          note('The closed form takes its largest term, as if all else overlapped.'),
          terms.node,
        ),
    ),
    pair(
      multiplying.length > 0 &&
        section(
          'Roofline',
          null,
          note('A kernel stands twice: by its bytes over HBM, and by those read from L2.'),
          roofline.node,
        ),
      section('Verdict and tiling', null, about),
    ),
  ];
}

function kernelTable(kernels) {
  return table(kernels, [
    data.stream_count > 1 && textColumn('stream', kernel => kernel.stream),
    textColumn('kernel', kernel => kernel.name),
    textColumn('work', kernel => kernel.work),
    numberColumn('cores', kernel => kernel.cores),
    kernels.some(kernel => kernel.executions > 1) && numberColumn('executions', kernel => number(kernel.executions)),
    numberColumn('time (µs)', kernel => micros(kernel.time_us)),
    numberColumn('analytic (µs)', kernel => kernel.analytic && micros(kernel.analytic_us)),
    numberColumn('TFLOPS', kernel => kernel.flops > 0 && number(kernel.tflops)),
    numberColumn('of peak', kernel => kernel.flops > 0 && percent(kernel.share_of_peak)),
    textColumn('bound', kernel => boundLabel(kernel.bound)),
  ]);
}

function aboutKernel(kernel) {
  const keys = Object.entries(kernel.tiling).map(([key, value]) => `${key}=${value}`);
  return element(
    'div.verdicts',
    element(
      'p',
      element('b', kernel.name),
      ` takes ${duration(kernel.time_us)}`,
      kernel.launch_us > 0 && `, with a launch of ${duration(kernel.launch_us)}`,
      '. ',
      prose(kernel.verdict),
    ),
    kernel.reason && note(`Why this tiling: ${kernel.reason}.`),
    element(
      'div.keys',
      keys.map(key => element('code', key)),
    ),
  );
}

/** A mean that is above this share of the busiest core's time gets no figure of its own, here or in the verdict. */
const ALIKE = 0.95;

function pipesOption(kernel) {
  const pipes = PIPES.filter(pipe => kernel.pipes[pipe.key].busy_us > 0);
  const times = pipes.map(pipe => kernel.pipes[pipe.key]);
  const busiest = pipes.map(pipe => kernel.busiest_us[pipe.key]);
  const causes = PIPES.filter(cause => times.some(own => own.wait_us[cause.key] > 0));
  const part = (name, values, more) => ({ type: 'bar', stack: 'time', barMaxWidth: 30, name, data: values, ...more });
  const share = us => `${duration(us)} (${percent(us / kernel.time_us, 0)})`;
  const busy = pipes.map((pipe, index) => ({
    value: times[index].busy_us,
    itemStyle: { color: pipe.colour },
    label: {
      show: times[index].busy_us <= ALIKE * busiest[index],
      color: inkOn(pipe.colour),
      formatter: ({ value }) => `${percent(value / kernel.time_us, 0)} on average`,
    },
  }));
  return {
    grid: plotArea({ left: 104, right: 70 }),
    legend: legend({ data: [...causes.map(cause => `waits for ${cause.title}`), 'idle'], selectedMode: false }),
    xAxis: xAxis(`time in ${shorten(kernel.name, 40)} (µs)`, {
      max: kernel.time_us,
      axisLabel: { showMaxLabel: false },
    }),
    yAxis: [pipes.map(pipe => pipe.title), busiest.map(us => `${percent(us / kernel.time_us, 0)} busy`)].map(names =>
      namedAxis(names, { inverse: true }),
    ),
    tooltip: tooltip(
      points =>
        tip(
          pipes[points[0].dataIndex].title,
          ['busy on the busiest core', share(busiest[points[0].dataIndex])],
          ...points.map(point => point.value > 0 && [`${point.seriesName}, on average`, share(point.value)]),
        ),
      { trigger: 'axis', axisPointer: { type: 'none' } },
    ),
    series: [
      part('busy', busy),
      ...causes.map(cause =>
        part(
          `waits for ${cause.title}`,
          times.map(own => own.wait_us[cause.key] ?? 0),
          { itemStyle: { color: cause.colour, decal: hatched() } },
        ),
      ),
      part(
        'idle',
        times.map(own => own.idle_us),
        { color: themed('rule') },
      ),
      {
        type: 'scatter',
        silent: true,
        tooltip: { show: false },
        symbol: 'rect',
        symbolSize: [2, 34],
        color: themed('ink'),
        data: busiest.map((us, row) => [us, row]),
      },
    ],
  };
}

function termsOption(kernel) {
  if (!kernel.analytic) {
    return { title: { text: 'The closed form covers only matmuls.', left: 'center', top: 'middle' } };
  }
  const { terms, branch } = kernel.analytic;
  const pipes = PIPES.filter(pipe => `t_${pipe.key}` in terms);
  const names = ['kernel', ...pipes.map(pipe => `t_${pipe.key}`)];
  const simulated = [kernel.time_us, ...pipes.map(pipe => kernel.pipes[pipe.key].busy_us)];
  const analytic = [kernel.analytic_us, ...names.slice(1).map(name => terms[name])];
  return {
    grid: plotArea({ left: 76, right: 50 }),
    legend: legend(),
    xAxis: xAxis(`time in ${shorten(kernel.name, 40)} (µs)`),
    yAxis: namedAxis(names, { inverse: true }),
    tooltip: tooltip(({ dataIndex: at }) =>
      tip(
        names[at],
        [at === 0 ? 'simulated' : 'simulated, busy', duration(simulated[at])],
        ['analytic', duration(analytic[at])],
        ...(names[at] === 't_mte2' ? ['t_mte2_hbm', 't_mte2_l2'] : []).map(term => [term, duration(terms[term])]),
      ),
    ),
    series: [
      {
        type: 'bar',
        name: 'simulated',
        color: BLUE,
        data: simulated,
        label: barLabel(at => micros(simulated[at])),
        barGap: '10%',
      },
      {
        type: 'bar',
        name: `analytic (${branch})`,
        color: GREY,
        data: analytic,
        label: barLabel(at => micros(analytic[at])),
      },
    ],
  };
}
