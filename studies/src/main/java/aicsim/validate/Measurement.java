package aicsim.validate;

import aicsim.hardware.aicore.Engines;
import aicsim.hardware.aicore.PipeKind;
import aicsim.kernel.Kernel;
import aicsim.scenario.Scenario;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/**
 * One kernel that was timed on a real chip.
 *
 * @param source who measured it; may be empty
 * @param pair shared by the rows that run one shape with different settings; may be empty
 * @param pipeUs busy times, as means over the cores, of the pipes that were measured
 * @param predictedUs by the user's own model
 */
public record Measurement(
        CaseOrigin origin,
        String source,
        String pair,
        Scenario scenario,
        double timeUs,
        Map<PipeKind, Double> pipeUs,
        Optional<Double> predictedUs) {

    static Measurement read(TableRow row) {
        Scenario scenario = row.scenario();
        // Profilers call the load pipe of either kind of core MTE2.
        boolean onVectorCores = kernelOf(scenario).engines() == Engines.VECTOR;
        Map<PipeKind, Double> pipeUs = new EnumMap<>(PipeKind.class);
        for (PipeKind pipe : PipeKind.ALL) {
            PipeKind meant = onVectorCores && pipe == PipeKind.MTE2 ? PipeKind.VECTOR_MTE2 : pipe;
            row.busyMicros(Tables.measuredColumn(pipe)).ifPresent(busy -> pipeUs.put(meant, busy));
        }
        return new Measurement(
                row.origin(),
                row.row().text("source").strip(),
                row.row().text("pair").strip(),
                scenario,
                row.measuredUs(),
                pipeUs,
                row.predictedUs());
    }

    public Kernel kernel() {
        return kernelOf(scenario);
    }

    public String chip() {
        return scenario.chip().name();
    }

    private static Kernel kernelOf(Scenario scenario) {
        return scenario.streams().get(0).kernels().get(0).largest();
    }
}
