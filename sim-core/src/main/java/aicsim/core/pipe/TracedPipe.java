package aicsim.core.pipe;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;

/**
 * A pipe that keeps a {@link Trail} beside each of its times. Where a time is the later of two, so is its trail; in a tie
 * the pipe keeps its own. A run that does not ask for this never loads the class, and so pays nothing.
 */
final class TracedPipe extends Pipe {
    private final Blame blame;

    /** Beside the stamps. */
    private final Trail[] trails;

    private Trail free;
    private Trail landed;

    TracedPipe(Execution execution, Scalar scalar, int number, Blame blame, Trail origin) {
        super(execution, scalar, number);
        this.blame = blame;
        this.trails = new Trail[slots()];
        this.free = origin;
        this.landed = origin;
        Arrays.fill(trails, origin);
    }

    @Override
    void accepted(Instruction instruction, int slot, int slotAwaited) {
        Trail ready = extend(requireNonNull(scalar.trail), blame.forIssue(), processor.issuePicos(), Trail.NO_PIPE);
        trails[slot] = ready.orLater(trails[slotAwaited]);
        scalar.trail = instruction.holdsIssuePicos() == 0
                ? trails[slot]
                : extend(trails[slot], blame.forWork(instruction), instruction.holdsIssuePicos(), instruction.pipe());
    }

    @Override
    void left(Instruction instruction, int slot, long latency) {
        int pipe = instruction.pipe();
        free = free.orLater(trails[slot]);
        switch (instruction.kind()) {
            case SET -> {
                Signal signal = instruction.signal();
                signal.leave(extend(ended(), blame.forSignal(), signal.delay(), pipe));
            }
            case WAIT -> free = free.orLater(instruction.signal().take());
            case WORK, OPERATION -> {
                free = extend(free, blame.forWork(instruction), instruction.picos(), pipe);
                landed = landed.orLater(extend(free, blame.forLatency(instruction), latency, pipe));
            }
        }
        trails[slot] = free;
    }

    @Override
    public void heldBy(int cause, long picos) {
        free = extend(free.orLater(trails[runningSlot()]), cause, picos, number);
    }

    /** The trails of another execution have another origin, so a wait for one of those stays on this pipe's. */
    @Override
    public void endsWith(Operation.Completion other) {
        if (other instanceof TracedPipe leader && leader.execution == execution) {
            free = leader.free;
        }
    }

    /** To when the pipe has done all that it was given. */
    Trail ended() {
        return free.orLater(landed);
    }

    private Trail extend(Trail trail, int cause, long picos, int pipe) {
        return trail.then(cause, picos, trail.end() + picos > blame.marksFrom() ? processor : null, pipe);
    }
}
