package aicsim.serve.engine;

import aicsim.core.Picos;
import aicsim.replay.PathFinder;
import aicsim.replay.Probes;
import aicsim.result.Result;
import aicsim.result.ServeResult;
import aicsim.scenario.Scenario;
import aicsim.serve.ServeSpec;
import java.util.Optional;
import java.util.function.Function;

/** Runs a scenario that serves a model. One of these belongs to one thread. */
public final class Serving {
    private final Scenario scenario;
    private final SimulatedDevice device;

    /** Needs a {@code study}, which replays streams and finds what each loses to the others. */
    public Serving(Scenario scenario, Function<Scenario, Result> study) {
        this.scenario = scenario;
        this.device = new SimulatedDevice(scenario, study, Probes.NONE);
    }

    /** Runs the scenario as it stands, and tells of each request that completes or is rejected. */
    public static Result run(
            Scenario scenario, Function<Scenario, Result> study, boolean findsPath, Runnable answered) {
        DryRun.check(scenario, study);
        ServeSpec spec = scenario.serve().orElseThrow();
        SimulatedDevice device =
                new SimulatedDevice(scenario, study, findsPath ? Probes.NONE.withPath(Picos.HORIZON) : Probes.NONE);
        Optional<PathFinder> path =
                findsPath ? Optional.of(new PathFinder(spec.lanes().size(), Picos.HORIZON)) : Optional.empty();
        ServeResult served = new ServingRun(spec, scenario.seed(), device)
                .telling(answered, path)
                .run();
        return device.result(scenario, served, path.map(PathFinder::path));
    }

    /** The same requests at another rate. Steps that earlier calls have simulated are not simulated again. */
    public ServeResult atRate(double perSecond) {
        ServeSpec spec = scenario.serve().orElseThrow();
        return new ServingRun(spec.with(spec.requests().atRate(perSecond)), scenario.seed(), device).run();
    }
}
