package aicsim.cli.text;

import aicsim.hardware.memory.Channel;
import aicsim.input.Names;
import aicsim.result.Caveats;
import aicsim.result.Decimals;
import aicsim.result.KernelResult;
import aicsim.result.Percentile;
import aicsim.result.Result;
import aicsim.result.Sampling;
import aicsim.result.StreamResult;
import aicsim.result.Timeline;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** The result of a run, in as much detail as fits a screen. */
public final class ResultText {
    private static final int MOST_KERNELS_IN_FULL = 2;
    private static final String BARS = " ▁▂▃▄▅▆▇█";

    private ResultText() {}

    public static String of(Result result) {
        return ChipText.headline(result.scenario().chip(), result.scenario().timing())
                + result.serve().map(ServeText::of).orElseGet(() -> streams(result))
                + Caveats.of(result).stream()
                        .map(caveat -> "\n" + Text.paragraph("Caveat: " + caveat))
                        .collect(Collectors.joining())
                + result.sampling().map(ResultText::sampling).orElse("");
    }

    private static String streams(Result result) {
        StreamResult first = result.streams().get(0);
        boolean isStudy = result.streams().size() > 1 || first.spec().arrivals().count() > 1;
        return isStudy ? study(result) : kernels(first.kernels(), result);
    }

    private static String sampling(Sampling sampling) {
        double share = sampling.simulatedShare();
        return "\n"
                + Text.paragraph("Sampled: " + (share < 0.001 ? "under 0.1%" : Decimals.percent(share))
                        + " of the instructions were simulated; "
                        + sampling.reason() + "."
                        + sampling.checkError()
                                .map(error -> " In the run's own checks, projected times were off by "
                                        + Decimals.percent(error) + ".")
                                .orElse(""));
    }

    private static String kernels(List<KernelResult> kernels, Result result) {
        if (kernels.size() > MOST_KERNELS_IN_FULL) {
            KernelResult longest = Collections.max(kernels, Comparator.comparingDouble(KernelResult::timeUs));
            return "\n" + KernelText.table(kernels) + "\nTotal " + KernelText.time(result.timeUs(), result.range())
                    + ". The longest kernel is " + KernelText.of(longest);
        }
        return kernels.stream().map(kernel -> "\n" + KernelText.of(kernel)).collect(Collectors.joining())
                + (kernels.size() == 2 ? KernelText.comparison(kernels.get(0), kernels.get(1)) : "");
    }

    private static String study(Result result) {
        String streams = result.streams().stream()
                .map(stream -> "\n" + StreamText.of(stream))
                .collect(Collectors.joining());
        boolean marked = result.streams().stream()
                .flatMap(stream -> stream.latencies().values().stream())
                .anyMatch(
                        latencies -> StreamText.isDistribution(latencies) && !Percentile.P999.isSupportedBy(latencies));
        return streams + "\nTotal " + KernelText.time(result.timeUs(), result.range()) + ".\n\n" + links(result)
                + (marked ? StreamText.FOOTNOTE : "");
    }

    private static String links(Result result) {
        Timeline timeline = result.timelines().get(0);
        TextTable table = new TextTable(
                "lrrl", "link", "moved", "mean use", "use from 0 to " + Decimals.micros(result.timeUs()) + " us");
        for (Channel channel : Channel.values()) {
            double capacity = channel.capacity(result.scenario().chip());
            double bytes = (double) result.traffic().bytes(channel);
            StringBuilder bars = new StringBuilder("|");
            for (int bin = 0; bin < timeline.bins(); bin++) {
                double use = Math.min(1, timeline.bytesPerSecond(channel, bin) / capacity);
                bars.append(BARS.charAt((int) Math.round(use * (BARS.length() - 1))));
            }
            table.add(
                    Names.of(channel),
                    Text.bytes(bytes),
                    Decimals.percent(bytes / capacity / result.timeUs() * 1e6),
                    bars + "|");
        }
        return table.toString();
    }
}
