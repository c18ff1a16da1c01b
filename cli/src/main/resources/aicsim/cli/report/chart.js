// A chart, and when it is drawn. Each one fits its width, answers the keyboard, and can be saved and printed.

const charts = [];

class Chart {
  /** `build` gives an ECharts option for a width. It is asked again whenever that or the colours change. */
  constructor(description, height, build) {
    this.description = description;
    this.height = height;
    this.build = build;

    /** What it shows at present, if neither its section nor its labels say so. */
    this.subject = '';

    /** What the reader has zoomed in on and switched off. */
    this.choices = {};
    this.handlers = [];
    this.plot = element('div.chart');
    this.plot.ariaLabel = description;
    this.plot.style.height = `${height}px`;
    this.paper = element('div.paper');
    this.cursor = new Cursor(this);
    const tools = element(
      'div.tools',
      this.cursor.help,
      saveButton('PNG', description, () => pngOf(this)),
      saveButton('SVG', description, () => svgFileOf(this)),
    );
    this.node = element('figure', this.plot, this.cursor.marks, this.paper, tools);
    this.on('datazoom', event => {
      const { start, end } = event.batch?.[0] ?? event;
      this.choices.zoom = { start, end };
    });
    this.on('legendselectchanged', ({ selected }) => (this.choices.legend = { selected }));
    // The wheel is the page's unless Ctrl is held, which is also how browsers report a pinch.
    for (const type of ['wheel', 'mousewheel']) {
      this.plot.addEventListener(type, event => event.ctrlKey || event.stopPropagation(), { capture: true });
    }
    charts.push(this);
  }

  on(event, handler) {
    this.handlers.push([event, handler]);
    return this;
  }

  /** After its data has changed. */
  draw() {
    this.choices = {};
    this.repaint();
  }

  /** With the same data, as the reader left it. A chart that is hidden has no width, and waits. */
  repaint() {
    if (this.plot.clientWidth === 0) return;
    this.view?.dispose();
    this.view = this.paint(this.plot, { width: this.plot.clientWidth });
    this.plot.style.height = `${this.view.getHeight()}px`;
    this.handlers.forEach(([event, handler]) => this.view.on(event, handler));
    this.cursor.reset();
  }

  /** Gives a new ECharts instance on a node. A `heading`, {title, text}, goes above everything else. */
  paint(node, { width, heading, ...settings }) {
    const { option, addedPx } = fitted(this.build(width), width, heading);
    const view = echarts.init(node, theme(), { width, height: this.height + addedPx, ...settings });
    view.setOption({
      animation: false,
      backgroundColor: themed('card'),
      ...option,
      ...(option.dataZoom && { dataZoom: { ...option.dataZoom, ...this.choices.zoom } }),
      ...(option.legend && { legend: { ...option.legend, ...this.choices.legend } }),
    });
    return view;
  }
}

let roundsOfPainting = 0;

/** One chart a task, from the top, so that the first screen does not wait for the rest. */
async function paintCharts(isStale = () => true) {
  roundsOfPainting++;
  document.body.ariaBusy = 'true';
  for (const chart of charts
    .filter(each => each.node.isConnected)
    .sort((a, b) => a.node.offsetTop - b.node.offsetTop)) {
    if (!isStale(chart)) continue;
    chart.repaint();
    await new Promise(resolve => setTimeout(resolve));
  }
  if (--roundsOfPainting > 0) return;
  document.body.ariaBusy = 'false';
  performance.mark('drawn');
}

/** After the data of all charts has changed. */
function drawCharts() {
  charts.forEach(chart => (chart.choices = {}));
  paintCharts();
}

matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => paintCharts());

// Unlike the window's own event, this also sees a scroll bar come and go.
new ResizeObserver(() =>
  requestAnimationFrame(() => paintCharts(chart => chart.view && chart.view.getWidth() !== chart.plot.clientWidth)),
).observe(document.querySelector('main'));
