// Traffic over time on HBM and on L2's two ports, against their limits.

const LINKS = [
  { title: 'HBM', channels: ['hbm_read', 'hbm_write'] },
  { title: 'L2 read', channels: ['l2_read'] },
  { title: 'L2 write', channels: ['l2_write'] },
];
const LINK_PX = 124;

/** A link whose peak is a smaller share of its limit would be a flat line, and gets a scale of its own. */
const LEAST_SHARE_TO_SCALE = 0.1;

function bandwidthSection() {
  const chart = new Chart('Bandwidth over time', LINKS.length * LINK_PX + 60, bandwidthOption);
  const title = data.stream_count > 1 ? 'Bandwidth by stream' : 'Bandwidth';
  return section(
    title,
    null,
    note(
      `Means over ${duration(data.bandwidth.bin_us)}, or over two pixels if that is more. `,
      "The dashed line is the whole chip's data-sheet limit.",
    ),
    chart.node,
  );
}

/** What is stacked on a link: its streams or, with only one, reads and writes. */
function layersOf(link) {
  const channels = link.channels.map(channel => data.bandwidth[channel].tbps);
  if (data.stream_count === 1) {
    return link.channels.map((channel, index) => ({
      ...(channel.endsWith('read') ? { name: 'read', colour: BLUE } : { name: 'write', colour: PINK }),
      rates: channels[index][0],
    }));
  }
  return channels[0].map((rates, stream) => ({
    name: stream < data.streams.length ? `stream ${data.streams[stream].name}` : 'other streams',
    colour: seriesColour(stream),
    rates: rates.map((_, bin) => sum(channels.map(channel => channel[stream][bin]))),
  }));
}

/**
 * The corners of a line of steps, each two pixels wide or more. ECharts would drop the corners of finer ones, and so give
 * an area to an empty layer. It stacks a point's first number, so the rate comes before the time.
 */
function stepsOf(rates, plotPx) {
  const merged = Math.floor((2 * rates.length) / plotPx) + 1;
  const steps = [...groupBy(rates.keys(), bin => Math.floor(bin / merged)).values()].map(bins => [
    sum(bins.map(bin => rates[bin])) / bins.length,
    bins[0] * data.bandwidth.bin_us,
  ]);
  return [...steps, [steps.at(-1)[0], RUN_US]];
}

function bandwidthOption(width) {
  const limitOf = link => data.bandwidth[link.channels[0]].limit_tbps;
  const last = LINKS.length - 1;
  const layers = LINKS.flatMap((link, index) => layersOf(link).map(layer => ({ ...layer, link, index })));
  const peakOf = link => {
    const own = layers.filter(layer => layer.link === link);
    return greatest(own[0].rates.map((_, bin) => sum(own.map(layer => layer.rates[bin]))));
  };
  const isMagnified = link => peakOf(link) > 0 && peakOf(link) < LEAST_SHARE_TO_SCALE * limitOf(link);
  return {
    legend: legend({ icon: 'roundRect' }),
    title: LINKS.map((link, index) => {
      const moved = sum(link.channels.map(channel => data.traffic[`${channel}_bytes`]));
      const use = percent(moved / (limitOf(link) * 1e6 * RUN_US));
      const scale = isMagnified(link) ? ' (the limit is off the scale)' : '';
      return {
        text: `${link.title}: ${bytes(moved)}, ${use} of ${number(limitOf(link))} TB/s${scale}`,
        left: leftPx(width) - 5,
        top: 24 + index * LINK_PX,
      };
    }),
    grid: LINKS.map((_, index) => ({
      left: leftPx(width),
      right: 16,
      top: 52 + index * LINK_PX,
      height: LINK_PX - 36,
    })),
    xAxis: LINKS.map((_, index) =>
      runAxis(RUN_US, {
        gridIndex: index,
        splitNumber: 10,
        ...(index < last && { name: '', axisLabel: { show: false } }),
      }),
    ),
    yAxis: LINKS.map((link, index) =>
      yAxis('TB/s', {
        gridIndex: index,
        axisLabel: { formatter: number },
        ...(isMagnified(link) ? { splitNumber: 2 } : { max: limitOf(link), interval: limitOf(link) / 2 }),
      }),
    ),
    dataZoom: zoomable({ xAxisIndex: LINKS.map((_, index) => index) }),
    tooltip: tooltip(
      points =>
        tip(
          `${layers[points[0].seriesIndex].link.title} at ${duration(points[0].value[1])}`,
          ...points.map(point => [point.seriesName, `${number(point.value[0])} TB/s`]),
        ),
      { trigger: 'axis' },
    ),
    series: layers.map(({ name, colour, rates, link, index }) => ({
      type: 'line',
      name,
      color: colour,
      data: stepsOf(rates, width - leftPx(width) - 16),
      encode: { x: 1, y: 0 },
      step: 'end',
      stack: link.title,
      xAxisIndex: index,
      yAxisIndex: index,
      symbol: 'none',
      lineStyle: { width: 0 },
      areaStyle: { opacity: 0.9 },
      markLine: limitMark(limitOf(link)),
    })),
  };
}
