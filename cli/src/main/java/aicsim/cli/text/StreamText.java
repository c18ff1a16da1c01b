package aicsim.cli.text;

import static aicsim.result.Decimals.micros;

import aicsim.core.stats.Latencies;
import aicsim.input.Names;
import aicsim.result.Decimals;
import aicsim.result.KernelResult;
import aicsim.result.Measure;
import aicsim.result.Percentile;
import aicsim.result.StreamResult;
import aicsim.result.Verdict;
import aicsim.scenario.StreamSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleFunction;

/** One stream of a study: what it loses to the others, and its latencies. */
final class StreamText {
    static final String FOOTNOTE = "* fewer than " + Latencies.SAMPLES_BEYOND + " samples lie beyond this percentile\n";

    static final String OVERLOADED =
            "OVERLOADED: requests arrive faster than they are served, so latency grows with their count.";

    private StreamText() {}

    static String of(StreamResult stream) {
        StreamSpec spec = stream.spec();
        StringBuilder text = new StringBuilder(Text.printable(stream.name()));
        text.append(": ").append(Text.count(spec.arrivals().count(), "request"));
        if (spec.kernels().stream().anyMatch(kernel -> kernel.largest().cores() > 0)) {
            text.append(" on ").append(spec.cores().spell());
        }
        text.append(", done at ").append(micros(stream.timeUs())).append(" us");
        stream.load().ifPresent(load -> text.append(", load ").append(Decimals.fixed(load, 2)));
        text.append('\n');
        if (stream.isOverloaded()) {
            text.append(Text.paragraph(OVERLOADED));
        }
        stream.interference().ifPresent(interference -> text.append(Text.paragraph(Verdict.of(stream, interference))));

        TextTable latencies = latencyTable("latency us");
        for (Measure measure : Measure.values()) {
            addLatency(latencies, Names.of(measure), stream.latency(measure));
            if (measure == Measure.REQUEST) {
                stream.interference()
                        .ifPresent(
                                interference -> addLatency(latencies, "request, alone", interference.aloneLatency()));
            }
        }
        if (stream.latencies().values().stream().anyMatch(StreamText::isDistribution)) {
            text.append(latencies);
        }
        KernelResult longest = Collections.max(stream.kernels(), Comparator.comparingDouble(KernelResult::timeUs));
        return text.append(KernelText.table(stream.kernels()))
                .append(Text.paragraph(longest.name() + ": " + Verdict.of(longest)))
                .toString();
    }

    /** A single sample is shown elsewhere, as the time of the request or of its kernel. */
    static boolean isDistribution(Latencies latencies) {
        return latencies.count() > 1;
    }

    static TextTable latencyTable(String title) {
        return new TextTable("lrrrrrrr", title, "count", "mean", "p50 ", "p90 ", "p99 ", "p99.9 ", "max");
    }

    /** @param spell is given microseconds */
    static String[] latencyRow(String name, Latencies latencies, DoubleFunction<String> spell) {
        List<String> cells =
                new ArrayList<>(List.of(name, Long.toString(latencies.count()), spell.apply(latencies.meanMicros())));
        for (Percentile percentile : Percentile.ALL) {
            cells.add(spell.apply(percentile.of(latencies)) + (percentile.isSupportedBy(latencies) ? " " : "*"));
        }
        cells.add(spell.apply(latencies.maxMicros()));
        return cells.toArray(String[]::new);
    }

    private static void addLatency(TextTable table, String name, Latencies latencies) {
        if (isDistribution(latencies)) {
            table.add(latencyRow(name, latencies, Decimals::micros));
        }
    }
}
