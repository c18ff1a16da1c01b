package aicsim.core.pipe;

import it.unimi.dsi.fastutil.longs.LongArrayFIFOQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A running {@link Processor}: its place in the program, and its pipes. */
final class Scalar {
    final Processor processor;
    final LongArrayFIFOQueue openSpans = new LongArrayFIFOQueue();

    private final Execution execution;
    private final Code code;

    /** Made on first use: most programs leave most pipes alone. */
    private final @Nullable Pipe[] pipes;

    private int next;
    private long lastIssue;

    /** The pipe whose queue stopped issue; null once the program has ended. */
    private @Nullable Pipe stalledOn;

    /** Whether it is on the execution's list of scalar units to run. */
    boolean due;

    Scalar(Execution execution, Processor processor) {
        this.execution = execution;
        this.processor = processor;
        this.code = new Code(processor.program());
        this.pipes = new Pipe[processor.pipeNames().size()];
        this.lastIssue = execution.start;
    }

    /** Issues until the program ends, or a queue is full of entries whose times are not known. */
    void issue() {
        do {
            stalledOn = issueStretch();
        } while (stalledOn == null && nextStretch());
    }

    private boolean nextStretch() {
        next = 0;
        return code.refill();
    }

    private @Nullable Pipe issueStretch() {
        long issuePicos = processor.issuePicos();
        long time = lastIssue;
        Pipe full = null;
        int index = next;
        for (int size = code.size(); index < size; index++) {
            Instruction instruction = code.get(index);
            Pipe pipe = pipe(instruction.pipe());
            if (pipe.isFull()) {
                full = pipe;
                break;
            }
            time = pipe.accept(instruction, time + issuePicos);
        }
        next = index;
        lastIssue = time;
        return full;
    }

    boolean canIssue() {
        return stalledOn != null && !stalledOn.isFull();
    }

    List<Pipe> usedPipes() {
        List<Pipe> used = new ArrayList<>();
        for (Pipe pipe : pipes) {
            if (pipe != null) {
                used.add(pipe);
            }
        }
        return used;
    }

    Optional<PipeAccount> account(int number) {
        return Optional.ofNullable(pipes[number]).map(pipe -> pipe.account);
    }

    private Pipe pipe(int number) {
        Pipe pipe = pipes[number];
        if (pipe == null) {
            pipe = new Pipe(execution, this, number);
            pipes[number] = pipe;
        }
        return pipe;
    }
}
