package aicsim.api;

import aicsim.result.Result;
import aicsim.result.Sampling;
import java.util.List;
import java.util.Optional;

/** What a run found. The figures are those of {@code run --json}. */
public final class RunOutcome {
    private final Result result;

    RunOutcome(Result result) {
        this.result = result;
    }

    /** The last completion of any stream. */
    public double timeUs() {
        return result.timeUs();
    }

    /** What {@code aicsim run} would say on stderr about the scenario, such as that a key has no effect. */
    public List<String> warnings() {
        return result.scenario().warnings().messages();
    }

    /** The share of the run's instructions that was simulated; below 1 only with {@code fidelity: sampled}. */
    public double simulatedShare() {
        return result.simulatedShare();
    }

    /** How far a sampled run's projection was off in its own checks, as a share; empty if it projected nothing. */
    public Optional<Double> checkError() {
        return result.sampling().flatMap(Sampling::checkError);
    }

    /** Only if the scenario serves a model; it then has no streams. */
    public Optional<ServeOutcome> serve() {
        return result.serve().map(ServeOutcome::new);
    }

    /** In the order of the scenario. */
    public List<StreamOutcome> streams() {
        return result.streams().stream().map(StreamOutcome::new).toList();
    }
}
