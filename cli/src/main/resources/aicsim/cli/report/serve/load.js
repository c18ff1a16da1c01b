// The engine over time: the requests that run, those that wait, and the use of the KV cache.

const GAUGE_PX = 116;

/** A gauge with a `limit` shows it when it comes into the scale. */
const GAUGES = [
  {
    name: 'running',
    title: `Running requests; max_num_seqs is ${number(data.max_num_seqs)}`,
    colour: BLUE,
    values: data.load.running,
    text: number,
    limit: data.max_num_seqs,
  },
  { name: 'waiting', title: 'Waiting requests', colour: ORANGE, values: data.load.waiting, text: number },
  {
    name: 'KV cache',
    title: `KV cache in use, of ${count(served.kv_cache_tokens, 'token')}; ${percent(data.peak_kv_use)} at its peak`,
    colour: VIOLET,
    values: data.load.kv_use,
    text: share => `${number(100 * share)}%`,
    // A cache that is barely used would be a flat line on the whole scale.
    scale: data.peak_kv_use >= 0.1 && { max: 1, interval: 0.5 },
  },
];

function loadSection() {
  const binUs = data.load.start_us[1] ?? data.time_us;
  const chart = new Chart('Load over time', GAUGES.length * GAUGE_PX + 44, loadOption);
  return section('Load and KV cache', null, note(`Means over ${briefDuration(binUs)}.`), chart.node);
}

function loadOption() {
  const starts = data.load.start_us;
  const endUs = Math.max(data.time_us, starts.at(-1));
  const last = GAUGES.length - 1;
  return {
    title: GAUGES.map((gauge, index) => ({ text: gauge.title, left: 65, top: 8 + index * GAUGE_PX })),
    grid: GAUGES.map((_, index) => ({ left: 70, right: 16, top: 36 + index * GAUGE_PX, height: GAUGE_PX - 36 })),
    xAxis: GAUGES.map((_, index) =>
      runAxis(endUs, {
        gridIndex: index,
        splitNumber: 10,
        ...(index < last && { name: '', axisLabel: { show: false } }),
      }),
    ),
    yAxis: GAUGES.map((gauge, index) =>
      yAxis('', { gridIndex: index, splitNumber: 2, axisLabel: { formatter: gauge.text }, ...gauge.scale }),
    ),
    dataZoom: zoomable({ xAxisIndex: GAUGES.map((_, index) => index) }),
    axisPointer: { link: [{ xAxisIndex: 'all' }] },
    tooltip: tooltip(
      ([{ dataIndex }]) => {
        const bin = Math.min(dataIndex, starts.length - 1);
        return tip(
          `from ${briefDuration(starts[bin])}`,
          ...GAUGES.map(gauge => [gauge.name, gauge.text(gauge.values[bin])]),
        );
      },
      { trigger: 'axis' },
    ),
    series: GAUGES.map(({ name, colour, values, limit }, index) => ({
      type: 'line',
      name,
      color: colour,
      data: [...values.map((value, bin) => [starts[bin], value]), [endUs, values.at(-1)]],
      step: 'end',
      xAxisIndex: index,
      yAxisIndex: index,
      symbol: 'none',
      lineStyle: { width: 0 },
      areaStyle: { opacity: 0.9 },
      markLine: limit && limitMark(limit),
    })),
  };
}
