// Which part of a sweep is in view: a measure against one or two keys, with each other key held or free.

const MOST_CLIFFS = 5;

/** A step is a cliff if it is this much steeper, as a factor, than the steps on both sides of it. */
const LEAST_CLIFF = 1.05;

class View {
  /** At first, the keys that span the most of a plane, numbers before names. */
  constructor() {
    this.measure = MEASURES[0];
    this.setKeys(maxBy(KEYS, key => key.texts.length + (key.isNumeric ? CASES.length : 0)));
  }

  /** Without a second key, takes the one that makes the best map, if any makes one. Null asks for none. */
  setKeys(across, second) {
    const fillsMap = key =>
      key !== across &&
      2 * places(CASES, [across, key]) > across.texts.length * key.texts.length &&
      places(CASES, [across, key]) > across.texts.length;
    const candidates = KEYS.filter(fillsMap);
    this.across = across;
    this.second =
      second !== undefined ? second : candidates.length > 0 ? maxBy(candidates, key => key.texts.length) : null;
    this.held = new Map();
    // Holding a key of a grid picks one plane. Holding a key of a free-form table would hide most of the table.
    const everywhere = places(CASES, this.axes());
    for (const key of this.otherKeys()) {
      this.held.set(key, 0);
      if (places(this.cases(), this.axes()) < 0.8 * everywhere) this.held.delete(key);
    }
  }

  axes() {
    return [this.across, this.second].filter(Boolean);
  }

  otherKeys() {
    return KEYS.filter(key => !this.axes().includes(key));
  }

  cases() {
    const held = [...this.held];
    return CASES.filter(
      each => this.measure.of(each) !== undefined && held.every(([key, position]) => key.of(each) === position),
    );
  }

  /** Whether no two cases in view fall on one place, as curves and maps need. */
  isPlane() {
    const cases = this.cases();
    return places(cases, this.axes()) === cases.length;
  }

  /** For each value of the second key, its cases along the first. */
  curves() {
    const along = this.cases().sort((a, b) => this.across.number(a) - this.across.number(b));
    const curves = [...groupBy(along, each => this.second?.of(each)).values()];
    return curves.sort((a, b) => this.second.number(a[0]) - this.second.number(b[0]));
  }

  /** The curves, if they run along numbers and so have slopes and steps. */
  lines() {
    return this.across.isNumeric && this.isPlane() ? this.curves() : [];
  }

  knees() {
    return this.lines().flatMap(curve => kneeOf(curve, this.across, this.measure) ?? []);
  }

  /** The steps between neighbours at which a kernel gets another tiling. */
  retilings() {
    const steps = this.lines().flatMap(curve => curve.slice(1).map((after, at) => ({ before: curve[at], after })));
    return steps
      .map(step => ({ ...step, changes: tilingChanges(step.before, step.after, this.across) }))
      .filter(step => step.changes.length > 0);
  }

  /** The steps between neighbours that break their curve's trend most. A steady slope, however steep, has none. */
  cliffs() {
    const steps = this.lines().flatMap(curve => {
      const logs = curve.slice(1).map((each, at) => Math.log(this.measure.of(each) / this.measure.of(curve[at])));
      const xs = straightened(curve.map(each => this.across.number(each)));
      const width = at => xs[at + 1] - xs[at];
      // Steps need not be equally wide, so neighbours lend their slope and not their height.
      const trend = at =>
        width(at) *
        greatest([at - 1, at + 1].map(other => Math.abs(logs[other]) / width(other)).filter(Number.isFinite));
      return logs.map((log, at) => ({
        before: curve[at],
        after: curve[at + 1],
        excess: Math.abs(log) - trend(at),
        isInner: at > 0 && at + 1 < logs.length,
      }));
    });
    const cliffs = steps.filter(
      step => step.isInner && Number.isFinite(step.excess) && step.excess > Math.log(LEAST_CLIFF),
    );
    // Many curves may share a cliff; the one on which it is highest stands for them.
    const byPlace = groupBy(
      cliffs.sort((a, b) => b.excess - a.excess),
      cliff => this.across.of(cliff.before),
    );
    return [...byPlace.values()].map(([highest]) => highest).slice(0, MOST_CLIFFS);
  }
}

/** How many different combinations of these keys' values the cases have. */
const places = (cases, keys) => new Set(cases.map(each => keys.map(key => key.of(each)).join())).size;
