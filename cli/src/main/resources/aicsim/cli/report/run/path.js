// The critical path on the timeline: a row of its own, and a line over each pipe of the shown core while it runs there.

/** Each stretch is a mark with its core, its unit and its pipe, where it has them. */
const PATH = (explanation?.marks ?? []).map(([from, to, cause, core, unit, pipe]) => ({
  from: from / 1000,
  to: to / 1000,
  name: explanation.cause_titles[cause],
  core,
  unit,
  pipe: PIPES[pipe],
  colour: PIPES[pipe]?.colour ?? GREY,
  where: core && [core, PIPES[pipe]?.title].filter(Boolean).join(', '),
}));

/** The stretches in a window. If they are finer than the screen, each step of it has one, like the longest there. */
function pathIn(window, isWanted = () => true) {
  const marks = PATH.filter(mark => overlaps(mark, window) && isWanted(mark));
  if (marks.length <= MOST_SLICES_IN_VIEW) return marks;
  const step = (window.to - window.from) / SUMMARIES_IN_VIEW;
  const length = some => sum(some.map(mark => mark.to - mark.from));
  return [...groupBy(marks, mark => Math.floor(mark.from / step)).values()].map(own => {
    const [most] = maxBy([...groupBy(own, mark => mark.name).values()], length);
    return { ...most, from: own[0].from, to: own.at(-1).to, name: `mostly ${most.name}` };
  });
}

function pathOnLane(lane, window) {
  const isHere = mark => mark.core === lane.core && mark.unit === lane.unit && mark.pipe === lane.pipe;
  return pathIn(window, isHere).map(mark => ({ ...mark, isCritical: true }));
}

/** The position of the core on which the path spends the most time, if it has any. */
function coreOfPath() {
  const onCores = [...groupBy(PATH, mark => mark.core)].filter(([core]) => core);
  if (onCores.length === 0) return -1;
  const [name] = maxBy(onCores, ([, marks]) => sum(marks.map(mark => mark.to - mark.from)));
  return data.timeline.cores.findIndex(core => core.name === name);
}

function pathNote() {
  if (PATH.length === 0) return null;
  const [from, to] = [PATH[0].from, PATH.at(-1).to];
  const part = to - from < 0.999 * RUN_US ? ` It is marked from ${duration(from)} to ${duration(to)}.` : '';
  return ` A line over a pipe means that the critical path runs through it.${part}`;
}
