package aicsim.replay;

/**
 * Decides what runs next, one step at a time. How long a step takes is for an {@link Executor} to say: a workload sees
 * neither the chip's state nor the event list, and only learns the time, in picoseconds, when it is called.
 */
interface Workload {
    /** What a workload can ask for. */
    sealed interface Next permits Step, Sleep, Await, Done {}

    /** To be asked again at this time. It may be now, and is never earlier. */
    record Sleep(long untilPicos) implements Next {}

    /** To be asked again once that stream has ended so many steps. It may have already. */
    record Await(int stream, long steps) implements Next {}

    /** Never to be asked again. */
    record Done() implements Next {}

    /** Asked when the workload begins, and whenever its step, its sleep or its wait has ended. */
    Next next(long now);

    void stepEnded(Step step, StepOutcome outcome, long now);

    /** Where the tiles and transfers of its steps are to be reported. */
    LatencyRecorder latencies();
}
