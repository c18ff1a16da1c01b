// A sweep's keys, measures and cases, unpacked.

/** A column that changes the scenario. It is numeric if its values are numbers with one and the same unit, or none. */
class Key {
  constructor(name, index) {
    this.name = name;
    this.index = index;
    this.texts = data.values[index].map(text => text.trim() || 'default');
    const parts = this.texts.map(text => /^(-?\d+\.?\d*(?:e[-+]?\d+)?)\s*([a-z/%]*)$/i.exec(text));
    this.isNumeric = parts.every(part => part && part[2] === parts[0][2]);
    this.numbers = this.isNumeric ? parts.map(part => Number(part[1])) : this.texts.map((_, at) => at);
    this.title = this.isNumeric && parts[0]?.[2] ? `${name} (${parts[0][2]})` : name;
  }

  /** The position of a case's value in `texts`. */
  of(each) {
    return each.positions[this.index];
  }

  text(each) {
    return this.texts[this.of(each)];
  }

  number(each) {
    return this.numbers[this.of(each)];
  }

  /** The positions that these cases have, in the order of an axis. */
  positionsIn(cases) {
    return distinct(cases.map(each => this.of(each))).sort((a, b) => this.numbers[a] - this.numbers[b]);
  }
}

/** A column of results. */
class Measure {
  constructor(name, index) {
    this.name = name;
    this.index = index;
    this.title = name
      .replace(/_us$/, ' (µs)')
      .replace(/_bytes$/, ' (bytes)')
      .replace(/^tflops$/, 'TFLOPS');
  }

  /** Undefined if the case has no such figure. */
  of(each) {
    return each.figures[this.index] === '' ? undefined : each.figures[this.index];
  }
}

const CASES = data.cases.map(([positions, name, figures]) => ({ positions, bound: name, figures }));
const ALL_KEYS = data.keys.map((name, index) => new Key(name, index));
const VARIED_KEYS = ALL_KEYS.filter(key => key.texts.length > 1);
const KEYS = VARIED_KEYS.length > 0 ? VARIED_KEYS : ALL_KEYS.slice(0, 1);
const MEASURES = data.measures
  .map((name, index) => new Measure(name, index))
  .filter(measure => CASES.some(each => measure.of(each)));
