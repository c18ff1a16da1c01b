package aicsim.replay;

import aicsim.hardware.memory.TensorUse;
import aicsim.kernel.Description;
import aicsim.kernel.Kernel;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * The {@link Solo} of each size of one kernel. A time is a step function of the shape, so nothing is interpolated: a size
 * stands for another only if it has the same tiling, and all but the same work.
 */
final class Solos {
    /** The relative width of a class of sizes. */
    private static final double WIDTH = 0.04;

    private static final int RECENT_PLANS = 1024;

    private record Likeness(Map<String, Object> tiling, int cores, long flops, long bytes, long instructions) {
        static Likeness of(Kernel kernel) {
            Description description = kernel.description();
            double bytes = 0;
            for (TensorUse operand : kernel.operands()) {
                bytes += (double) operand.layout().bytes();
            }
            return new Likeness(
                    description.tiling(),
                    kernel.cores(),
                    classOf(description.cubeFlops()),
                    classOf(bytes),
                    classOf(kernel.instructionEstimate()));
        }

        private static long classOf(double amount) {
            return Math.round(StrictMath.log1p(amount) / WIDTH);
        }
    }

    private final Function<Step, Solo> simulation;
    private final Map<Likeness, Solo> known = new HashMap<>();

    /** Describing a kernel takes longer than projecting it. */
    private final IdentityHashMap<Plan, Solo> recent = new IdentityHashMap<>();

    Solos(Function<Step, Solo> simulation) {
        this.simulation = simulation;
    }

    Solo of(Step step) {
        if (recent.size() > RECENT_PLANS) {
            recent.clear();
        }
        return recent.computeIfAbsent(
                step.plan(),
                plan -> known.computeIfAbsent(Likeness.of(plan.kernel()), unseen -> simulation.apply(step)));
    }
}
