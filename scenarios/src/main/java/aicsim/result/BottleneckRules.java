package aicsim.result;

import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.Limit;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds a kernel's {@link Bottleneck} in the accounts that its pipes keep anyway. The shares below were chosen by comparing
 * with the {@link CriticalPath}s of random kernels, which cost too much to follow in every run.
 *
 * @param loads by the ordinal of their pipe
 * @param floorsUs for some limits, the least time in which they could serve the kernel's bytes
 * @param networkUs see {@link aicsim.kernel.Kernel#networkWaitsUs}
 */
public record BottleneckRules(
        double timeUs,
        double launchUs,
        List<PipeLoad> loads,
        Map<Limit, Double> floorsUs,
        Map<Limit, Double> networkUs) {
    /** Cube wins a tie this close: a pipe that keeps pace with it counts its latency as busy, yet holds nothing up. */
    private static final double TIE = 0.99;

    /** A pipe that is busy for less than this share of the time in which it could be does not explain that time. */
    private static final double SATURATED = 0.7;

    /** The same where loads run ahead: the waits are then not theirs, and a better schedule would remove them. */
    private static final double WELL_FED = 0.8;

    /** Loads that are awaited for less than this share of their time run ahead of the work that needs them. */
    private static final double AWAITED = 0.25;

    /** A second limit that takes this share of the first one's time is close behind. */
    private static final double CLOSE = 0.95;

    public Bottleneck find() {
        PipeLoad load = holdingUp();
        return networkUs.isEmpty() ? ofPipes(load) : ofCollective(load);
    }

    private PipeLoad holdingUp() {
        PipeLoad busiest = loads.stream()
                .filter(load -> !runsAhead(load))
                .max(Comparator.comparingDouble(PipeLoad::busyUs))
                .orElseThrow();
        return load(PipeKind.CUBE).busyUs() > TIE * busiest.busyUs() ? load(PipeKind.CUBE) : busiest;
    }

    /** They cannot, if their bytes alone take longer than the computing. */
    private boolean runsAhead(PipeLoad load) {
        double computingUs =
                Math.max(load(PipeKind.CUBE).busyUs(), load(PipeKind.VECTOR).busyUs());
        return (load.pipe() == PipeKind.MTE2 || load.pipe() == PipeKind.VECTOR_MTE2)
                && load.limit() != load.pipe().limit()
                && load.awaited() < AWAITED
                && computingUs > Math.max(SATURATED * load.busyUs(), floorsUs.getOrDefault(load.limit(), 0.0));
    }

    private Bottleneck ofPipes(PipeLoad load) {
        Limit limit = load.limit();
        boolean explains = explainsTime(load);
        if (launchUs > (explains ? load.us(limit) : load.busyUs())) {
            return new Bottleneck(Optional.of(Limit.LAUNCH), launchUs, load, Map.of(), false);
        }
        return explains
                ? new Bottleneck(Optional.of(limit), load.us(limit), load, closeBehind(load), false)
                : new Bottleneck(Optional.empty(), load.busyUs(), load, Map.of(), false);
    }

    /** Nothing is issued during scalar work, so no schedule could overlap it with the rest. */
    private boolean explainsTime(PipeLoad load) {
        double scalarUs = load(load.pipe().isOnCubeCore() ? PipeKind.SCALAR : PipeKind.VECTOR_SCALAR)
                .busyUs();
        return load.pipe().isScalar()
                || load.pipe() == PipeKind.DMA
                || load.busyUs()
                        >= (loads.stream().anyMatch(this::runsAhead) ? WELL_FED : SATURATED)
                                * (timeUs - launchUs - scalarUs);
    }

    /** The next limit, if easing the first would soon meet it. */
    private Map<Limit, Double> closeBehind(PipeLoad first) {
        Map<Limit, Double> others = new EnumMap<>(Limit.class);
        others.putAll(floorsUs);
        loads.stream()
                .filter(load -> load.pipe() != first.pipe()
                        && !(load.pipe().isScalar() && first.pipe().isScalar()))
                .forEach(load -> others.merge(
                        load.us(load.limit()) >= CLOSE * load.busyUs()
                                ? load.limit()
                                : load.pipe().limit(),
                        load.busyUs(),
                        Math::max));
        others.values().removeIf(us -> us < CLOSE * first.busyUs());
        first.partsUs().forEach((limit, us) -> {
            if (us >= CLOSE * first.us(first.limit())) {
                others.putIfAbsent(limit, us);
            }
        });
        others.remove(first.limit());
        return others.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(second -> Map.of(second.getKey(), second.getValue()))
                .orElse(Map.of());
    }

    /** A collective waits for the network, and then sends. What set the rate of its transfers shares the rest. */
    private Bottleneck ofCollective(PipeLoad load) {
        Map<Limit, Double> partsUs = new EnumMap<>(networkUs);
        partsUs.put(Limit.LAUNCH, launchUs);
        double sendingUs = timeUs - partsUs.values().stream().reduce(0.0, Double::sum);
        double transfersUs = Limit.OF_TRANSFERS.stream().map(load::us).reduce(0.0, Double::sum);
        Limit.OF_TRANSFERS.forEach(limit -> partsUs.put(limit, sendingUs * load.us(limit) / transfersUs));
        Limit limit = Collections.max(partsUs.entrySet(), Map.Entry.comparingByValue())
                .getKey();
        return new Bottleneck(Optional.of(limit), partsUs.remove(limit), load, partsUs, true);
    }

    private PipeLoad load(PipeKind pipe) {
        return loads.get(pipe.ordinal());
    }
}
