// A sweep's keys, measures and cases, unpacked.

/** A column that changes the scenario. It is numeric if all its values are measures of one kind. */
class Key {
  constructor(name, index) {
    this.name = name;
    this.index = index;
    const { texts, numbers, unit } = data.values[index];
    this.texts = texts.map(text => text || 'default');
    this.isNumeric = numbers !== undefined;
    this.numbers = numbers ?? texts.map((_, at) => at);
    this.title = unit ? `${name} (${unit})` : name;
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
    this.label = this.title.replace(/ \(.*\)$/, '');
  }

  /** Undefined if the case has no such figure. */
  of(each) {
    return each.figures[this.index] === '' ? undefined : each.figures[this.index];
  }

  spell(figure) {
    return this.name.endsWith('_us') ? micros(figure) : brief(figure);
  }

  text(each) {
    return this.name.endsWith('_us') ? micros(this.of(each)) : number(this.of(each));
  }
}

/** What each kernel of a plan is called, and the keys of its tiling. */
function kernelsOf(plan) {
  const { plans, tilings, settings } = data.planned;
  return plans[plan].map(([name, tiling]) => ({
    name: settings[name][1],
    keys: new Map(tilings[tiling].map(at => settings[at])),
  }));
}

/** How the tilings of two cases differ, as a text for each kernel. A change of the swept key itself is no news. */
function tilingChanges(before, after, swept) {
  if (before.plan === after.plan) return [];
  const [earlier, later] = [before, after].map(each => kernelsOf(each.plan));
  if (earlier.length !== later.length) return [];
  return later.flatMap(({ name, keys }, at) => {
    const changes = distinct([...earlier[at].keys.keys(), ...keys.keys()])
      .filter(key => key !== swept.name.split('.').at(-1) && earlier[at].keys.get(key) !== keys.get(key))
      .map(key => `${key} ${earlier[at].keys.get(key) ?? '–'} → ${keys.get(key) ?? '–'}`);
    return changes.length === 0 ? [] : `${later.length > 1 ? `${name}: ` : ''}${changes.join(', ')}`;
  });
}

const CASES = data.cases.map(([positions, name, figures], at) => ({
  positions,
  bound: name,
  figures,
  plan: data.planned.of_case[at],
}));
const ALL_KEYS = data.keys.map((name, index) => new Key(name, index));
const VARIED_KEYS = ALL_KEYS.filter(key => key.texts.length > 1);
const KEYS = VARIED_KEYS.length > 0 ? VARIED_KEYS : ALL_KEYS.slice(0, 1);
const MEASURES = data.measures
  .map((name, index) => new Measure(name, index))
  .filter(measure => CASES.some(each => measure.of(each)));
