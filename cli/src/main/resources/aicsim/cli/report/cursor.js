// The keyboard's place in a chart. It walks over the points of any ECharts option, and shows their tooltips.

/** Page Up and Page Down pass this share of a row. */
const LEAP = 0.1;

class Cursor {
  constructor(chart) {
    this.chart = chart;
    this.ring = element('div.cursor');
    this.spoken = element('div.unseen');
    this.spoken.ariaLive = 'polite';
    this.marks = [this.ring, this.spoken];
    this.help = hint();
    Object.assign(chart.plot, { tabIndex: 0, role: 'application', ariaRoleDescription: 'chart' });
    chart.plot.addEventListener('keydown', event => this.press(event));
    chart.plot.addEventListener('focus', () => this.explain());
    chart.plot.addEventListener('blur', () => this.hide());
  }

  /** After the chart was drawn anew. */
  reset() {
    this.stop = null;
    this.ring.style.display = '';
    for (const event of ['datazoom', 'legendselectchanged']) this.chart.view.on(event, () => this.forget());
    this.forget();
  }

  forget() {
    this.ring.style.display = '';
    this.known = null;
  }

  /** The chart's present option, and the rows of stops in view. */
  state() {
    if (!this.known) {
      const option = this.chart.view.getOption();
      this.known = { option, zoom: option.dataZoom?.[0], rows: rowsOfStops(option) };
    }
    return this.known;
  }

  clickHandlers() {
    return this.chart.handlers.filter(([event]) => event === 'click').map(([, handler]) => handler);
  }

  explain() {
    if (!this.chart.view) return;
    this.help.textContent = this.chart.plot.ariaDescription = [
      'Arrow keys, Page Up, Page Down, Home and End read the values.',
      this.state().zoom && '+ and − zoom, 0 shows all, and Shift + arrow pans.',
      this.clickHandlers().length > 0 && 'Enter goes there.',
    ]
      .filter(Boolean)
      .join(' ');
  }

  press(event) {
    if (event.ctrlKey || event.altKey || event.metaKey || !this.chart.view) return;
    const arrow = (direction, move) => () => (event.shiftKey ? this.pan(direction) : move());
    const action = {
      ArrowLeft: arrow(-1, () => this.along(-1)),
      ArrowRight: arrow(1, () => this.along(1)),
      ArrowUp: arrow(1, () => this.across(-1)),
      ArrowDown: arrow(-1, () => this.across(1)),
      PageUp: () => this.along(-1, LEAP),
      PageDown: () => this.along(1, LEAP),
      Home: () => this.show(this.row()?.[0]),
      End: () => this.show(this.row()?.at(-1)),
      '+': () => this.zoomBy(1 / 2),
      '=': () => this.zoomBy(1 / 2),
      '-': () => this.zoomBy(2),
      0: () => this.zoomTo(0, 100),
      Enter: () => this.click(),
      Escape: () => this.hide(),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  /** The row of the present stop or, if that has nothing in view, the nearest. */
  row() {
    const { rows } = this.state();
    return rows.length > 0 ? maxBy(rows, row => (this.stop ? -Math.abs(row[0].row - this.stop.row) : 0)) : undefined;
  }

  /** The present stop if it is in this row, and otherwise the one most nearly above or below it. */
  nearestIn(row) {
    return row?.includes(this.stop)
      ? this.stop
      : row && maxBy(row, stop => (this.stop ? -Math.abs(stop.x - this.stop.x) : 0));
  }

  along(direction, share = 0) {
    const row = this.row();
    if (!row || !this.stop) return this.show(row?.[0]);
    const at = row.indexOf(this.nearestIn(row));
    const next =
      row[Math.max(0, Math.min(row.length - 1, at + direction * Math.max(1, Math.round(share * row.length))))];
    if (next !== row[at] || !this.state().zoom || isUpright(this.state().zoom)) return this.show(next);
    // At the edge of the view, more of the row comes in.
    this.pan(direction);
    const beyond = (this.row() ?? []).filter(stop => stop.row === next.row && direction * (stop.from - next.from) > 0);
    this.show(beyond.at(direction > 0 ? 0 : -1));
  }

  across(direction) {
    const { rows } = this.state();
    const at = rows.indexOf(this.row());
    this.show(this.nearestIn(rows[this.stop ? at + direction : at] ?? rows[at]));
  }

  /** By half of what is in view. */
  pan(direction) {
    const { zoom } = this.state();
    if (!zoom) return;
    const half = (direction * (zoom.end - zoom.start)) / 2;
    this.zoomTo(zoom.start + half, zoom.end + half);
  }

  /** The present stop stays where it is, or else the middle. */
  zoomBy(factor) {
    const { zoom } = this.state();
    if (!zoom) return;
    const value = isUpright(zoom) ? this.stop?.y : this.stop?.x;
    const share = (value - zoom.startValue) / (zoom.endValue - zoom.startValue);
    const still = zoom.start + (share >= 0 && share <= 1 ? share : 0.5) * (zoom.end - zoom.start);
    this.zoomTo(still + factor * (zoom.start - still), still + factor * (zoom.end - still));
  }

  /** In percent of the whole. A stretch that overhangs an end slides back. */
  zoomTo(from, to) {
    if (!this.state().zoom) return;
    const span = Math.min(100, to - from);
    const start = Math.max(0, Math.min(100 - span, from));
    this.hide();
    this.chart.view.dispatchAction({ type: 'dataZoom', start, end: start + span });
    const row = this.row();
    if (this.stop && row?.[0].row === this.stop.row) this.show(this.nearestIn(row));
  }

  click() {
    const stop = this.stop && this.nearestIn(this.row());
    if (!stop) return;
    const { seriesIndex, dataIndex } = stop;
    const series = this.state().option.series[seriesIndex];
    const item = series.data[dataIndex];
    const point = {
      seriesIndex,
      dataIndex,
      seriesId: series.id,
      seriesName: series.name,
      data: item,
      value: item.value ?? item,
    };
    this.hide();
    this.clickHandlers().forEach(handler => handler(point));
  }

  show(stop) {
    if (!stop) return;
    this.hide();
    this.stop = stop;
    const { view, plot } = this.chart;
    const { seriesIndex, dataIndex } = stop;
    view.dispatchAction({ type: 'highlight', seriesIndex, dataIndex });
    view.dispatchAction({ type: 'showTip', seriesIndex, dataIndex });
    this.spoken.textContent = plot.querySelector('.tip')?.innerText ?? '';
    // A bar lights up, and a tooltip for a whole axis has a line of its own.
    if (stop.y === undefined || this.state().option.tooltip?.[0]?.trigger === 'axis') return;
    const [left, top] = view.convertToPixel({ seriesIndex }, [stop.x, stop.y]);
    Object.assign(this.ring.style, { display: 'block', left: `${left}px`, top: `${top}px` });
  }

  hide() {
    this.ring.style.display = '';
    if (!this.stop) return;
    this.chart.view.dispatchAction({ type: 'downplay', seriesIndex: this.stop.seriesIndex });
    this.chart.view.dispatchAction({ type: 'updateAxisPointer', currTrigger: 'leave' });
    this.chart.view.dispatchAction({ type: 'hideTip' });
  }
}

/** Whether a zoom is along the y axis. */
const isUpright = zoom => listOf(zoom.yAxisIndex).length > 0;

/**
 * The points in view, each {seriesIndex, dataIndex, row, from, x, y}, in rows from the top and each row from the left.
 * A row is a name on the y axis or, if that has numbers, a series.
 */
function rowsOfStops(option) {
  const zoom = option.dataZoom?.[0];
  const [low, high] =
    zoom && (zoom.start > 0 || zoom.end < 100) ? [zoom.startValue, zoom.endValue] : [-Infinity, Infinity];
  const stopsOf = (series, seriesIndex) => {
    const axis = option.yAxis[series.yAxisIndex ?? 0];
    const rowOf = y => (axis.type !== 'category' ? seriesIndex : axis.inverse ? y : -y);
    return series.data.flatMap((item, dataIndex) => {
      const value = item?.value ?? item;
      const place = { seriesIndex, dataIndex };
      if (!Array.isArray(value)) {
        const x = axis.type === 'category' ? seriesIndex : dataIndex;
        return Number.isFinite(value) ? { ...place, row: rowOf(dataIndex), from: x, x } : [];
      }
      const [from, to = from] = listOf(series.encode?.x ?? 0).map(dimension => value[dimension]);
      const y = value[series.encode?.y ?? 1];
      if (zoom && isUpright(zoom)) return y < low || y > high ? [] : { ...place, row: rowOf(y), from, x: from, y };
      const x = (Math.max(from, low) + Math.min(to, high)) / 2;
      return to < low || from > high ? [] : { ...place, row: rowOf(y), from, x, y };
    });
  };
  const stops = listOf(option.series).flatMap((series, index) =>
    series.silent || option.legend?.[0]?.selected[series.name] === false ? [] : stopsOf(series, index),
  );
  stops.sort((a, b) => a.row - b.row || a.x - b.x);
  return [...groupBy(stops, stop => stop.row).values()];
}
