package aicsim.cli.text;

import aicsim.input.Names;
import aicsim.result.Caveats;
import aicsim.result.Decimals;
import aicsim.result.ServeResult;
import aicsim.result.ServedRequest;
import aicsim.result.TimeUse;
import aicsim.scenario.Scenario;
import aicsim.serve.Metric;
import aicsim.serve.ServeSpec;
import aicsim.study.RateLimit;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** What {@code --find-rate} found: each policy's rate, and what gives way beyond it. */
public final class RateLimitText {
    private RateLimitText() {}

    public static String of(Scenario scenario, double share, List<RateLimit> limits) {
        ServeSpec spec = scenario.serve().orElseThrow();
        String percentile = " p" + Decimals.plain(100 * share) + " ms";
        TextTable table = new TextTable(
                "lrrrrr",
                "policy",
                "requests/s",
                "meet the SLO",
                "output tokens/s",
                Metric.TTFT + percentile,
                Metric.TPOT + percentile);
        StringBuilder reasons = new StringBuilder();
        for (RateLimit limit : limits) {
            ServeResult best = limit.best();
            table.add(
                    Names.of(limit.policy()),
                    rate(limit.perSecond()),
                    Decimals.percent(best.goodShare()),
                    ServeText.rate(best.perSecond(best.outputTokens())),
                    millis(best, Metric.TTFT, share),
                    millis(best, Metric.TPOT, share));
            reasons.append(Text.paragraph(Names.of(limit.policy()) + ": " + reason(limit)));
        }
        limits.stream().flatMap(limit -> Caveats.of(limit.best()).stream()).forEach(caveat -> reasons.append('\n')
                .append(Text.paragraph("Caveat: " + caveat)));
        return ChipText.headline(scenario.chip(), scenario.timing()) + "\n" + ServeText.model(spec) + "\n"
                + Text.paragraph("The highest rate at which " + Decimals.plain(100 * share) + "% of "
                        + Text.count(spec.requests().count(), "request") + " meet the SLO of " + ServeText.slo(spec)
                        + ":")
                + "\n" + table + "\n" + reasons;
    }

    private static String rate(double perSecond) {
        return perSecond == 0 ? "none" : Double.isInfinite(perSecond) ? "any" : ServeText.rate(perSecond);
    }

    private static String millis(ServeResult served, Metric metric, double share) {
        return served.at(metric, 100 * share)
                .map(request -> ServeText.millis(request.micros(metric)))
                .orElse("-");
    }

    private static String reason(RateLimit limit) {
        if (limit.beyond().isEmpty()) {
            return "the SLO is met even if all requests come at once; more requests would show a limit.";
        }
        ServeResult beyond = limit.beyond().get();
        return (limit.perSecond() == 0 ? "even at " : "at ")
                + ServeText.rate(beyond.spec().requests().perSecond().orElseThrow()) + "/s, " + ServeText.misses(beyond)
                + "." + cause(beyond)
                + (limit.best().isOverloaded()
                        ? " The rate that was found is an overload, which a longer run would not bear."
                        : "");
    }

    /** Of the requests that miss the limit that most do, where most of that time goes. */
    private static String cause(ServeResult beyond) {
        Map<Metric, Long> misses = beyond.misses();
        if (misses.isEmpty()) {
            return "";
        }
        Metric metric =
                Collections.max(misses.entrySet(), Map.Entry.comparingByValue()).getKey();
        Map<TimeUse, Double> spent = ServedRequest.totalUs(beyond.missing(metric), metric);
        Map.Entry<TimeUse, Double> most = Collections.max(spent.entrySet(), Map.Entry.comparingByValue());
        double total = spent.values().stream().mapToDouble(Double::doubleValue).sum();
        return " Those that miss " + metric + " spend " + Decimals.percent(most.getValue() / total) + " of it on "
                + most.getKey().title() + ".";
    }
}
