package aicsim.serve;

import java.util.List;

/** Whether prefill and decode take turns or share the chip. */
public enum Policy {
    CHUNKED(true, Duty.BOTH),
    WHOLE_PROMPTS(false, Duty.BOTH),
    SPLIT(true, Duty.PREFILL, Duty.DECODE);

    /** The work of one lane, which runs a step at a time on cores of its own. */
    public enum Duty {
        BOTH,
        PREFILL,
        DECODE
    }

    private final boolean chunks;

    @SuppressWarnings("ImmutableEnumChecker") // Unmodifiable.
    private final List<Duty> lanes;

    Policy(boolean chunks, Duty... lanes) {
        this.chunks = chunks;
        this.lanes = List.of(lanes);
    }

    /** Whether a prompt may be spread over several steps. */
    public boolean chunks() {
        return chunks;
    }

    public List<Duty> lanes() {
        return lanes;
    }
}
