package aicsim.triage;

import aicsim.hardware.memory.TensorUse;
import aicsim.hardware.memory.TensorUse.Caching;
import aicsim.input.Place;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.VectorOperand;
import aicsim.kernel.vector.VectorFunctionOp;
import aicsim.op.Ops;
import aicsim.profile.TaskKernel;
import aicsim.scenario.Overrides;
import aicsim.scenario.ScenarioReader;
import java.util.List;

/** The operands of a kernel that pass through L2. */
record L2Visit(List<Part> parts) {
    /** @param isActivation whether it is of the kind that one kernel hands to the next, unlike weights and caches */
    record Part(String role, long bytes, boolean isRead, boolean isWritten, boolean isActivation) {}

    static L2Visit of(TaskKernel kernel, Place place, ScenarioReader reader) {
        // In a kernel that is planned warm, the inputs are the operands that say so.
        Overrides warm = new Overrides(List.of(KernelKeys.L2.at(place, KernelKeys.L2State.WARM)));
        List<TensorUse> operands = reader.quiet()
                .with(reader.overrides().and(warm))
                .forOp(kernel.keys().get(Ops.OP))
                .readKernel(kernel.keys().toFields(place))
                .streams()
                .get(0)
                .kernels()
                .get(0)
                .largest()
                .operands();
        boolean isVector = kernel.keys().has(VectorFunctionOp.FN);
        List<String> outputs = isVector
                ? kernel.keys().get(VectorFunctionOp.FN).writes().stream()
                        .map(VectorOperand::role)
                        .toList()
                : List.of();
        List<String> activations = isVector ? KernelKeys.ROLES : List.of("a", "c");
        return new L2Visit(operands.stream()
                .filter(use -> use.caching() != Caching.BYPASS)
                .map(use -> new Part(
                        use.role(),
                        use.layout().bytes(),
                        use.caching() == Caching.WARM,
                        use.caching() != Caching.WARM || outputs.contains(use.role()),
                        activations.contains(use.role())))
                .toList());
    }
}
