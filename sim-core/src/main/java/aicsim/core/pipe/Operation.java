package aicsim.core.pipe;

/** Work whose duration depends on shared state, such as a transfer over contended links. It must begin on the clock. */
public interface Operation {
    /** Begins now, and calls {@code completion} at a later instant. */
    void begin(Completion completion);

    /** In place of {@link #begin}: leaves its marks on the shared state, and takes no time. All but the first of so
     * many times find what the first has left. */
    default void rehearse(int times) {}

    /** Told when an operation lets go of its pipe. */
    interface Completion {
        /** The pipe is free now; the result lands {@code latencyPicos} later. */
        void complete(long latencyPicos);

        /** Before that, for a {@link Trail}: the next so many picoseconds of the operation had this cause. */
        default void heldBy(int cause, long picos) {}

        /** After those: what it waited for last was another operation, which has not been completed yet. */
        default void endsWith(Completion other) {}
    }
}
