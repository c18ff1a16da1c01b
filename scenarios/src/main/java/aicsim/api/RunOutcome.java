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

    /** In the order of the scenario. */
    public List<StreamOutcome> streams() {
        return result.streams().stream().map(StreamOutcome::new).toList();
    }
}
