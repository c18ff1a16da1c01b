// Tables. Each scrolls by itself if it is too wide, and can be saved as CSV. Names in them are never cut.

const textColumn = (title, cell) => ({ title, cell, style: '' });
const numberColumn = (title, cell) => ({ title, cell, style: '.number' });

/**
 * Times in one unit, which stands in the title. Unless it is given, it suits the longest. `dress` may make an element
 * of a time's text.
 */
const timeColumn = (title, usOf, { unit: given, dress = text => text } = {}) => ({
  forItems(items) {
    const unit = given ?? timeUnit(greatest(items.map(item => usOf(item) ?? 0)));
    const cell = us => us !== undefined && dress(inUnit(us, unit), us);
    return numberColumn(`${title} (${unit.name})`, item => cell(usOf(item)));
  },
});

/** A row for each item. Columns that are false, or empty in every row, are left out. */
function table(items, allColumns) {
  const columns = allColumns
    .map(column => column?.forItems?.(items) ?? column)
    .filter(column => column && items.some(item => column.cell(item)));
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
  const node = element('table', element('thead', head), element('tbody', rows));
  const save = saveButton('CSV', null, () => csvOf(node));
  return element('div', element('div.scroll', node), element('div.tools', save));
}

/**
 * Lets one row of a table be chosen, by a click or the arrow keys; the table is one stop for the Tab key. `onChoice`
 * gets the row's position, at first and at each change.
 */
function chooseRows(list, first, onChoice) {
  const rows = [...list.querySelectorAll('tbody tr')];
  let chosen;
  const choose = index => {
    if (index === chosen) return;
    chosen = index;
    rows.forEach((row, at) => {
      row.tabIndex = at === index ? 0 : -1;
      row.ariaCurrent = String(at === index);
      row.classList.toggle('chosen', at === index && rows.length > 1);
    });
    onChoice(index);
  };
  rows.forEach((row, index) => {
    row.addEventListener('focus', () => choose(index));
    row.addEventListener('keydown', event => {
      const step = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10, Home: -Infinity, End: Infinity }[event.key];
      if (!step) return;
      event.preventDefault();
      rows[Math.max(0, Math.min(rows.length - 1, index + step))].focus();
    });
  });
  choose(first);
}
