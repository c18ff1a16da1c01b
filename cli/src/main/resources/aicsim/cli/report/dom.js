// The parts of a page. Strings become text nodes here and are never parsed, so users' names stay text.

const data = JSON.parse(document.getElementById('data').textContent);

/** An element, from a tag with an optional class, such as 'p.note'. Children that are null or false are left out. */
function element(selector, ...children) {
  const [tag, className] = selector.split('.');
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.flat(Infinity).filter(child => child || child === 0));
  return node;
}

const note = (...text) => element('p.note', text);
const named = (name, ...text) => [element('b', shorten(name, 80)), ': ', ...text];
const pair = (...sections) => element('div.pair', sections);

function section(title, controls, ...content) {
  return element('section', element('div.heading', element('h2', title), controls), content);
}

/** Text after a square of its colour. */
function keyed(colour, text) {
  const swatch = element('span.swatch');
  swatch.style.background = colour;
  return element('span.keyed', swatch, text);
}

function button(text, onClick) {
  const node = element('button', text);
  node.addEventListener('click', onClick);
  return node;
}

/** A labelled list of choices. `onChange` gets the position of the one chosen. */
function choice(label, names, chosen, onChange) {
  const list = element(
    'select',
    names.map(name => element('option', shorten(name, 60))),
  );
  list.selectedIndex = chosen;
  list.addEventListener('change', () => onChange(list.selectedIndex));
  return element('label', label, list);
}

const textColumn = (title, cell) => ({ title, cell, style: '' });
const numberColumn = (title, cell) => ({ title, cell, style: '.number' });

/** A row for each item. Columns that are false, or empty in every row, are left out. */
function table(items, allColumns) {
  const columns = allColumns.filter(column => column && items.some(item => column.cell(item)));
  const head = element(
    'tr',
    columns.map(column => element(`th${column.style}`, column.title)),
  );
  const rows = items.map(item =>
    element(
      'tr',
      columns.map(column => element(`td${column.style}`, column.cell(item))),
    ),
  );
  return element('div.scroll', element('table', element('thead', head), element('tbody', rows)));
}

/** Lets one row of a table be chosen, by mouse or keyboard. `onChoice` gets its position, at first and at each change. */
function chooseRows(list, first, onChoice) {
  const rows = [...list.querySelectorAll('tbody tr')];
  const choose = index => {
    rows.forEach((row, at) => row.classList.toggle('chosen', at === index && rows.length > 1));
    onChoice(index);
  };
  rows.forEach((row, index) => {
    row.tabIndex = 0;
    row.addEventListener('focus', () => choose(index));
  });
  choose(first);
}

/** A tooltip: a title, then pairs of name and value. Pairs that are false are left out. */
function tip(title, ...pairs) {
  const rows = pairs
    .filter(Boolean)
    .map(([name, value]) => element('div', element('span', name), element('span', value)));
  return element('div.tip', element('b', title), rows);
}

/** Fills the page: the answer first, then the evidence. Verdicts are lists of text; figures, pairs of value and name. */
function showPage({ title, context, verdicts, figures }, ...sections) {
  document.title = `${title} · aicsim`;
  const header = element(
    'header',
    note(context),
    element('h1', title),
    element(
      'div.verdicts',
      verdicts.filter(Boolean).map(verdict => element('p', verdict)),
    ),
    element(
      'div.figures',
      figures.filter(Boolean).map(([value, name]) => element('div', element('b', value), note(name))),
    ),
  );
  const footer = element(
    'footer',
    `Made by aicsim ${data.aicsim_version}. Charts by Apache ECharts ${echarts.version}.`,
  );
  document.querySelector('main').append(element('div', header, sections, footer));
  drawCharts();
}
