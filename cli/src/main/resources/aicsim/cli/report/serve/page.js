// The page of a served model: whether it meets its SLO and, if not, why.

const requests = served.completed + served.rejected;
const hasSlo = Object.values(data.metrics).some(hasLimit);
const LIST = new Intl.ListFormat('en-US');

function headline() {
  const missed = requests - data.good;
  if (served.completed === 0) return `No request can be served: ${number(served.rejected)} rejected`;
  if (!hasSlo) {
    return `${count(served.completed, 'request')} served: the first token after ${briefDuration(served.ttft_us.p50)} at the median`;
  }
  return missed === 0
    ? `The SLO is met by ${requests === 1 ? 'the one request' : `all ${number(requests)} requests`}`
    : `The SLO is missed by ${number(missed)} of ${count(requests, 'request')}`;
}

function spentText(spent, us = totalUs(spent)) {
  const causes = causesOf(spent).map(cause => `${briefDuration(cause.us)} on ${cause.title}`);
  return `${briefDuration(us)}, with ${LIST.format(causes)}`;
}

/** Against its limit, or of the tail if there is no SLO. */
function metricVerdict(metric) {
  if (!hasSlo) {
    const tail = spentText(metric.explained.p99.spent_us, percentileUs(metric, 'p99'));
    return named(metric.name, `The p99 request takes ${tail}.`);
  }
  if (!hasLimit(metric)) return null;
  const limit = `the limit of ${briefDuration(metric.limit_us)}`;
  return named(
    metric.name,
    metric.misses === 0
      ? `Within ${limit}; the slowest request takes ${briefDuration(totalUs(metric.slowest[0].spent_us))}.`
      : `${count(metric.misses, 'request')} over ${limit}. The average one takes ${spentText(metric.misses_spent_us)}.`,
  );
}

function rejectionVerdict({ reason, requests: all, first }) {
  const numbers = [...first.map(String), all > first.length && `${number(all - first.length)} more`].filter(Boolean);
  return named(
    'Rejected',
    `${count(all, 'request')}: ${reason}. ${all === 1 ? 'It is' : 'They are'} ${LIST.format(numbers)}.`,
  );
}

/** Only all are 100%. */
const goodShare = () => percent(data.good === requests ? 1 : Math.min(0.999, data.good / requests));

function figures() {
  const median = metric => [briefDuration(metric.latency.p50), `${metric.name} at the median`];
  return [
    hasSlo && [goodShare(), 'meet the SLO'],
    data.offered_per_s && [number(data.offered_per_s), 'requests/s offered'],
    data.concurrency && [number(data.concurrency), data.concurrency === 1 ? 'client' : 'clients'],
    [number(served.goodput_per_s), hasSlo ? 'requests/s within the SLO' : 'requests/s served'],
    [number(served.output_tokens_per_s), 'output tokens/s'],
    ...METRICS.filter(metric => ['ttft', 'tpot'].includes(metric.key)).map(median),
    served.preemptions > 0 && [number(served.preemptions), served.preemptions === 1 ? 'pre-emption' : 'pre-emptions'],
    served.cached_tokens > 0 && [percent(served.cached_tokens / served.input_tokens), 'of the input was cached'],
  ];
}

function samplingVerdict() {
  const error = data.check_error != null && ` The projections were ${percent(data.check_error)} off in those.`;
  return named('Sampled', `${data.sampling}.`, error);
}

/** A config is often named only by its folder. */
const model = data.model.split(/[\\/]/).slice(-2).join('/');

showPage(
  {
    title: headline(),
    context: `${model} on ${count(data.ranks, 'rank')} of ${data.chip}; policy ${served.policy}; ${data.fidelity} replay${seedsNote()}`,
    verdicts: [
      served.overloaded &&
        named('Overloaded', 'Requests arrive faster than they are served, so latency grows with their count.'),
      ...MOST_MISSED_FIRST.map(metricVerdict),
      ...explanationVerdicts(),
      ...data.rejections.map(rejectionVerdict),
      ...data.caveats.map(caveat => named('Caveat', caveat)),
      ...data.warnings.map(warning => named('Warning', warning)),
      served.completed > 0 && data.sampling && samplingVerdict(),
    ],
    figures: served.completed > 0 ? figures() : [],
  },
  served.completed > 0 && [latencySection(), spentSection(), explanationSections(), loadSection(), slowestSection()],
);
