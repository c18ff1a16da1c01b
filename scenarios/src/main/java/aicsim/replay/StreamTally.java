package aicsim.replay;

import static java.util.Objects.requireNonNull;

import aicsim.core.Picos;
import aicsim.core.pipe.Observer;
import aicsim.core.pipe.Processor;
import aicsim.core.stats.Latencies;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.memory.Traffic;
import aicsim.result.Measure;
import aicsim.result.StreamResult;
import aicsim.scenario.StreamSpec;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** The statistics of one stream. It is the observer that times the stream's tiles. */
final class StreamTally implements Observer {
    private final StreamSpec spec;
    private final List<KernelTally> kernels;
    private final Map<Measure, Latencies> latencies = new EnumMap<>(Measure.class);
    private final Traffic traffic = new Traffic(PipeKind.ALL.size());
    private long instructions;
    private int served;
    private double queuePicos;
    private double servicePicos;

    StreamTally(StreamSpec spec) {
        this.spec = spec;
        this.kernels = spec.kernels().stream().map(KernelTally::new).toList();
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

    /** Of the kernels that have ended. */
    Traffic traffic() {
        return traffic;
    }

    @Override
    public void spanClosed(Processor processor, long start, long end) {
        record(Measure.TILE, end - start);
    }

    void transferEnded(long picos) {
        record(Measure.TRANSFER, picos);
    }

    void kernelEnded(int kernel, KernelRun run) {
        instructions += run.instructions();
        traffic.add(run.launch().traffic());
        record(Measure.KERNEL, run.time());
        if (isWarm()) {
            kernels.get(kernel).add(run);
        }
    }

    void requestEnded(long arrived, long takenUp, long ended) {
        record(Measure.REQUEST, ended - arrived);
        if (isWarm()) {
            queuePicos += (double) (takenUp - arrived);
            servicePicos += (double) (ended - takenUp);
        }
        served++;
    }

    StreamResult result(long endPicos) {
        int measured = served - spec.warmup();
        double gap = spec.arrivals().meanGapPicos();
        return new StreamResult(
                spec,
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

    private void record(Measure measure, long picos) {
        if (isWarm()) {
            requireNonNull(latencies.get(measure)).record(picos);
        }
    }
}
