package aicsim.cli.text;

import aicsim.input.Names;
import aicsim.result.Decimals;
import aicsim.serve.Metric;
import aicsim.study.Interval;
import aicsim.study.Replications;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The confidence intervals of several seeds; nothing for one. */
public final class ReplicationsText {
    private ReplicationsText() {}

    public static String of(Replications study) {
        if (study.seeds() == 1) {
            return "";
        }
        return study.merged().serve().isPresent() ? ofServed(study) : ofStreams(study);
    }

    private static String ofServed(Replications study) {
        Map<String, Interval> intervals = study.intervals().get(0);
        List<String> figures = List.of("mean", "p50", "p90", "p99");
        TextTable table = new TextTable(
                "lrrrr",
                Stream.concat(Stream.of("latency ms"), figures.stream()).toArray(String[]::new));
        for (Metric metric : Metric.values()) {
            Stream<String> cells = figures.stream()
                    .map(figure -> spell(intervals.get(Names.of(metric) + "_" + figure + "_us"), ServeText::millis));
            table.add(Stream.concat(Stream.of(metric.toString()), cells).toArray(String[]::new));
        }
        return "\nThe table of latencies is merged from " + study.seeds() + " seeds; all else above is of the first.\n"
                + "Across the seeds, with 95% confidence intervals:\n"
                + Text.paragraph(spell(intervals.get("output_tokens_per_s"), ServeText::rate)
                        + " output tokens/s, and a goodput of " + spell(intervals.get("goodput_per_s"), ServeText::rate)
                        + " requests/s.")
                + table;
    }

    private static String spell(@Nullable Interval interval, DoubleFunction<String> number) {
        return interval == null
                ? "-"
                : number.apply(interval.mean()) + " ± " + number.apply(interval.high() - interval.mean());
    }

    private static String ofStreams(Replications study) {
        Set<String> figures = study.intervals().get(0).keySet();
        TextTable table = new TextTable(
                "l" + "r".repeat(figures.size()),
                Stream.concat(Stream.of("stream"), figures.stream()).toArray(String[]::new));
        for (int i = 0; i < study.intervals().size(); i++) {
            Stream<String> cells =
                    study.intervals().get(i).values().stream().map(interval -> spell(interval, Decimals::micros));
            table.add(Stream.concat(Stream.of(study.merged().streams().get(i).name()), cells)
                    .toArray(String[]::new));
        }
        return "\nLatencies above are merged from " + study.seeds()
                + " seeds; kernels and links are those of the first.\n"
                + "Request latency across the seeds, with 95% confidence intervals:\n" + table;
    }
}
