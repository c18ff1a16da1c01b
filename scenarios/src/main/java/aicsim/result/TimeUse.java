package aicsim.result;

import aicsim.hardware.memory.Resource;
import java.util.List;

/** What a served request spends time on. */
public enum TimeUse {
    /** In no step: before its admission, after a pre-emption, or while others have the budget. */
    QUEUE("queueing"),
    /** What the prompts of other requests add to its steps. */
    OTHERS_PREFILL("others' prefill"),
    // What the other lane of a split chip adds to its steps.
    L2_CONTENTS(Resource.L2_CONTENTS),
    L2_READ(Resource.L2_READ),
    L2_WRITE(Resource.L2_WRITE),
    HBM(Resource.HBM),
    LINK(Resource.LINK),
    /** The device waits for the host. */
    HOST("the host"),
    /** Its part of a prefill, or a step of all the decodes that it runs with. */
    OWN("its own work");

    public static final List<TimeUse> ALL = List.of(values());

    private final String title;

    TimeUse(String title) {
        this.title = title;
    }

    TimeUse(Resource resource) {
        this("contention: " + Verdict.title(resource));
    }

    /** In running text. */
    public String title() {
        return title;
    }
}
