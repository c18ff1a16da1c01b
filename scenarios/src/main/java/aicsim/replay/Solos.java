package aicsim.replay;

import aicsim.hardware.memory.TensorUse;
import aicsim.kernel.Description;
import aicsim.kernel.Kernel;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Solo} of each size of one kernel. A time is a step function of the shape, so nothing is interpolated: a size
 * stands for another only if it has the same tiling, and all but the same work.
 */
final class Solos {
    /** The relative width of a class of sizes. */
    private static final double WIDTH = 0.04;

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
    private @Nullable Plan lastPlan;
    private @Nullable Solo last;

    Solos(Function<Step, Solo> simulation) {
        this.simulation = simulation;
    }

    @SuppressWarnings("ReferenceEquality")
    Solo of(Step step) {
        if (last == null || step.plan() != lastPlan) {
            lastPlan = step.plan();
            last = known.computeIfAbsent(Likeness.of(step.plan().kernel()), unseen -> simulation.apply(step));
        }
        return last;
    }
}
