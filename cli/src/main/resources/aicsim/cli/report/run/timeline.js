// The pipes of one core over time: a map of the whole run, and under it the stretch that is zoomed in on.

const ROW_PX = 34;
const MAP_ROW_PX = 11;

/** The margin of the charts over time, which line up under each other. */
const leftPx = width => (isNarrow(width) ? 88 : 130);

/** With more streams than this, a core's timeline has only those that may use the core. */
const MOST_STREAMS_ON_EVERY_CORE = 4;

/** The first view holds about so many of the core's loads. */
const LOADS_IN_FIRST_VIEW = 16;

const PATH_ROW = { title: 'critical path' };

class Timeline {
  constructor() {
    this.streams = data.timeline.streams.map((stream, index) => ({
      title: data.stream_count > 1 ? data.streams[index].name : 'kernel',
      colour: data.stream_count > 1 ? seriesColour(index) : GREY,
      runs: executionsOf(stream, data.streams[index].name),
      projected: PROJECTED[index],
    }));
    this.chart = new Chart('Timeline of pipes', 0, width => this.option(width))
      .on('datazoom', event => this.zoomed(event.batch?.[0] ?? event))
      .on('click', point => point.seriesId === 'detail' && this.zoomTo(padded(this.shown[point.dataIndex].mark)));
    selectByDragging(this.chart, (from, to) => (from < to ? this.zoomTo({ from, to }) : this.centreOn(from)));
    this.summaryNote = note();
    const first = coreOfPath() >= 0 ? coreOfPath() : firstCore();
    this.coreChoice = choice(
      'Show',
      data.timeline.cores.map(core => core.name),
      first,
      index => this.showCore(index),
    );
    this.load(first);
    this.window = this.firstView();
  }

  section() {
    const controls = [
      this.coreChoice,
      button('Whole run', () => this.zoomTo({ from: 0, to: RUN_US })),
      button('Instructions', () => this.zoomTo(this.firstView())),
      button('Zoom in', () => this.zoomBy(1 / 2)),
      button('Zoom out', () => this.zoomBy(2)),
    ];
    const help = note(
      'Tall bars are instructions; thin bars are stalls, in the colour of the pipe waited for.',
      gapNote(),
      pathNote(),
      hint(' To zoom, drag across the whole run, click a bar, or Ctrl + wheel.'),
    );
    return section('Timeline', controls, help, this.chart.node, this.summaryNote);
  }

  showCore(index, window = this.window) {
    this.window = withinRun(window);
    this.coreChoice.control.selectedIndex = index;
    this.load(index);
    this.chart.draw();
  }

  load(index) {
    const core = data.timeline.cores[index];
    this.lanes = core.lanes.map(lane => new Lane(lane, core));
    const streams = this.streams.filter(
      (_, at) => this.streams.length <= MOST_STREAMS_ON_EVERY_CORE || core.streams.includes(at),
    );
    this.rows = [...streams, ...(PATH.length > 0 ? [PATH_ROW] : []), ...this.lanes];
    this.chart.height = this.rows.length * (ROW_PX + MAP_ROW_PX) + 96;
    this.chart.subject = core.name;
    const exactUs = RUN_US - sum(this.lanes[0].gaps.map(gap => gap.to - gap.from));
    this.lossNote =
      core.gaps.length === 0
        ? ''
        : `Summarised: ${core.name} keeps its instructions for ${duration(exactUs)} of ${duration(RUN_US)}, from the start of ` +
          `the first kernels, and elsewhere only means over ${duration(BIN_US)}. --trace writes any stretch in full. `;
  }

  /** Where the first kernel hands over to the second, if that was kept; otherwise the beginning. */
  firstView() {
    const lane = this.lanes[0];
    const loads = lane.slices.filter(slice => !slice.cause);
    if (loads.length === 0) return { from: 0, to: RUN_US };
    const [first, second] = this.streams[0].runs;
    const handOver =
      this.streams.length === 1 && second && second.name !== first.name && !lane.gaps.some(gap => gap.from < first.to);
    const centre = handOver
      ? Math.max(
          0,
          loads.findIndex(load => load.from >= first.to),
        )
      : 0;
    const [start, end] = [Math.max(0, centre - LOADS_IN_FIRST_VIEW), centre + LOADS_IN_FIRST_VIEW * (handOver ? 1 : 2)];
    const runs = this.streams.flatMap(stream => stream.runs).filter(run => overlaps(run, loads[start]));
    const from = start > 0 ? loads[start].from : Math.min(loads[0].from, ...runs.map(run => run.from));
    const to = loads[end]?.from ?? greatest(this.lanes.map(each => each.slices.at(-1)?.to ?? 0));
    // Requests may lie far apart, and their instructions would then be specks.
    return { from, to: handOver || runs.length === 0 ? to : Math.min(to, greatest(runs.map(run => run.to))) };
  }

  zoomBy(factor) {
    const { from, to } = this.window;
    const [middle, half] = [(from + to) / 2, ((to - from) * factor) / 2];
    this.zoomTo({ from: middle - half, to: middle + half });
  }

  centreOn(us) {
    const half = (this.window.to - this.window.from) / 2;
    const middle = Math.max(half, Math.min(RUN_US - half, us));
    this.zoomTo({ from: middle - half, to: middle + half });
  }

  zoomTo(window) {
    this.chart.view.dispatchAction({ type: 'dataZoom', ...inPercent(window) });
  }

  zoomed({ start, end }) {
    this.window = { from: (start * RUN_US) / 100, to: (end * RUN_US) / 100 };
    this.chart.view.setOption({ xAxis: [this.detailAxis()], series: [this.detail(), this.frame()] });
  }

  /** Where on the map the stretch below lies. */
  frame() {
    const style = { fill: echarts.color.modifyAlpha(themed('ink'), 0.14), stroke: themed('ink'), lineWidth: 1.5 };
    return {
      id: 'frame',
      type: 'custom',
      silent: true,
      z: 4,
      encode: { x: [0, 1], y: 2 },
      data: [[this.window.from, this.window.to, 0]],
      renderItem: ({ coordSys: { y, height } }, api) => {
        const [left, right] = [0, 1].map(end => api.coord([api.value(end), 0])[0]);
        return { type: 'rect', shape: { x: left, y: y - 2, width: right - left, height: height + 4 }, style };
      },
    };
  }

  detailAxis() {
    const { name, axisLabel } = runAxis(Math.max(1, this.window.to - this.window.from));
    return { id: 'detail', name, axisLabel: { ...axisLabel, showMinLabel: false } };
  }

  detail() {
    const { from, to } = this.window;
    this.shown = this.place(
      this.window,
      stream => [...stream.runs.flatMap(withLaunch), ...stream.projected].filter(mark => overlaps(mark, this.window)),
      lane => [
        ...lane.projected.filter(gap => overlaps(gap, this.window)),
        ...lane.marks(from, to),
        ...pathOnLane(lane, this.window),
      ],
    );
    this.summaryNote.textContent =
      this.lossNote +
      (this.shown.some(({ mark }) => 'busy' in mark)
        ? 'Where bars are merged, their height is the share of time spent busy (solid) or stalled (pale).'
        : '');
    return bars(this.shown, { id: 'detail', xAxisIndex: 1, yAxisIndex: 1 });
  }

  /** The marks of every row, each with its row. */
  place(window, ofStream, ofLane) {
    const marksOf = row => (row === PATH_ROW ? pathIn(window) : row instanceof Lane ? ofLane(row) : ofStream(row));
    return this.rows.flatMap((row, index) => marksOf(row).map(mark => ({ mark, row, index })));
  }

  option(width) {
    const mapHeight = this.rows.length * MAP_ROW_PX;
    const map = { left: leftPx(width), right: 16, top: 32, height: mapHeight };
    const titles = this.rows.map(row => row.title);
    const whole = this.place(
      { from: 0, to: RUN_US },
      stream => [...stream.runs, ...stream.projected],
      lane => [...lane.projected, ...lane.bins],
    );
    return {
      grid: [map, { left: map.left, right: 16, top: mapHeight + 50, bottom: 44 }],
      xAxis: [
        runAxis(RUN_US, {
          name: '',
          position: 'top',
          offset: 4,
          axisLine: { show: false },
          splitLine: { show: false },
        }),
        runAxis(RUN_US, { gridIndex: 1, splitNumber: 10, ...this.detailAxis() }),
      ],
      yAxis: [
        namedAxis(titles, {
          inverse: true,
          axisLabel: { show: false },
          name: `whole run\n(${timeUnit(RUN_US).name})`,
          nameLocation: 'middle',
          nameRotate: 0,
          nameGap: 10,
          nameTextStyle: { lineHeight: 14 },
        }),
        namedAxis(titles, { inverse: true, gridIndex: 1 }),
      ],
      dataZoom: zoomable({ xAxisIndex: 1, minValueSpan: 0.005, ...inPercent(this.window) }),
      tooltip: tooltip(point => describe(this.shown[point.dataIndex])),
      series: [bars(whole, { id: 'map', silent: true }), this.detail(), this.frame()],
    };
  }
}

function gapNote() {
  const [marked, all] = [PROJECTED.flat().length, sum(data.timeline.streams.map(stream => stream.projected_count))];
  const rest = marked < all ? ` Only the first ${number(marked)} of ${number(all)} are marked.` : '';
  return all > 0 && ` Dashed boxes are gaps, which were projected and so have no instructions.${rest}`;
}

/** The position of the core that is at work longest among those that lost no instruction; otherwise of the first. */
function firstCore() {
  const whole = data.timeline.cores.filter(core => core.gaps.length === 0);
  const atWork = core =>
    greatest(core.lanes.map(lane => sum(unpackBins(lane.bins).map(bin => bin.busy + bin.waiting))));
  return data.stream_count > 1 || whole.length === 0 ? 0 : data.timeline.cores.indexOf(maxBy(whole, atWork));
}

function executionsOf(stream, streamName) {
  const kernels = new Map(
    data.kernels.filter(kernel => kernel.stream === streamName).map(kernel => [kernel.name, kernel]),
  );
  const listed = groupBy(stream.executions, ([name]) => name);
  const runs = stream.executions.map(([name, from, to]) => {
    const kernel = kernels.get(name);
    // The timeline has whole nanoseconds, which may round the other way than the kernel's own time.
    const isOnly = kernel?.executions === 1 && listed.get(name).length === 1 && stream.unlisted === 0;
    const timeUs = isOnly ? kernel.time_us : (to - from) / 1000;
    return { name, from: from / 1000, to: to / 1000, timeUs, launchUs: kernel?.launch_us };
  });
  const rest = {
    name: `${count(stream.unlisted, 'more execution')}, not listed`,
    from: runs.at(-1)?.to ?? 0,
    to: stream.end_ns / 1000,
  };
  return stream.unlisted > 0 ? [...runs, { ...rest, isPale: true }] : runs;
}

/** The launch comes first, and explains why the pipes are still idle. */
function withLaunch(run) {
  const begins = run.from + run.launchUs;
  return run.launchUs > 0
    ? [
        { name: 'launch', from: run.from, to: begins, isPale: true },
        { ...run, from: begins },
      ]
    : [run];
}

const withinRun = window => clipped(window, { from: 0, to: RUN_US });

function inPercent(window) {
  const { from, to } = withinRun(window);
  return { start: (100 * from) / RUN_US, end: (100 * to) / RUN_US };
}

const padded = ({ from, to }) => ({ from: from - (to - from) / 10, to: to + (to - from) / 10 });

/** A pointer that moves less than this has clicked. */
const LEAST_DRAG_PX = 4;

/**
 * Any drag across a chart's first plot area selects, even one from beside it: there is no grip to catch by mistake.
 * `onSelect` gets the two ends in order, which are equal after a click.
 */
function selectByDragging(chart, onSelect) {
  const { plot } = chart;
  const band = chart.node.appendChild(element('div.selection'));
  const xOf = event => event.clientX - plot.getBoundingClientRect().left;
  const usAt = x => Math.max(0, Math.min(RUN_US, chart.view.convertFromPixel({ xAxisIndex: 0 }, x)));
  let start = null;
  const ends = event => [start, xOf(event)].sort((a, b) => a - b);
  const stop = () => {
    start = null;
    band.style.width = 0;
  };
  plot.addEventListener('pointerdown', event => {
    const { top, height } = chart.view.getOption().grid[0];
    if (event.button !== 0 || event.clientY - plot.getBoundingClientRect().top > top + height + 4) return;
    start = xOf(event);
    Object.assign(band.style, { top: `${top}px`, height: `${height}px` });
    plot.setPointerCapture(event.pointerId);
  });
  plot.addEventListener('pointermove', event => {
    if (start === null) return;
    const [left, right] = ends(event).map(x => chart.view.convertToPixel({ xAxisIndex: 0 }, usAt(x)));
    Object.assign(band.style, { left: `${left}px`, width: `${right - left}px` });
  });
  plot.addEventListener('pointerup', event => {
    if (start === null) return;
    const [left, right] = ends(event);
    stop();
    onSelect(usAt(left), usAt(right - left < LEAST_DRAG_PX ? left : right));
  });
  plot.addEventListener('pointercancel', stop);
}
