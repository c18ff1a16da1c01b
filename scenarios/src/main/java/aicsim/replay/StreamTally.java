package aicsim.replay;

import static java.util.Objects.requireNonNull;

import aicsim.core.Picos;
import aicsim.core.stats.Latencies;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.memory.Traffic;
import aicsim.result.Measure;
import aicsim.result.StreamResult;
import aicsim.scenario.Arrivals;
import aicsim.scenario.StreamSpec;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** The statistics of one stream. */
final class StreamTally implements LatencyRecorder {
    private final StreamSpec spec;
    private final List<KernelTally> kernels;
    private final Map<Measure, Latencies> latencies = new EnumMap<>(Measure.class);
    private final Traffic traffic = new Traffic(PipeKind.ALL.size());
    private long instructions;
    private long simulated;
    private int served;
    private long busySince;
    private double busyPicos;
    private double latencyPicos;
    private long beginPicos;
    private long endPicos;
    private double queuePicos;
    private double servicePicos;

    StreamTally(StreamSpec spec, Chip chip) {
        this.spec = spec;
        this.kernels = spec.kernels().stream()
                .map(kernel -> new KernelTally(kernel, chip))
                .toList();
        for (Measure measure : Measure.values()) {
            latencies.put(measure, new Latencies());
        }
    }

    int served() {
        return served;
    }

    long instructions() {
        return instructions;
    }

    long simulated() {
        return simulated;
    }

    /** A request is held up by all that the stream has served since it was last idle, and so by all errors in that. */
    double sensitivity() {
        return latencyPicos == 0 ? 1 : busyPicos / latencyPicos;
    }

    void kernelEnded(int kernel, Plan plan, long tiedPicos, StepOutcome outcome) {
        instructions += outcome.instructions();
        simulated += outcome.simulated();
        traffic.add(outcome.traffic());
        record(Measure.KERNEL, outcome.picos());
        if (isWarm()) {
            kernels.get(kernel).add(plan, tiedPicos, outcome);
        }
    }

    void requestEnded(long arrived, long takenUp, long ended) {
        record(Measure.REQUEST, ended - arrived);
        if (isWarm()) {
            queuePicos += (double) (takenUp - arrived);
            servicePicos += (double) (ended - takenUp);
        }
        busySince = takenUp == arrived ? arrived : busySince;
        busyPicos += (double) Math.min(ended - busySince, longestHoldUp(ended - arrived));
        latencyPicos += (double) (ended - arrived);
        beginPicos = served == 0 ? takenUp : beginPicos;
        served++;
        endPicos = ended;
    }

    /** In a closed loop no backlog builds up: an error reaches no further than a client's next turn. */
    private long longestHoldUp(long latency) {
        return spec.arrivals() instanceof Arrivals.ClosedLoop loop ? latency + loop.thinkPicos() : Long.MAX_VALUE;
    }

    StreamResult result() {
        int measured = served - spec.warmup();
        double gap = spec.arrivals().meanGapPicos();
        return new StreamResult(
                spec,
                Picos.toMicros((double) beginPicos),
                Picos.toMicros((double) endPicos),
                latencies,
                Picos.toMicros(queuePicos / measured),
                gap > 0 && served > 1 ? OptionalDouble.of(servicePicos / measured / gap) : OptionalDouble.empty(),
                traffic,
                kernels.stream().map(KernelTally::result).toList(),
                Optional.empty());
    }

    private boolean isWarm() {
        return served >= spec.warmup();
    }

    /** Leaves out what happens during warm-up. */
    @Override
    public void record(Measure measure, long picos) {
        if (isWarm()) {
            requireNonNull(latencies.get(measure)).record(picos);
        }
    }
}
