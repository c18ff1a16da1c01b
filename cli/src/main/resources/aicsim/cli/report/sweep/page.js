// The page of a sweep.

const finished = sum(Object.values(data.bounds));
const failed = data.count - finished;

function header() {
  const bounds = Object.entries(data.bounds).sort((a, b) => b[1] - a[1]);
  const shares = bounds.map(([name, cases]) => `${bound(name).title} ${number(cases)}`);
  const thinned = data.is_grid ? 'a coarser grid, with evenly spaced values of its longest keys' : 'drawn at random';
  return {
    context: `Sweep of ${data.file}`,
    title:
      count(data.count, 'case') +
      (finished > 0 ? `, from ${duration(data.least_us)} to ${duration(data.most_us)}` : ', and none ran'),
    verdicts: [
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
  const cliffs = element('div');
  const curves = new Chart('Curves', 420, () => curvesOption(view));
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
    cliffs.replaceChildren(cliffSection(view));
  }
  refresh();
  return [element('section', controls, curvesNote, curves.node), mapSections, cliffs];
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

function cliffSection(view) {
  const { across, second, measure } = view;
  const cliffs = view.cliffs();
  if (cliffs.length === 0) return '';
  const step =
    textOf =>
    ({ before, after }) => [textOf(before), ' → ', textOf(after)];
  return section(
    'Cliffs',
    null,
    note(`The steps along ${across.name} that stand out most from those on both sides; thick in the curves.`),
    table(cliffs, [
      textColumn(
        across.name,
        step(each => across.text(each)),
      ),
      second && textColumn(second.name, ({ before }) => second.text(before)),
      numberColumn(
        measure.title,
        step(each => number(measure.of(each))),
      ),
      numberColumn('change', ({ change }) => signed(percent(change))),
      textColumn('bound', ({ before, after }) => [
        boundLabel(before.bound),
        after.bound !== before.bound && [' → ', boundLabel(after.bound)],
      ]),
    ]),
  );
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
