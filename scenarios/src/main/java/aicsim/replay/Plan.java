package aicsim.replay;

import static java.util.Objects.requireNonNull;

import aicsim.analytic.AnalyticModel;
import aicsim.analytic.Estimate;
import aicsim.hardware.memory.Grid;
import aicsim.hardware.memory.TensorUse;
import aicsim.kernel.Kernel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A kernel, with what every execution of it needs worked out once. */
record Plan(Kernel kernel, Map<TensorUse, Grid> grids, double cubeFlops, Optional<Estimate> analytic) {
    /** An operand with a name has the grid that {@code named} gives it, and any other a grid of its own. */
    static Plan of(Kernel kernel, Map<String, Grid> named) {
        Map<TensorUse, Grid> grids = new HashMap<>();
        for (TensorUse use : kernel.operands()) {
            grids.put(use, use.name().map(named::get).orElseGet(() -> Grid.of(List.of(use))));
        }
        return new Plan(kernel, grids, kernel.description().cubeFlops(), AnalyticModel.estimate(kernel));
    }

    Grid grid(TensorUse use) {
        return requireNonNull(grids.get(use));
    }
}
