package aicsim.result;

import aicsim.hardware.aicore.Engines;
import aicsim.hardware.chip.Limit;
import aicsim.hardware.memory.Resource;
import aicsim.input.Names;
import aicsim.serve.Policy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** What a study of several streams rests on that no measurement confirms, or that one contradicts. */
public final class Caveats {
    /** A cause that adds less than this share to a latency decides nothing. */
    private static final double NOTABLE = 0.05;

    /** A kernel is tiny if its launch takes this share of its time. */
    private static final double TINY = 0.2;

    /** A stream counts for a kind of kernel if it spends this share of its time in such. */
    private static final double MUCH = 0.2;

    private static final int MOST_NAMED = 3;

    private Caveats() {}

    /** Whole sentences. */
    public static List<String> of(Result result) {
        List<String> caveats = new ArrayList<>();
        List<StreamResult> streams = result.streams();
        List<StreamResult> onHbm = matching(streams, stream -> isSlowedBy(stream, Resource.HBM));
        if (!onHbm.isEmpty()) {
            caveats.add(
                    "The slowdown of " + names(onHbm) + " rests on how HBM is shared, which no source confirms: each"
                            + " transfer in flight counts alike, times its stream's hbm_weight. Vary that to see how much it decides.");
        }
        List<StreamResult> streaming = matching(
                streams,
                stream -> spendsTimeIn(stream, Caveats::streamsThroughVector)
                        && streams.stream().anyMatch(other -> isMatmulBeside(other, stream)));
        if (!streaming.isEmpty()) {
            caveats.add("In the only measurements of a matmul beside a memory-bound vector kernel, as in "
                    + names(streaming) + ", the two took about as long as they do in turn. The simulation overlaps"
                    + " them, so it may be a third too fast.");
        }
        List<StreamResult> tiny = matching(
                streams,
                stream -> spendsTimeIn(stream, kernel -> kernel.launchUs() > TINY * kernel.timeUs())
                        && streams.stream().anyMatch(other -> runTogether(other, stream)));
        if (!tiny.isEmpty()) {
            caveats.add("In the only measurements of tiny kernels side by side, as in " + names(tiny)
                    + ", the simulation misjudged how much they overlap by a third and more.");
        }
        result.serve().map(Caveats::of).ifPresent(caveats::addAll);
        return caveats;
    }

    public static List<String> of(ServeResult served) {
        return served.spec().policy() == Policy.SPLIT
                ? List.of(
                        "No measurement checks prefill and decode on split cores. It rests on how HBM is shared, which no"
                                + " source confirms: each transfer in flight counts alike, times its lane's hbm_weight.")
                : List.of();
    }

    private static boolean isSlowedBy(StreamResult stream, Resource cause) {
        return stream.interference()
                .filter(found -> found.addedUs().getOrDefault(cause, 0.0)
                        > NOTABLE * found.aloneLatency().meanMicros())
                .isPresent();
    }

    private static boolean streamsThroughVector(KernelResult kernel) {
        return kernel.spec().largest().engines() == Engines.VECTOR
                && kernel.bottleneck().load().limit() == Limit.HBM;
    }

    private static boolean isMatmulBeside(StreamResult other, StreamResult stream) {
        return runTogether(other, stream) && spendsTimeIn(other, kernel -> kernel.cubeFlops() > 0);
    }

    private static boolean runTogether(StreamResult one, StreamResult other) {
        return !one.name().equals(other.name()) && one.beginUs() < other.timeUs() && other.beginUs() < one.timeUs();
    }

    private static boolean spendsTimeIn(StreamResult stream, Predicate<KernelResult> kind) {
        double all = stream.kernels().stream().mapToDouble(KernelResult::timeUs).sum();
        return stream.kernels().stream()
                        .filter(kind)
                        .mapToDouble(KernelResult::timeUs)
                        .sum()
                > MUCH * all;
    }

    private static List<StreamResult> matching(List<StreamResult> streams, Predicate<StreamResult> test) {
        return streams.stream().filter(test).toList();
    }

    private static String names(List<StreamResult> streams) {
        List<String> first = streams.stream()
                .limit(MOST_NAMED)
                .map(stream -> Names.quote(stream.name()))
                .toList();
        return String.join(", ", first) + (streams.size() > MOST_NAMED ? " and others" : "");
    }
}
