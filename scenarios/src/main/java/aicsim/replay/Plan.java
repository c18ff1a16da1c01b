package aicsim.replay;

import static java.util.Objects.requireNonNull;

import aicsim.analytic.AnalyticModel;
import aicsim.analytic.Estimate;
import aicsim.hardware.memory.Grid;
import aicsim.hardware.memory.TensorUse;
import aicsim.kernel.Kernel;
import aicsim.scenario.Scenario;
import aicsim.scenario.StreamSpec;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A kernel, with what every execution of it needs worked out once. */
record Plan(Kernel kernel, BitSet engines, Map<TensorUse, Grid> grids, double cubeFlops, Optional<Estimate> analytic) {
    static Plan of(Kernel kernel, Scenario scenario, StreamSpec stream) {
        Map<TensorUse, Grid> grids = new HashMap<>();
        for (TensorUse use : kernel.operands()) {
            grids.put(use, use.name().map(scenario.grids()::get).orElseGet(() -> Grid.of(List.of(use))));
        }
        return new Plan(
                kernel,
                CoreArbiter.enginesOf(kernel, stream.coreIds()),
                grids,
                kernel.description().cubeFlops(),
                AnalyticModel.estimate(kernel));
    }

    Grid grid(TensorUse use) {
        return requireNonNull(grids.get(use));
    }
}
