package aicsim.validate;

import aicsim.hardware.aicore.Engines;
import aicsim.hardware.aicore.PipeKind;
import aicsim.input.Names;
import aicsim.kernel.Kernel;
import aicsim.kernel.Op;
import aicsim.profile.CaseRows;
import aicsim.scenario.KernelSpec;
import aicsim.scenario.Scenario;
import aicsim.sweep.CaseTable;
import java.text.Normalizer;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A kernel, or a scenario of several, that was timed on a real chip.
 *
 * @param table the name of the row's file, without its ending
 * @param pair shared by the rows that run one shape with different settings; may be empty
 * @param subject the kernel that the row counts under
 * @param pipeUs busy times, as a profiler counts them, of that kernel's pipes that were measured
 * @param blockDim how many blocks those are means over, as written; may be empty
 * @param predictedUs by the user's own model
 */
public record Measurement(
        CaseOrigin origin,
        String table,
        String pair,
        Scenario scenario,
        KernelSpec subject,
        double timeUs,
        Map<PipeKind, Double> pipeUs,
        String blockDim,
        Optional<Double> predictedUs) {

    static Measurement read(TableRow row) {
        Scenario scenario = row.scenario();
        KernelSpec subject = subjectOf(row, scenario);
        // Profilers call the load pipe of either kind of core MTE2.
        boolean onVectorCores = subject.largest().engines() == Engines.VECTOR;
        Map<PipeKind, Double> pipeUs = new EnumMap<>(PipeKind.class);
        for (PipeKind pipe : PipeKind.ALL) {
            PipeKind meant = onVectorCores && pipe == PipeKind.MTE2 ? PipeKind.VECTOR_MTE2 : pipe;
            row.busyMicros(Tables.measuredColumn(pipe)).ifPresent(busy -> pipeUs.put(meant, busy));
        }
        return new Measurement(
                row.origin(),
                row.tableName(),
                row.row().text("pair").strip(),
                scenario,
                subject,
                row.measuredUs(),
                pipeUs,
                row.row().text(CaseRows.BLOCK_DIM).strip(),
                row.predictedUs());
    }

    /** Names, such as those of sources, are the same if they differ only in case or Unicode form. */
    public static String fold(String name) {
        return Names.lower(Normalizer.normalize(name, Normalizer.Form.NFKC));
    }

    /** Who measured it; may be empty. */
    public String source() {
        return origin.source();
    }

    public Kernel kernel() {
        return subject.largest();
    }

    public String chip() {
        return scenario.chip().name();
    }

    /** All the kernels of the scenario. */
    public List<KernelSpec> kernels() {
        return kernelsOf(scenario);
    }

    /** The work in a few words. */
    public String summary() {
        int others = kernels().size() - 1;
        return kernel().description().summary() + (others == 0 ? "" : " and " + others + " more");
    }

    private static List<KernelSpec> kernelsOf(Scenario scenario) {
        return scenario.streams().stream()
                .flatMap(stream -> stream.kernels().stream())
                .toList();
    }

    /** The first kernel, or the first of the op that the row names. */
    private static KernelSpec subjectOf(TableRow row, Scenario scenario) {
        Optional<String> op = CaseTable.namesScenario(row.row())
                ? CaseTable.namedOp(row.row()).map(Op::name)
                : Optional.empty();
        return kernelsOf(scenario).stream()
                .filter(kernel -> op.map(kernel.op()::equals).orElse(true))
                .findFirst()
                .orElseThrow(() -> row.row().require("op").error("the row's scenario has no kernel of this op"));
    }
}
