package aicsim.core.pipe;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens when a given number of sets have come, and then stays open for any number of waits. It is used once. */
public final class Barrier extends Signal {
    private final int parties;
    private final List<Pipe> parked = new ArrayList<>();
    private int arrived;
    private long lastArrival;
    private @Nullable Trail lastTrail;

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

    @Override
    void leave(Trail trail) {
        lastTrail = lastTrail == null ? trail : lastTrail.orLater(trail);
    }

    @Override
    Trail take() {
        return requireNonNull(lastTrail);
    }
}
