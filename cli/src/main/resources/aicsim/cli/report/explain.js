// What --explain adds to the page of a run or of a served model.

const explanation = data.explanation;

/** A change is worth naming at the top of the page if it gains this much. */
const WORTHWHILE = 0.01;

function explanationVerdicts() {
  if (!explanation) return [];
  const { what_if: changes, rests_on: assumptions, figure } = explanation;
  const best = who => changes.find(change => change.who === who && change.gain >= WORTHWHILE);
  const advice = ['author', 'architect']
    .map(best)
    .filter(Boolean)
    .map(({ who, change, gain }) => `An ${who} gains ${percent(gain)} of ${figure} with ${change}.`);
  return [
    named('What would help', advice.join(' ') || `No change that was tried gains ${percent(WORTHWHILE, 0)}.`),
    assumptions.length > 0 &&
      named('Assumed', `The answer rests on ${assumptions.map(({ key }) => key).join(', ')}.`),
  ];
}

/** A share as a bar beside its figure. */
function shareCell(share) {
  const bar = element('span.share');
  bar.style.width = `${60 * Math.max(0, share)}px`;
  return [bar, percent(share)];
}

function pathSection() {
  return section(
    'Critical path',
    null,
    note(
      'The chain of instructions, flags, transfers and waits that set the end of the run. ',
      "A cause's share is the most that removing it could gain.",
    ),
    table(explanation.critical_path, [
      textColumn('cause', cause => cause.title),
      timeColumn('time', cause => cause.us),
      numberColumn('share', cause => shareCell(cause.us / data.time_us)),
      textColumn('most in', cause => prose(cause.most_in)),
    ]),
    explanation.work && note(explanation.work),
  );
}

function whatIfSection() {
  const rows = [explanation.given, ...explanation.what_if];
  const latencies = Object.keys(explanation.given.latencies_us ?? {}).filter(name => name !== explanation.latency_of);
  // A served model's latencies are named and written as in its other tables.
  const column = (name, usOf) =>
    data.serve ? timeColumn(name.toUpperCase(), usOf, { unit: MILLISECONDS }) : timeColumn(name, usOf);
  return section(
    'What if',
    null,
    note(`Each row was replayed, to shorten ${explanation.figure}. Add its options to the command to get its result.`),
    table(rows, [
      textColumn('change', row => row.change ?? '(as it is)'),
      column(explanation.latency_of ?? 'time', row => row.latency_us ?? row.time_us),
      numberColumn('gain', row => row.change && shareCell(row.gain)),
      ...latencies.map(name => column(name, row => row.latencies_us[name])),
      textColumn('who', row => row.who),
      textColumn('options', row => row.options && element('code', row.options.join(' '))),
    ]),
  );
}

function assumptionsSection() {
  const rows = explanation.rests_on;
  return section(
    'What the answer rests on',
    null,
    note(explanation.assumed),
    rows.length > 0 &&
      table(rows, [
        textColumn('key', row => row.key),
        textColumn('now', row => row.value),
        textColumn('otherwise', row => prose(row.effects)),
        textColumn('source', row => row.source),
      ]),
  );
}

const explanationSections = () => explanation && [pathSection(), whatIfSection(), assumptionsSection()];
