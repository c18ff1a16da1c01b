// Numbers as text, and arithmetic on lists. Pages are in English whatever the browser's language.

const sum = values => values.reduce((total, value) => total + value, 0);
const greatest = values => values.reduce((best, value) => Math.max(best, value), -Infinity);
const least = values => values.reduce((best, value) => Math.min(best, value), Infinity);
const distinct = values => [...new Set(values)];
const maxBy = (items, score) => items.reduce((best, item) => (score(item) > score(best) ? item : best));

/** A Map from each key to its items, in order of first appearance. */
function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

const FOUR_DIGITS = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 4 });
const ALL_DIGITS = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 12 });

/** To four digits, but with every digit before the point. */
const number = value => (Math.abs(value) < 1000 ? FOUR_DIGITS.format(value) : ALL_DIGITS.format(Math.round(value)));

/** Rounds as the terminal's output does: the exact binary value, with ties to even. */
function fixed(value, places) {
  const isTie = Math.abs(value * 2 ** (places + 1)) % 2 === 1;
  return (isTie ? (2 * Math.round((value * 10 ** places) / 2)) / 10 ** places : value).toFixed(places);
}

/** Microseconds with the digits that the terminal gives them, so that a time reads the same in a verdict and a table. */
const micros = us => fixed(us, Math.abs(us) < 100 ? 2 : 1).replace(/\B(?=(\d{3})+\.)/g, ',');
const percent = (share, places = 1) => `${fixed(100 * share, places)}%`;
const signed = text => (text.startsWith('-') ? text.replace('-', '−') : `+${text}`);
const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? '' : 's'}`;
const shorten = (text, most) => (text.length <= most ? text : `${text.slice(0, most - 1)}…`);

/** Shortens names so that different ones stay different: each keeps the part where it leaves the one most like it. */
function shortenApart(names, most) {
  const different = distinct(names);
  const alikeFor = (one, other) => (one + '\0').split('').findIndex((letter, at) => letter !== other[at]);
  const cut = name => {
    const parting = greatest(different.filter(other => other !== name).map(other => alikeFor(name, other)));
    if (name.length <= most || parting < most - 3) return shorten(name, most);
    const head = Math.floor(most / 3);
    const room = most - head - 1;
    return `${name.slice(0, head)}…${shorten(name.slice(Math.min(name.length - room, parting - (room >> 1))), room)}`;
  };
  // Thousands of names make an axis on which few are shown, and would take seconds to compare.
  const cuts = groupBy(different, different.length > 300 ? name => shorten(name, most) : cut);
  const numbered = (text, position) => `${shorten(text, most - 3 - String(position).length)} (${position})`;
  const shortened = new Map(
    [...cuts].flatMap(([text, alike]) =>
      alike.map(name => [name, alike.length > 1 ? numbered(text, different.indexOf(name) + 1) : text]),
    ),
  );
  return names.map(name => shortened.get(name));
}

/** A sentence written for the terminal, with its times as the page writes them. */
const prose = text => text.replace(/(\d+(?:\.\d+)?) us\b/g, (all, us) => (us < 1 ? `${us} µs` : duration(Number(us))));

const MICROSECONDS = { name: 'µs', us: 1 };
const MILLISECONDS = { name: 'ms', us: 1e3 };
const SECONDS = { name: 's', us: 1e6 };

/** The unit that suits a time. */
function timeUnit(us) {
  if (us >= 1e7) return SECONDS;
  if (us >= 1e4) return MILLISECONDS;
  return us > 0 && us < 1 ? { name: 'ns', us: 1e-3 } : MICROSECONDS;
}

/** A time as a number of a unit. Larger units start from the terminal's digits, and so never round the other way. */
function inUnit(us, unit) {
  return unit === MICROSECONDS ? micros(us) : number((Math.abs(us) < 100 ? us : Number(fixed(us, 1))) / unit.us);
}

function duration(us) {
  const unit = timeUnit(Math.abs(us));
  return `${inUnit(us, unit).replace(/\.0+$|(\.\d)0$/, '$1')} ${unit.name}`;
}

/** In the largest unit that the time fills, as people write a limit: 2 s, and not 2,000 ms. */
const briefDuration = us =>
  us >= 1e6 ? `${inUnit(us, SECONDS)} s` : us >= 1e3 ? `${inUnit(us, MILLISECONDS)} ms` : duration(us);

/** Traffic, in decimal units like bandwidth. */
function bytes(value) {
  const power = Math.max(0, Math.min(4, Math.floor(Math.log10(value) / 3)));
  return `${number(value / 1000 ** power)} ${['B', 'kB', 'MB', 'GB', 'TB'][power]}`;
}

const COMPACT = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 4 });

/** For an axis, where a count of bytes would not fit. */
const brief = value => (Math.abs(value) < 1e6 ? number(value) : COMPACT.format(value).replace('B', 'G'));
