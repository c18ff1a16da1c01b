package aicsim.hardware.aicore;

import aicsim.core.pipe.Blame;
import aicsim.core.pipe.Instruction;
import aicsim.hardware.chip.Limit;

/** The {@link Limit}s that the time of an AI Core's instructions is owed to. */
public record Causes(long marksFrom) implements Blame {
    // The names of the instructions in which a pipe waits for the network.
    public static final String LINK_LATENCY = "link latency";
    public static final String RECONFIGURE = "setting up circuits";

    /** Of a critical path. */
    public static final int MOST_MARKS = 10_000;

    /** Cores that never meet have a trail each, so together they keep no more than this. */
    private static final int MOST_MARKS_OF_ALL = 500_000;

    private static final int[] OF_PIPES =
            PipeKind.ALL.stream().mapToInt(pipe -> pipe.limit().ordinal()).toArray();

    @Override
    public int forWork(Instruction instruction) {
        return switch (instruction.name()) {
            case LINK_LATENCY -> Limit.LINK_LATENCY.ordinal();
            case RECONFIGURE -> Limit.RECONFIGURE.ordinal();
            default -> OF_PIPES[instruction.pipe()];
        };
    }

    /** A latency inside the core counts as the pipe's work, as it does in the pipe's busy time. */
    @Override
    public int forLatency(Instruction instruction) {
        return instruction.kind() == Instruction.Kind.OPERATION ? Limit.LATENCY.ordinal() : forWork(instruction);
    }

    @Override
    public int forIssue() {
        return Limit.ISSUE.ordinal();
    }

    @Override
    public int forSignal() {
        return Limit.FLAGS.ordinal();
    }

    @Override
    public int mostMarks(int processors) {
        return Math.min(MOST_MARKS, MOST_MARKS_OF_ALL / processors);
    }
}
