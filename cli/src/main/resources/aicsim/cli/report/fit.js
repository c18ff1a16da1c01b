// Fits any chart's option to a width: names are cut to the room there is, titles wrap, and the legend is whole.

const isNarrow = width => width < 520;

const LEGEND_LINE_PX = 22;
const HEADING_LINE_PX = 17;

/** Of a chart's width, the most that the names beside it may take. */
const MOST_FOR_NAMES = 0.4;

const listOf = part => [part ?? []].flat();
const FONT_FAMILY = getComputedStyle(document.body).fontFamily;
const textPx = (text, font = '12px') => echarts.format.getTextRect(text, `${font} ${FONT_FAMILY}`).width;

/** Labels for names, each at most so wide, unless that would leave too few letters to tell them apart. */
function cutToFit(names, roomPx) {
  let labels = names;
  for (let most = Math.floor(roomPx / 5); most >= 8; most = Math.floor(0.92 * most)) {
    if (labels.every(label => textPx(label) <= roomPx)) break;
    labels = shortenApart(names, most);
  }
  return labels;
}

/** Gives the new option, and by how much the chart must grow for its heading and its legend's further lines. */
function fitted(option, width, heading) {
  const top = heading ? headingOf(heading, width) : { titles: [], px: 0 };
  const key = option.legend && legendOf(option, width);
  const addedPx = top.px + (key?.addedPx ?? 0);
  const lowered = (part, px) => (typeof part.top === 'number' ? { ...part, top: part.top + px } : part);
  const belowLegend = part => lowered(part, part.top < option.legend?.top ? top.px : addedPx);
  const grids = listOf(option.grid);
  const parts = {
    title: [...listOf(option.title).map(title => belowLegend(fittedTitle(title, width))), ...top.titles],
    legend: key && lowered(key.legend, top.px),
    grid: grids.map(belowLegend),
    visualMap: listOf(option.visualMap).map(belowLegend),
    series: listOf(option.series).map(fittedSeries),
    xAxis: listOf(option.xAxis).map(axis => fittedXAxis(axis, width)),
    yAxis: listOf(option.yAxis).map(axis => {
      const grid = grids[axis.gridIndex ?? 0];
      return withNames(axis, grid.containLabel ? MOST_FOR_NAMES * width : grid.left - 10);
    }),
  };
  return { option: { ...option, ...parts }, addedPx };
}

/** How many lines items of these widths fill. */
function linesOf(widths, gap, room) {
  let [lines, used] = [1, 0];
  for (const width of widths) {
    if (used > 0 && used + width > room) [lines, used] = [lines + 1, 0];
    used += width + gap;
  }
  return lines;
}

function legendOf({ legend, series }, width) {
  const names = legend.data ?? distinct(listOf(series).flatMap(each => each.name ?? []));
  const labels = cutToFit(names, Math.min(400, width - 50));
  const widths = labels.map(label => (legend.itemWidth ?? 12) + 6 + textPx(label));
  return {
    legend: { ...legend, formatter: name => labels[names.indexOf(name)] },
    addedPx: LEGEND_LINE_PX * (linesOf(widths, 10, width - 10) - 1),
  };
}

function headingOf({ title, text }, width) {
  const room = width - 16;
  const words = text.split(' ').map(word => textPx(`${word} `));
  const subtextStyle = { color: themed('muted'), width: room, overflow: 'break', lineHeight: HEADING_LINE_PX };
  const textStyle = { fontSize: 16, width: room, overflow: 'truncate' };
  return {
    titles: [{ text: title, subtext: text, left: 3, top: 3, itemGap: 6, textStyle, subtextStyle }],
    px: 40 + HEADING_LINE_PX * linesOf(words, 0, room),
  };
}

/** One that is too long starts at the edge, in smaller letters and on up to two lines. */
function fittedTitle(title, width) {
  if (typeof title.top !== 'number' || (title.left ?? 0) + textPx(title.text, 'bold 13px') + 10 <= width) return title;
  const textStyle = {
    fontSize: 11,
    width: width - 10,
    overflow: 'break',
    lineHeight: 12,
    height: 24,
    lineOverflow: 'truncate',
  };
  return { ...title, left: 0, top: Math.max(0, title.top - 4), textStyle };
}

/** A label inside a bar is left out if the bar is too short for it. */
function fittedSeries(series) {
  if (series.type !== 'bar' || series.label?.position) return series;
  return {
    labelLayout: ({ rect, labelRect }) => (labelRect.width > Math.abs(rect.width) ? { x: -1e4 } : {}),
    ...series,
  };
}

function fittedXAxis(axis, width) {
  const named = withNames(axis, 150);
  if (!isNarrow(width)) return named;
  // Centred under a plot area that names have pushed aside, a long title would run off the edge.
  const title = axis.name && {
    name: cutToFit([axis.name], width - 90)[0],
    nameLocation: 'end',
    nameGap: 0,
    nameTextStyle: { align: 'right', verticalAlign: 'top', padding: [26, 0, 0, 0] },
  };
  // Labels that would touch count as overlapping, and one is left out. Padding counts only with a background.
  const axisLabel = { padding: [0, 3], backgroundColor: 'transparent', ...named.axisLabel };
  return { ...named, ...title, axisLabel, ...(axis.type === 'value' && { splitNumber: 3 }) };
}

/** Labels an axis that `namedAxis` made. */
function withNames(axis, roomPx) {
  if (!axis.names) return axis;
  const labels = cutToFit(axis.names, roomPx);
  return { ...axis, axisLabel: { formatter: index => labels[index], ...axis.axisLabel } };
}
