package aicsim.cli.text;

import aicsim.core.stats.Latencies;
import aicsim.input.Names;
import aicsim.llm.Deployment;
import aicsim.result.Decimals;
import aicsim.result.Percentile;
import aicsim.result.ServeResult;
import aicsim.result.TimeUse;
import aicsim.serve.Metric;
import aicsim.serve.ServeSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A served model: what it got done, its latencies, and where their time went. */
final class ServeText {
    private static final int MOST_REASONS = 3;
    private static final int MOST_NAMED = 5;

    private ServeText() {}

    static String of(ServeResult served) {
        ServeSpec spec = served.spec();
        String head = "\n" + model(spec) + ", policy " + Names.of(spec.policy()) + ": "
                + spec.requests().summary() + "\n" + outcome(served);
        return served.completed() == 0 ? head : head + "\n" + latencies(served) + "\n" + spent(served);
    }

    /** Such as "qwen3, 32.8B parameters, tp 4". */
    static String model(ServeSpec spec) {
        double parameters = spec.rank().model().parameters();
        Deployment ranks = spec.rank().deployment();
        return Text.printable(spec.rank().model().type()) + ", "
                + (parameters < 1e9
                        ? Decimals.fixed(parameters / 1e6, 1) + "M"
                        : Decimals.fixed(parameters / 1e9, 1) + "B")
                + " parameters, tp " + ranks.tensorRanks()
                + (ranks.expertRanks() > 1 ? ", ep " + ranks.expertRanks() : "");
    }

    /** Such as "TTFT 2000 ms, TPOT 50 ms". */
    static String slo(ServeSpec spec) {
        return spec.sloPicos().entrySet().stream()
                .map(limit ->
                        limit.getKey() + " " + Decimals.plain(limit.getValue().doubleValue() / 1e9) + " ms")
                .collect(Collectors.joining(", "));
    }

    /** Such as "12 miss TTFT, 3 miss TPOT"; empty if all requests are good. */
    static String misses(ServeResult served) {
        List<String> parts = new ArrayList<>();
        served.misses().forEach((metric, count) -> parts.add(count + (count == 1 ? " misses " : " miss ") + metric));
        int rejected = served.rejected().size();
        if (rejected > 0) {
            parts.add(rejected + (rejected == 1 ? " is" : " are") + " rejected");
        }
        return String.join(", ", parts);
    }

    static String millis(double micros) {
        return Decimals.fixed(micros / 1e3, micros < 1e3 ? 3 : micros < 1e5 ? 2 : 1);
    }

    /** To three digits, or as many as stand before the point. */
    static String rate(double perSecond) {
        return Decimals.fixed(perSecond, perSecond == 0 ? 0 : Math.max(0, 2 - (int) Math.floor(Math.log10(perSecond))));
    }

    private static String outcome(ServeResult served) {
        int skipped = served.spec().requests().skippedRows();
        StringBuilder text = new StringBuilder(Text.paragraph(served.completed() + " completed and "
                + served.rejected().size() + " rejected, in " + Decimals.fixed(served.durationUs() / 1e6, 2)
                + " s and " + Text.count(served.steps(), "step") + "."
                + (skipped == 0 ? "" : " Skipped " + Text.count(skipped, "row") + " of the trace.")));
        text.append(rejections(served));
        if (served.isOverloaded()) {
            text.append(Text.paragraph(StreamText.OVERLOADED));
        }
        if (served.completed() > 0) {
            text.append(Text.paragraph("Throughput: " + rate(served.perSecond(served.outputTokens()))
                            + " output tokens/s, " + rate(served.perSecond(served.completed())) + " requests/s."))
                    .append(goodput(served))
                    .append(cache(served));
        }
        return text.toString();
    }

    private static String rejections(ServeResult served) {
        Map<String, List<Integer>> all = served.rejections();
        return all.entrySet().stream()
                        .limit(MOST_REASONS)
                        .map(reason ->
                                Text.paragraph("Rejected " + named(reason.getValue()) + ": " + reason.getKey() + "."))
                        .collect(Collectors.joining())
                + (all.size() > MOST_REASONS ? Text.paragraph("--json lists the other rejections.") : "");
    }

    private static String named(List<Integer> numbers) {
        return (numbers.size() == 1 ? "request " : "requests ")
                + numbers.stream().limit(MOST_NAMED).map(String::valueOf).collect(Collectors.joining(", "))
                + (numbers.size() > MOST_NAMED ? " and " + (numbers.size() - MOST_NAMED) + " more" : "");
    }

    private static String goodput(ServeResult served) {
        if (served.spec().sloPicos().isEmpty()) {
            return "";
        }
        String misses = misses(served);
        return Text.paragraph("Goodput: " + rate(served.perSecond(served.good())) + " requests/s. "
                + Decimals.percent(served.goodShare()) + " meet the SLO of " + slo(served.spec())
                + (misses.isEmpty() ? "" : "; " + misses) + ".");
    }

    private static String cache(ServeResult served) {
        return Text.paragraph("KV cache: " + served.spec().memory().tokens() + " tokens, "
                + Decimals.percent(served.peakKvUse()) + " in use at most; "
                + Text.count(served.preemptions(), "pre-emption") + "."
                + (served.cachedTokens() == 0
                        ? ""
                        : " The prefix cache had "
                                + Decimals.percent((double) served.cachedTokens() / (double) served.inputTokens())
                                + " of the input."));
    }

    private static String latencies(ServeResult served) {
        TextTable table = StreamText.latencyTable("latency ms");
        boolean isMarked = false;
        for (Metric metric : Metric.values()) {
            Latencies latencies = served.latency(metric);
            if (latencies.count() > 0) {
                table.add(StreamText.latencyRow(metric.toString(), latencies, ServeText::millis));
                isMarked |= !Percentile.P999.isSupportedBy(latencies);
            }
        }
        return table + (isMarked ? "  " + StreamText.FOOTNOTE : "");
    }

    /** A column for each request that is explained, and a row for each thing on which any of them spent time. */
    private static String spent(ServeResult served) {
        List<String> header = new ArrayList<>(List.of("ms spent by the request at"));
        List<Map<TimeUse, Double>> columns = new ArrayList<>();
        for (Metric metric : Metric.OF_A_REQUEST) {
            for (int percentile : ServeResult.EXPLAINED) {
                served.at(metric, percentile).ifPresent(request -> {
                    header.add(metric + " p" + percentile);
                    columns.add(request.spentUs(metric));
                });
            }
        }
        TextTable table = new TextTable("l" + "r".repeat(columns.size()), header.toArray(String[]::new));
        for (TimeUse use : TimeUse.ALL) {
            List<Double> row =
                    columns.stream().map(spent -> spent.getOrDefault(use, 0.0)).toList();
            if (row.stream().anyMatch(micros -> micros != 0)) {
                table.add(Stream.concat(
                                Stream.of(use.title()), row.stream().map(micros -> micros == 0 ? "-" : millis(micros)))
                        .toArray(String[]::new));
            }
        }
        return table.toString();
    }
}
