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
const percent = (share, places = 1) => `${(100 * share).toFixed(places)}%`;
const signed = text => (text.startsWith('-') ? text.replace('-', '−') : `+${text}`);
const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? '' : 's'}`;
const shorten = (text, most) => (text.length <= most ? text : `${text.slice(0, most - 1)}…`);

/** A sentence written for the terminal, which spells microseconds in ASCII. */
const prose = text => text.replace(/(\d) us\b/g, '$1 µs');

const MICROSECONDS = { name: 'µs', us: 1 };
const MILLISECONDS = { name: 'ms', us: 1e3 };

/** The unit that suits a time. */
function timeUnit(us) {
  if (us >= 1e7) return { name: 's', us: 1e6 };
  if (us >= 1e4) return MILLISECONDS;
  return us > 0 && us < 1 ? { name: 'ns', us: 1e-3 } : MICROSECONDS;
}

function duration(us) {
  const unit = timeUnit(Math.abs(us));
  return `${number(us / unit.us)} ${unit.name}`;
}

/** In the largest unit that the time fills, as people write a limit: 2 s, and not 2,000 ms. */
const briefDuration = us => (us >= 1e6 ? `${number(us / 1e6)} s` : us >= 1e3 ? `${number(us / 1e3)} ms` : duration(us));

/** Traffic, in decimal units like bandwidth. */
function bytes(value) {
  const power = Math.max(0, Math.min(4, Math.floor(Math.log10(value) / 3)));
  return `${number(value / 1000 ** power)} ${['B', 'kB', 'MB', 'GB', 'TB'][power]}`;
}

const COMPACT = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 4 });

/** For an axis, where a count of bytes would not fit. */
const brief = value => (Math.abs(value) < 1e6 ? number(value) : COMPACT.format(value).replace('B', 'G'));
