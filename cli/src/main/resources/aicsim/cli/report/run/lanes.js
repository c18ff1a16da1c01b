// Turns a core's packed record into marks to draw. Times are microseconds.
// A mark is a slice, {from, to, name, amount, cause}, a summary, {from, to, busy, waiting, cause}, or a gap of a sampled
// run, {from, to, isProjected}.

const RUN_US = data.timeline.end_ns / 1000;
const BIN_US = data.timeline.bin_ns / 1000;

/** By stream, the gaps of a sampled run. */
const PROJECTED = data.timeline.streams.map(stream =>
  stream.projected.map(([from, to]) => ({ from: from / 1000, to: to / 1000, isProjected: true })),
);

/** The gaps of the streams that may use a core, in order, and joined where they overlap. */
function projectedOn(core) {
  const joined = [];
  for (const gap of core.streams.flatMap(stream => PROJECTED[stream]).sort((one, other) => one.from - other.from)) {
    const last = joined.at(-1);
    if (last && gap.from <= last.to) last.to = Math.max(last.to, gap.to);
    else joined.push({ ...gap });
  }
  return joined;
}

/** More slices than this in view are finer than the screen, and are drawn as summaries. */
const MOST_SLICES_IN_VIEW = 900;
const SUMMARIES_IN_VIEW = 200;

/** One pipe of one core. */
class Lane {
  constructor(packed, core) {
    this.core = core.name;
    this.unit = packed.unit;
    this.pipe = PIPES[packed.pipe];
    this.title = ({ vector0: 'vec0 ', vector1: 'vec1 ' }[packed.unit] ?? '') + this.pipe.title.replace('Vector ', '');
    this.gaps = core.gaps.map(([from, to]) => ({ from: from / 1000, to: to / 1000 }));
    this.projected = projectedOn(core);
    this.bins = unpackBins(packed.bins);
    this.slices = unpackSlices(packed.slices);
  }

  /** Slices where they were kept and can be told apart, and summaries elsewhere. */
  marks(from, to) {
    const slices = this.slices.filter(slice => overlaps(slice, { from, to }));
    const inGaps = this.gaps.flatMap(gap => this.bins.filter(bin => overlaps(bin, gap)).map(bin => clipped(bin, gap)));
    const exact = slices.length > MOST_SLICES_IN_VIEW ? summarise(slices, (to - from) / SUMMARIES_IN_VIEW) : slices;
    return [...inGaps.filter(bin => overlaps(bin, { from, to })), ...exact];
  }
}

const overlaps = (one, other) => one.from < other.to && other.from < one.to;
const clipped = (mark, to) => ({ ...mark, from: Math.max(mark.from, to.from), to: Math.min(mark.to, to.to) });

function unpackBins(packed) {
  return Array.from({ length: packed.length / 3 }, (_, bin) => ({
    from: bin * BIN_US,
    to: Math.min(RUN_US, (bin + 1) * BIN_US),
    busy: packed[3 * bin] / 100,
    waiting: packed[3 * bin + 1] / 100,
    cause: PIPES[packed[3 * bin + 2]],
  }));
}

function unpackSlices(packed) {
  const slices = [];
  for (let at = 0, ns = 0; at < packed.length; at += 4) {
    const [pause, length, label, amount] = packed.slice(at, at + 4);
    const [name, state] = data.timeline.labels[label];
    ns += pause + length;
    slices.push({ from: (ns - length) / 1000, to: ns / 1000, name, amount, cause: PIPES[state] });
  }
  return slices;
}

/** Summaries of slices in steps of a given length, each cut to the slices that it has. */
function summarise(slices, step) {
  const pieces = [];
  for (const slice of slices) {
    for (let at = Math.floor(slice.from / step); at * step < slice.to; at++) {
      pieces.push({ ...clipped(slice, { from: at * step, to: (at + 1) * step }), at });
    }
  }
  const length = marks => sum(marks.map(mark => mark.to - mark.from));
  return [...groupBy(pieces, piece => piece.at).values()].filter(length).map(own => {
    const [from, to] = [own[0].from, own.at(-1).to];
    const waits = own.filter(piece => piece.cause);
    const longest = waits.length > 0 && maxBy([...groupBy(waits, wait => wait.cause).values()], length);
    const waiting = length(waits) / (to - from);
    return { from, to, busy: length(own) / (to - from) - waiting, waiting, cause: longest[0]?.cause };
  });
}
