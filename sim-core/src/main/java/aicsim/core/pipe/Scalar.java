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

    long unsimulatedPicos;

    /** To when it may issue again, if the execution keeps trails. */
    @Nullable
    Trail trail;

    private final Execution execution;
    private final Code code;

    /** Made on first use: most programs leave most pipes alone. */
    private final @Nullable Pipe[] pipes;

    private int next;
    private long lastIssue;

    /** The one below it on the execution's stack, while it is due. */
    @Nullable
    Scalar nextDue;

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
            issueStretch();
        } while (next == code.size() ? nextStretch() : findRoom(code.get(next).pipe()));
    }

    private boolean nextStretch() {
        next = 0;
        return code.refill();
    }

    /** Makes the pipe, or asks a full one for a wake-up. Says whether issue can go on. */
    private boolean findRoom(int number) {
        Pipe full = pipes[number];
        if (full == null) {
            pipes[number] = execution.newPipe(this, number);
        } else {
            full.holdsUpIssue = true;
        }
        return full == null;
    }

    /** Stops at a pipe that is full or not made yet. Making one in this loop would slow it for every instruction. */
    private void issueStretch() {
        long issuePicos = processor.issuePicos();
        long time = lastIssue;
        int index = next;
        for (int size = code.size(); index < size; index++) {
            Instruction instruction = code.get(index);
            Pipe pipe = pipes[instruction.pipe()];
            if (pipe == null || pipe.isFull()) {
                break;
            }
            time = pipe.accept(instruction, time + issuePicos) + instruction.holdsIssuePicos();
        }
        next = index;
        lastIssue = time;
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
}
