package aicsim.api;

import aicsim.result.Result;
import java.util.List;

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

    /** In the order of the scenario. */
    public List<StreamOutcome> streams() {
        return result.streams().stream().map(StreamOutcome::new).toList();
    }
}
