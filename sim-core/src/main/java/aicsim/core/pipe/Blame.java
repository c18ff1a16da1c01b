package aicsim.core.pipe;

/** Names the causes on the {@link Trail}s of an execution. An {@link Operation} names its own. */
public interface Blame {
    /** The cause of the time for which work holds its pipe or the scalar unit. */
    int forWork(Instruction instruction);

    /** That of the time from when work or an operation lets go of its pipe until its result lands. */
    int forLatency(Instruction instruction);

    int forIssue();

    /** That of a signal's delay. */
    int forSignal();

    /** Stretches that end by this time are not kept as marks. */
    long marksFrom();

    /** For each trail of an execution on so many processors. */
    int mostMarks(int processors);
}
