package aicsim.core.pipe;

import java.util.ArrayList;
import java.util.List;

/** Opens when a given number of sets have come, and then stays open for any number of waits. It is used once. */
public final class Barrier extends Signal {
    private final int parties;
    private final List<Pipe> parked = new ArrayList<>();
    private int arrived;
    private long lastArrival;

    public Barrier(String name, int fromPipe, int parties, long delayPicos) {
        super(name, fromPipe, delayPicos);
        this.parties = parties;
    }

    public int parties() {
        return parties;
    }

    public Instruction arrive() {
        return Instruction.set(setter(), this);
    }

    public Instruction await(int pipe) {
        return Instruction.await(pipe, this);
    }

    @Override
    void raise(long time) {
        lastArrival = Math.max(lastArrival, time + delay());
        if (++arrived == parties) {
            parked.forEach(Pipe::wake);
        }
    }

    @Override
    long pass(Pipe waiter) {
        if (arrived < parties) {
            parked.add(waiter);
            return NOT_RAISED;
        }
        return lastArrival;
    }
}
