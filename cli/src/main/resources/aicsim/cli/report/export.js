// Taking things out of a page: a chart as PNG or SVG, a table as CSV, and the whole on paper.

/** A picture is at least this wide, even if it is saved from a phone. */
const PICTURE_PX = 900;
const PAPER_PX = 760;

/** `contents` gives a Blob. Without a name, the file is called after its section. */
function saveButton(format, name, contents) {
  const node = button(format, () => {
    const stem = (name ?? titleAbove(node)).toLowerCase().match(/[a-z0-9]+/g) ?? ['table'];
    const link = element('a');
    link.download = `${stem.join('-').slice(0, 60)}.${format.toLowerCase()}`;
    link.href = URL.createObjectURL(contents());
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  });
  node.title = node.ariaLabel = `Save ${name ?? 'this table'} as ${format}`;
  return node;
}

const titleAbove = node => node.closest('section').querySelector('h2')?.textContent ?? '';

/** Paints a chart off the screen, in light colours, and gives what `take` makes of the instance. */
function offScreen(chart, settings, take) {
  document.documentElement.classList.add('on-paper');
  try {
    const view = chart.paint(element('div'), settings);
    const taken = take(view);
    view.dispose();
    return taken;
  } finally {
    document.documentElement.classList.remove('on-paper');
  }
}

/** A picture stands alone, so it carries what the page says around it: what was run, and how to read the marks. */
function pictureSettings(chart) {
  const notes = [...chart.node.closest('section').querySelectorAll(':scope > .note')].map(node => {
    const copy = node.cloneNode(true);
    copy.querySelectorAll('.hint').forEach(each => each.remove());
    return copy.textContent;
  });
  const title = [chart.description, chart.subject].filter(Boolean).join(': ');
  const text = [`${document.querySelector('header .note').textContent}.`, ...notes]
    .join(' ')
    .replace(/\s+/g, ' ')
    .trim();
  return { width: Math.max(PICTURE_PX, chart.plot.clientWidth), heading: { title, text } };
}

function pngOf(chart) {
  const url = offScreen(chart, { ...pictureSettings(chart), devicePixelRatio: 2 }, view =>
    view.getDataURL({ pixelRatio: 2 }),
  );
  return new Blob([Uint8Array.from(atob(url.split(',')[1]), letter => letter.charCodeAt(0))], { type: 'image/png' });
}

/** From elements, since this version of ECharts does not escape names when it writes SVG as a string. */
function svgOf(chart, settings) {
  return offScreen(chart, { ...settings, renderer: 'svg' }, view => {
    const svg = view.getDom().querySelector('svg').cloneNode(true);
    svg.removeAttribute('style');
    svg.setAttribute('viewBox', `0 0 ${view.getWidth()} ${view.getHeight()}`);
    return svg;
  });
}

function svgFileOf(chart) {
  const text = new XMLSerializer().serializeToString(svgOf(chart, pictureSettings(chart)));
  // XML has no way to write these.
  return new Blob([text.replace(/[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g, '\ufffd')], { type: 'image/svg+xml' });
}

/** With a byte-order mark, without which Excel misreads µs. */
function csvOf(table) {
  const lines = [...table.rows].map(row => `${[...row.cells].map(csvCell).join(',')}\r\n`);
  return new Blob(['\ufeff', ...lines], { type: 'text/csv' });
}

/** Figures become plain numbers. Text that a spreadsheet would run gets an apostrophe, as in the tables of a sweep. */
function csvCell(cell) {
  const text = cell.querySelector('button') ? '' : cell.textContent;
  const figure = text.replaceAll(',', '').replace('−', '-').replace(/^\+/, '');
  if (cell.matches('td.number') && /^(-?\d+(\.\d+)?%?)?$/.test(figure)) return figure;
  return `"${text.replace(/^(?='*\s*[-+=@＝＋－＠])/, "'").replaceAll('"', '""')}"`;
}

// A canvas keeps the width and the colours of the screen, so paper gets drawings of its own, which scale.
addEventListener('beforeprint', () => {
  for (const chart of charts.filter(each => each.node.isConnected)) {
    chart.paper.replaceChildren(svgOf(chart, { width: PAPER_PX }));
  }
});
addEventListener('afterprint', () => charts.forEach(chart => chart.paper.replaceChildren()));
