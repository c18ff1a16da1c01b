package aicsim.api;

import aicsim.analytic.Estimate;
import aicsim.result.KernelResult;
import java.util.Collections;
import java.util.Map;
import java.util.OptionalDouble;

/** One kernel of a stream. */
public final class KernelOutcome {
    private final KernelResult kernel;

    KernelOutcome(KernelResult kernel) {
        this.kernel = kernel;
    }

    public String name() {
        return kernel.name();
    }

    /** The mean over its executions. */
    public double timeUs() {
        return kernel.timeUs();
    }

    /** The closed form's time; only a matmul has one. */
    public OptionalDouble analyticUs() {
        return kernel.analytic().stream().mapToDouble(Estimate::micros).findFirst();
    }

    /**
     * A pipe's name, {@code hbm}, {@code l2_read}, {@code l2_write}, {@code hbm_limit}, {@code link}, {@code latency},
     * {@code launch} or {@code overlap}.
     */
    public String bound() {
        return kernel.bottleneck().bound();
    }

    /** The tiling keys that were used. Given to the kernel, they lead to the same time. */
    public Map<String, Object> tiling() {
        return Collections.unmodifiableMap(kernel.description().tiling());
    }
}
