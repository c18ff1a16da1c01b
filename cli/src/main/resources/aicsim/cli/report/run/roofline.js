// A roofline with two slopes: each kernel stands once against HBM's, and once against that of L2's read port.

const hbmBytes = ({ traffic }) => traffic.hbm_read_bytes + traffic.hbm_write_bytes;
const l2ReadBytes = ({ traffic }) => traffic.l2_read_bytes;

const ROOFS = [
  { title: 'HBM', channel: 'hbm_read', colour: BLUE, symbol: 'rect', bytesOf: hbmBytes },
  { title: 'L2 read', channel: 'l2_read', colour: PINK, symbol: 'triangle', bytesOf: l2ReadBytes },
];

/** The ceiling is Cube's peak for the type of the chosen kernel, or else the highest of any. */
function rooflineOption(kernels, chosen) {
  const peak = chosen.tflops > 0 ? chosen.peak_tflops : greatest(kernels.map(kernel => kernel.peak_tflops));
  const slopeOf = roof => data.bandwidth[roof.channel].limit_tbps;
  const pointsOf = roof =>
    kernels
      .filter(roof.bytesOf)
      .map(kernel => ({ value: [kernel.flops / roof.bytesOf(kernel), kernel.tflops], kernel }));
  const intensities = ROOFS.flatMap(roof => [peak / slopeOf(roof), ...pointsOf(roof).map(point => point.value[0])]);
  const across = decades(least(intensities) / 2, greatest(intensities) * 2);
  const rates = [peak, ...kernels.map(kernel => kernel.tflops)];
  const up = decades(Math.min(least(rates) / 2, peak / 10), greatest(rates) * 1.3);
  return {
    grid: plotArea(),
    legend: legend(),
    xAxis: xAxis('arithmetic intensity (FLOP per byte)', across),
    yAxis: yAxis('TFLOPS', up),
    tooltip: tooltip(({ data: { kernel, value }, seriesName }) =>
      tip(kernel.name, ['against', seriesName], ['FLOP per byte', number(value[0])], ['TFLOPS', number(value[1])]),
    ),
    series: [
      ...ROOFS.flatMap(roof => {
        const name = `${roof.title}, ${number(slopeOf(roof))} TB/s`;
        const points = pointsOf(roof).map(point => ({
          ...point,
          ...(point.kernel === chosen && { symbolSize: 14, itemStyle: { opacity: 1, borderColor: themed('ink') } }),
        }));
        const slope = [
          [across.min, across.min * slopeOf(roof)],
          [peak / slopeOf(roof), peak],
        ];
        return [
          {
            type: 'scatter',
            name,
            color: roof.colour,
            symbol: roof.symbol,
            symbolSize: 10,
            itemStyle: { opacity: 0.7 },
            data: points,
          },
          guide(slope, { name, lineStyle: { color: roof.colour, width: 2 } }),
        ];
      }),
      guide(
        [
          [peak / greatest(ROOFS.map(slopeOf)), peak],
          [across.max, peak],
        ],
        { lineStyle: { color: ORANGE, width: 2 } },
      ),
      captions([{ value: [across.max, peak], text: `Cube, ${number(peak)} TFLOPS` }], {
        position: 'top',
        align: 'right',
      }),
    ],
  };
}
