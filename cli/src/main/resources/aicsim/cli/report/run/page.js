// The page of a run. A study, which has several streams or requests, puts its streams first.

const MOST_VERDICTS = 4;
const isStudy = data.stream_count > 1 || data.streams[0].requests > 1;
const isSampled = data.fidelity === 'sampled';
const longest = maxBy(data.kernels, totalUs);

function kernelsHeader() {
  const kernels = data.kernels;
  const isAlone = data.kernel_count === 1;
  const explained = kernels.length <= MOST_VERDICTS ? kernels : [longest];
  const flops = kernels.length === data.kernel_count ? sum(kernels.map(kernel => kernel.flops)) : 0;
  return {
    title: `${isAlone ? longest.work : count(data.kernel_count, 'kernel')} in ${duration(data.time_us)}`,
    verdicts: isAlone
      ? [prose(longest.verdict)]
      : explained.map(kernel =>
          named(
            kernel.name,
            explained === kernels ? '' : 'the longest, at ',
            `${duration(kernel.time_us)}. `,
            prose(kernel.verdict),
          ),
        ),
    figures: [
      flops > 0 && [number(isAlone ? longest.tflops : flops / data.time_us / 1e6), 'TFLOPS'],
      isAlone && flops > 0 && [percent(longest.share_of_peak), "of the chip's Cube peak"],
      isAlone && longest.analytic && [duration(longest.analytic_us), 'by the closed form'],
      ...trafficFigures(),
    ],
  };
}

function studyHeader() {
  const worst = maxBy(data.streams, stream => stream.slowdown ?? 1);
  const worstName = shortenApart(
    data.streams.map(stream => stream.name),
    40,
  )[data.streams.indexOf(worst)];
  const latency = ({ latency_us: request }) =>
    `A request takes ${duration(request.mean)} on average, and at most ${duration(request.max)}.`;
  const overload = ' Overloaded: requests arrive faster than they are served, so latency grows with their count.';
  const left = data.stream_count - data.streams.length;
  return {
    title:
      data.stream_count > 1
        ? `${count(data.stream_count, 'stream')} on one chip: ${worstName} takes ${fixed(worst.slowdown, 2)}× its time alone`
        : `${count(worst.requests, 'request')}: ${duration(worst.latency_us.p50)} at the median`,
    verdicts: [
      ...data.streams.map(stream =>
        named(stream.name, prose(stream.verdict ?? latency(stream)), stream.overloaded && element('b', overload)),
      ),
      data.stream_count === 1 && named(longest.name, prose(longest.verdict)),
      left > 0 &&
        `Summarised: only the first ${data.streams.length} streams are shown; --json has the other ${number(left)}.`,
    ],
    figures: [[duration(data.time_us), 'until the last request ends'], ...trafficFigures()],
  };
}

function trafficFigures() {
  return [
    [bytes(hbmBytes(data)), 'over HBM'],
    data.traffic.l2_read_bytes > 0 && [percent(data.traffic.l2_hit_rate), 'L2 hits'],
    [number(data.instructions), 'instructions'],
    isSampled && [percent(data.simulated_share), 'of them simulated'],
    data.check_error != null && [percent(data.check_error), "off in the run's own checks"],
  ];
}

function pipeSections() {
  if (data.timeline.cores.length === 0) return [];
  const timeline = new Timeline();
  const showCore = (index, window) => {
    timeline.showCore(index, window);
    timeline.chart.plot.focus({ preventScroll: true });
    timeline.chart.node.scrollIntoView({ block: 'nearest', behavior: 'smooth' });
  };
  return [timeline.section(), coresSection(showCore)];
}

const header = isStudy ? studyHeader() : kernelsHeader();
showPage(
  {
    ...header,
    context: `${data.chip}; ${data.fidelity} replay${seedsNote()}`,
    verdicts: [
      ...header.verdicts,
      ...explanationVerdicts(),
      ...data.caveats.map(caveat => named('Caveat', caveat)),
      isSampled && named('Sampled', `${data.sampling}.`),
    ],
  },
  explanationSections(),
  isStudy ? [streamSections(), bandwidthSection(), pipeSections()] : [pipeSections(), bandwidthSection()],
  kernelSections(),
);
