// How busy one pipe is on every core over time. A tail round shows as cores that fall idle early.

/** Bins are in whole percent, which says too little of a cell with a smaller share of simulated time. */
const LEAST_SIMULATED = 0.15;

/** `onPick` gets the position of the core whose cell was clicked, and the stretch of time around that cell. */
function coresSection(onPick) {
  const cores = data.timeline.cores;
  const pipes = PIPES.filter((_, index) => cores.some(core => core.lanes.some(lane => lane.pipe === index)));
  let pipe = pipes.find(each => each.key === 'cube') ?? pipes.find(each => each.key === 'vector') ?? pipes[0];

  const chart = new Chart('Heat map of cores', Math.min(460, 84 + 8 * Math.max(6, cores.length)), width =>
    coresOption(cores, pipe, width),
  ).on('click', ({ value: [cell, core] }) =>
    onPick(core, { from: 2 * (cell - 1) * BIN_US, to: 2 * (cell + 2) * BIN_US }),
  );
  const pipeChoice = choice(
    'Pipe',
    pipes.map(each => each.title),
    pipes.indexOf(pipe),
    index => {
      pipe = pipes[index];
      chart.draw();
    },
  );
  const help = note(
    `The share of each ${duration(2 * BIN_US)} in which the pipe is busy. `,
    'Cores that fall idle before the others sit out the tail round.',
    PROJECTED.flat().length > 0 && ' Only simulated time counts, and cells in a gap are blank.',
    hint(' Click a cell to see that core at that time.'),
  );
  return section('Cores', pipeChoice, help, chart.node);
}

/** Percent busy in each pair of bins; for a vector pipe, the mean of the two vector cores. Null in a gap. */
function busyByBin(core, pipe) {
  const lanes = core.lanes.filter(lane => PIPES[lane.pipe] === pipe);
  const projected = projectedOn(core);
  return Array.from({ length: Math.ceil(core.lanes[0].bins.length / 6) }, (_, cell) => {
    const shares = lanes.flatMap(lane => [lane.bins[6 * cell], lane.bins[6 * cell + 3] ?? lane.bins[6 * cell]]);
    const own = { from: 2 * cell * BIN_US, to: Math.min(RUN_US, 2 * (cell + 1) * BIN_US) };
    const inGaps = projected.filter(gap => overlaps(gap, own)).map(gap => clipped(gap, own));
    const simulated = 1 - sum(inGaps.map(gap => gap.to - gap.from)) / (own.to - own.from);
    return simulated < LEAST_SIMULATED ? null : Math.min(100, sum(shares) / Math.max(1, shares.length) / simulated);
  });
}

function coresOption(cores, pipe, width) {
  const busy = cores.map(core => busyByBin(core, pipe));
  const cells = busy
    .flatMap((bins, core) => bins.map((share, bin) => [bin, core, share]))
    .filter(cell => cell[2] !== null);
  return {
    grid: plotArea({ left: leftPx(width), right: 16, top: 34 }),
    // A heat map needs an axis of bins; the one that is shown is the same stretch in time.
    xAxis: [
      { type: 'category', data: busy[0].map((_, bin) => bin), show: false },
      runAxis(RUN_US, {
        position: 'bottom',
        max: busy[0].length * 2 * BIN_US,
        splitNumber: 10,
        splitLine: { show: false },
      }),
    ],
    yAxis: namedAxis(
      cores.map(core => core.name),
      { inverse: true },
    ),
    visualMap: {
      min: 0,
      max: 100,
      inRange: { color: ramp() },
      text: [`${pipe.title} 100% busy`, 'idle'],
      orient: 'horizontal',
      right: 10,
      top: 0,
      itemWidth: 10,
      hoverLink: false,
    },
    tooltip: tooltip(({ value: [bin, core, share] }) =>
      tip(
        `${cores[core].name}, ${pipe.title}`,
        ['from', duration(bin * 2 * BIN_US)],
        ['busy', percent(share / 100, 0)],
      ),
    ),
    series: { type: 'heatmap', data: cells, progressive: 0 },
  };
}
