// The parts that charts' options share: their theme, their axes and their common series.

function theme() {
  const [ink, muted, rule] = ['ink', 'muted', 'rule'].map(themed);
  const fontFamily = FONT_FAMILY;
  const axis = {
    axisLine: { lineStyle: { color: rule } },
    axisTick: { show: false },
    axisLabel: { color: muted, fontFamily, hideOverlap: true },
    nameTextStyle: { color: muted },
    splitLine: { lineStyle: { color: themed('faint') } },
  };
  return {
    color: SERIES_COLOURS,
    textStyle: { fontFamily },
    // Without a level, ECharts 5.3.1 warns on the console when the pointer is over a line.
    line: { zlevel: 0 },
    categoryAxis: { ...axis, axisLabel: { ...axis.axisLabel, color: ink } },
    valueAxis: axis,
    logAxis: axis,
    title: { textStyle: { color: ink, fontSize: 13 } },
    legend: {
      textStyle: { color: ink },
      inactiveColor: rule,
      itemWidth: 12,
      itemHeight: 12,
    },
    visualMap: { textStyle: { color: muted } },
    tooltip: { backgroundColor: themed('card'), borderColor: rule, textStyle: { color: ink }, confine: true },
  };
}

const plotArea = more => ({ left: 70, right: 24, top: 36, bottom: 44, ...more });

/** It has one line above the plot area; `fitted` makes room for more. */
const legend = more => ({ top: 0, ...more });

/** By Ctrl + wheel, dragging and the keyboard. A finger that moves over the chart still scrolls the page. */
const zoomable = more => ({ type: 'inside', filterMode: 'none', preventDefaultMouseMove: false, ...more });

/** `content` must give an element, such as a `tip`: ECharts would read a string as HTML. */
const tooltip = (content, more) => ({ formatter: content, transitionDuration: 0, ...more });

const xAxis = (name, more) => ({ type: 'value', name, nameLocation: 'middle', nameGap: 26, ...more });
const yAxis = (name, more) => xAxis(name, { nameGap: 52, ...more });

/** Positions with names. ECharts sees only the numbers, so names may repeat and may be anything. `fitted` cuts them. */
function namedAxis(names, more) {
  return { type: 'category', data: names.map((_, index) => String(index)), names, ...more };
}

/** The labels and limits of an axis of microseconds over a run. */
function runAxis(endUs, more) {
  const unit = timeUnit(endUs);
  const axisLabel = { formatter: us => ALL_DIGITS.format(us / unit.us), showMaxLabel: false };
  return xAxis(`time (${unit.name})`, { min: 0, max: endUs, axisLabel, ...more });
}

/** A logarithmic scale over whole decades if the values are positive and span much, otherwise a linear one. */
function scaleFor(values) {
  const [low, high] = [least(values), greatest(values)];
  return low > 0 && high / low > 30 ? decades(low, high) : { type: 'value', scale: true };
}

function decades(low, high) {
  const [min, max] = [10 ** Math.floor(Math.log10(low)), 10 ** Math.ceil(Math.log10(high) + 1e-9)];
  return { type: 'log', min, max, minorSplitLine: { show: true, lineStyle: { color: themed('faint'), opacity: 0.6 } } };
}

/** Whole decades of microseconds, each labelled in its own unit. */
function timeDecades(times) {
  return { ...decades(least(times), greatest(times)), axisLabel: { formatter: briefDuration } };
}

/** Text beside each bar, from the bar's position. */
const barLabel = textOf => ({
  show: true,
  position: 'right',
  color: themed('ink'),
  formatter: ({ dataIndex }) => textOf(dataIndex),
});

/** A scatter series for each bound. Points are {value, bound}, and keep any other fields. */
function pointsByBound(points) {
  return boundsAmong(points).map(name => ({
    type: 'scatter',
    name: bound(name).title,
    color: bound(name).colour,
    symbol: bound(name).symbol,
    symbolSize: points.length > 1000 ? 5 : 10,
    itemStyle: { opacity: 0.9 },
    progressive: 0,
    z: 3,
    data: points.filter(point => point.bound === name),
  }));
}

const hatched = () => ({ color: themed('card'), dashArrayX: [1, 0], dashArrayY: [2, 3], rotation: -Math.PI / 4 });

/** A line that is there to be read against, and takes no part in tooltips. */
function guide(points, more) {
  const lineStyle = { color: themed('muted'), width: 1, type: 'dashed' };
  return { type: 'line', data: points, symbol: 'none', silent: true, color: themed('muted'), lineStyle, ...more };
}

/** A series' `markLine`: a dashed line at a limit, if that is on the scale. */
const limitMark = value => ({
  silent: true,
  symbol: 'none',
  label: { show: false },
  precision: 6,
  lineStyle: { color: themed('ink') },
  data: [{ yAxis: value }],
});

/** Texts at points, each {value, text}. One that would cover another is left out. */
function captions(points, position) {
  return {
    type: 'scatter',
    data: points,
    symbolSize: 1,
    color: themed('muted'),
    silent: true,
    clip: false,
    label: { show: true, distance: 8, color: themed('ink'), formatter: point => point.data.text, ...position },
    labelLayout: { hideOverlap: true },
  };
}
