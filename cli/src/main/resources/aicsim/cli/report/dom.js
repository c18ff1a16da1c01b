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
/** How to work the page, which paper and pictures leave out. */
const hint = (...text) => element('span.hint', text);
const named = (name, ...text) => [element('b', name), ': ', ...text];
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

/** A named line of text, with a button that copies it. Where the browser does not allow that, the text is selected. */
function copyable(name, text) {
  const code = element('code', text);
  const copy = button('Copy', async () => {
    try {
      await navigator.clipboard.writeText(text);
      copy.textContent = 'Copied';
    } catch {
      getSelection().selectAllChildren(code);
      copy.textContent = 'Ctrl + C';
    }
  });
  copy.addEventListener('blur', () => (copy.textContent = 'Copy'));
  copy.title = `Copy ${name}`;
  return element('div.copyable', element('b', name), code, copy);
}

/** A labelled list of choices. `onChange` gets the position of the one chosen. */
function choice(label, names, chosen, onChange) {
  const list = element(
    'select',
    shortenApart(names, 60).map(name => element('option', name)),
  );
  list.selectedIndex = chosen;
  list.addEventListener('change', () => onChange(list.selectedIndex));
  return element('label', label, list);
}

/** Replaces a node's children. If one of its controls had the focus, the one that takes its place gets it. */
function refill(node, ...children) {
  const controls = () => [...node.querySelectorAll('select, button')];
  const focused = controls().indexOf(document.activeElement);
  node.replaceChildren(...element('div', children).childNodes);
  controls()[focused]?.focus();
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
