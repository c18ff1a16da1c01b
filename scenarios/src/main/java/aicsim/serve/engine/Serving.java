package aicsim.serve.engine;

import aicsim.result.Result;
import aicsim.result.ServeResult;
import aicsim.scenario.Scenario;
import aicsim.serve.ServeSpec;
import java.util.function.Function;

/** Runs a scenario that serves a model. One of these belongs to one thread. */
public final class Serving {
    private final Scenario scenario;
    private final SimulatedDevice device;

    /** Needs a {@code study}, which replays streams and finds what each loses to the others. */
    public Serving(Scenario scenario, Function<Scenario, Result> study) {
        this.scenario = scenario;
        this.device = new SimulatedDevice(scenario, study);
    }

    /** Runs the scenario as it stands, and tells of each request that completes or is rejected. */
    public static Result run(Scenario scenario, Function<Scenario, Result> study, Runnable answered) {
        DryRun.check(scenario, study);
        SimulatedDevice device = new SimulatedDevice(scenario, study);
        return device.result(
                scenario,
                new ServingRun(scenario.serve().orElseThrow(), scenario.seed(), device)
                        .telling(answered)
                        .run());
    }

    /** The same requests at another rate. Steps that earlier calls have simulated are not simulated again. */
    public ServeResult atRate(double perSecond) {
        ServeSpec spec = scenario.serve().orElseThrow();
        return new ServingRun(spec.with(spec.requests().atRate(perSecond)), scenario.seed(), device).run();
    }
}
