package aicsim.tune;

import aicsim.input.Fields;
import aicsim.input.Value;
import aicsim.kernel.matmul.Matmul;
import aicsim.replay.Replay;
import aicsim.result.KernelResult;
import aicsim.scenario.KernelSpec;
import aicsim.scenario.Scenario;
import aicsim.scenario.ScenarioKeys;
import aicsim.scenario.ScenarioReader;
import aicsim.scenario.StreamSpec;
import aicsim.study.Parallel;

/**
 * Finds the fastest tilings of one matmul.
 *
 * @param reader its overrides say what the matmul is and where it runs; a tiling key among them is held fixed
 * @param onSimulated is told of each finished simulation, on any thread
 */
public record Tuner(ScenarioReader reader, Parallel parallel, Runnable onSimulated) {
    /** A few seconds of simulation. */
    private static final double USUAL_BUDGET = 2e7;

    /** A matmul that is too large for that still gets about this many simulations. */
    private static final int LEAST_SIMULATIONS = 40;

    public Tuning tune(Fields shape) {
        Scenario scenario = reader.readKernel(shape);
        SearchSpace space = spaceOf(scenario);
        double budget = Math.min(
                reader.maxInstructions(),
                Math.max(USUAL_BUDGET, LEAST_SIMULATIONS * BranchAndBound.cost(space.library())));
        return new BranchAndBound(space, kernel -> simulate(shape, kernel), parallel, budget).run(scenario);
    }

    /** Lower bounds hold for one execution on an idle chip. */
    static SearchSpace spaceOf(Scenario scenario) {
        StreamSpec stream = scenario.streams().get(0);
        KernelSpec spec = stream.kernels().get(0);
        Fields given = stream.keys().read(ScenarioKeys.KERNELS).asList().get(0).asFields();
        if (!(spec.largest() instanceof Matmul library)
                || spec.isDrawn()
                || stream.arrivals().count() > 1) {
            throw given.place().error("tune takes one execution of a matmul, with no sizes or loads that are drawn");
        }
        return new SearchSpace(given, library, scenario.chip().under(scenario.timing()));
    }

    /** The tiling runs as it will when it is pasted. */
    private TimedTiling simulate(Fields shape, Matmul kernel) {
        Fields keys = shape;
        for (Value key : kernel.tiling().keys().toFields(shape.place()).values()) {
            keys = keys.with(key);
        }
        KernelResult result = Replay.run(reader.readKernel(keys)).firstKernel();
        onSimulated.run();
        return new TimedTiling(kernel, result.timeUs(), result.bottleneck().bound());
    }
}
