// The page of a sweep.

const MOST_ROWS = 100;
const finished = sum(Object.values(data.bounds));
const failed = data.count - finished;

/** The reader's choice of axes changes it. */
const kneeSlot = element('span');

function chipsText() {
  const { chips, chip_count: all } = data.planned;
  return new Intl.ListFormat('en-US').format([
    ...shortenApart(chips, 40),
    ...(all > chips.length ? [`${number(all - chips.length)} more`] : []),
  ]);
}

function header() {
  const bounds = Object.entries(data.bounds).sort((a, b) => b[1] - a[1]);
  const shares = bounds.map(([name, cases]) => `${bound(name).title} ${number(cases)}`);
  const chips = chipsText();
  const thinned = data.is_grid ? 'a coarser grid, with evenly spaced values of its longest keys' : 'drawn at random';
  return {
    context: `Sweep of ${data.file}${chips && ` on ${data.planned.headline ?? chips}`}`,
    title:
      count(data.count, 'case') +
      (chips && ` on ${chips}`) +
      (finished > 0 ? `, from ${duration(data.least_us)} to ${duration(data.most_us)}` : ', and none ran'),
    verdicts: [
      kneeSlot,
      finished > 0 && `Cases by bound: ${shares.join(', ')}.`,
      failed > 0 && element('b', `${count(failed, 'case')} failed; the reasons are at the end.`),
      CASES.length < finished &&
        `Summarised: the charts show ${count(CASES.length, 'case')}, ${thinned}. The figures above are of all.`,
    ],
    figures: [],
  };
}

function chartSections() {
  const view = new View();
  const controls = element('div.heading');
  const curvesNote = note();
  const tables = element('div');
  const curves = new Chart('Curves', 420, width => curvesOption(view, width));
  const hasMaps = () => view.second && view.isPlane() && view.cases().length > 0;
  const maps = [
    new Chart('Map of the measure', 400, () => (hasMaps() ? measureMapOption(view) : {})),
    new Chart('Map of bounds', 400, () => (hasMaps() ? boundMapOption(view) : {})),
  ];
  const mapSections = pair(section('Map', null, maps[0].node), section('Bound', null, maps[1].node));

  function refresh() {
    refill(
      controls,
      viewControls(view, () => {
        refresh();
        drawCharts();
      }),
    );
    const all = view.isPlane() ? view.curves().length : 0;
    refill(
      curvesNote,
      'Colour and shape give the bound.',
      view.second && all > 0 && ` Each curve ends in its ${view.second.name}.`,
      all > MOST_CURVES && ` Summarised: ${MOST_CURVES} of ${all} curves are drawn; the maps have them all.`,
      hint(' Ctrl + wheel zooms.'),
    );
    mapSections.style.display = hasMaps() ? '' : 'none';
    refill(kneeSlot, kneeVerdict(view));
    refill(tables, kneeSection(view), cliffSection(view), retilingSection(view));
  }
  refresh();
  return [element('section', controls, curvesNote, curves.node), mapSections, tables];
}

function viewControls(view, changed) {
  const names = items => items.map(item => item.name);
  const seconds = KEYS.filter(key => key !== view.across);
  const control = (label, choices, chosen, apply) =>
    choice(label, choices, chosen, index => {
      apply(index);
      changed();
    });
  return [
    control('Show', names(MEASURES), MEASURES.indexOf(view.measure), index => (view.measure = MEASURES[index])),
    control('against', names(KEYS), KEYS.indexOf(view.across), index => view.setKeys(KEYS[index])),
    seconds.length > 0 &&
      control('and', ['nothing else', ...names(seconds)], seconds.indexOf(view.second) + 1, index =>
        view.setKeys(view.across, seconds[index - 1] ?? null),
      ),
    ...view
      .otherKeys()
      .filter(key => key.texts.length <= 500)
      .map(key =>
        control(`${key.name} =`, ['any', ...key.texts], (view.held.get(key) ?? -1) + 1, index =>
          index === 0 ? view.held.delete(key) : view.held.set(key, index - 1),
        ),
      ),
  ].filter(Boolean);
}

const turning = (before, after) => [boundLabel(before), after !== before && [' → ', boundLabel(after)]];

/** Steps are {before, after}: two neighbours on a curve. */
function stepTable({ across, second, measure }, steps) {
  const both =
    textOf =>
    ({ before, after }) => [textOf(before), ' → ', textOf(after)];
  return table(steps, [
    textColumn(
      across.name,
      both(each => across.text(each)),
    ),
    second && textColumn(second.name, ({ before }) => second.text(before)),
    numberColumn(
      measure.title,
      both(each => measure.text(each)),
    ),
    numberColumn(
      'change',
      ({ before, after }) => measure.of(before) > 0 && signed(percent(measure.of(after) / measure.of(before) - 1)),
    ),
    textColumn('bound', ({ before, after }) => turning(before.bound, after.bound)),
    textColumn('new tiling', ({ before, after }) => tilingChanges(before, after, across).join('; ')),
  ]);
}

const leftOut = rows => rows.length > MOST_ROWS && ` Summarised: the first ${MOST_ROWS} of ${number(rows.length)}.`;

function kneeSection(view) {
  const { across, second, measure } = view;
  const knees = view.knees();
  if (knees.length === 0 || !second) return null;
  return section(
    'Knees',
    null,
    note('Where a slope meets a level stretch; circled in the curves.', leftOut(knees)),
    table(knees.slice(0, MOST_ROWS), [
      textColumn(second.name, ({ at }) => second.text(at)),
      textColumn('level', knee => (knee.levelFrom ? 'from' : 'up to')),
      textColumn(across.name, ({ at }) => across.text(at)),
      numberColumn(measure.title, ({ at }) => measure.text(at)),
      numberColumn('change on the level', ({ level }) => percent(changeOver(level, measure))),
      numberColumn('change on the slope', ({ slope }) => percent(changeOver(slope, measure))),
      textColumn('bound', knee => turning(boundsAt(knee)[0], boundsAt(knee).at(-1))),
    ]),
  );
}

function cliffSection(view) {
  const cliffs = view.cliffs();
  const help = `The steps along ${view.across.name} that stand out most from those on both sides; thick in the curves.`;
  return cliffs.length > 0 && section('Cliffs', null, note(help), stepTable(view, cliffs));
}

function retilingSection(view) {
  const steps = view.retilings();
  const { most_kernels: most } = data.planned;
  const help = note(
    'Here a kernel gets another tiling, so the step is not owed to the key alone; boxed in the curves.',
    most && ` Only the first ${most} kernels of a case are compared.`,
    leftOut(steps),
  );
  return steps.length > 0 && section('Changes of tiling', null, help, stepTable(view, steps.slice(0, MOST_ROWS)));
}

function failureSection() {
  return section(
    'Failed cases',
    null,
    failed > data.failures.length &&
      note(`The first ${data.failures.length}; the error column of the results has all.`),
    table(data.failures, [numberColumn('case', ([row]) => number(row)), textColumn('reason', ([, reason]) => reason)]),
  );
}

showPage(header(), CASES.length > 0 && KEYS.length > 0 && chartSections(), failed > 0 && failureSection());
