package aicsim.core.pipe;

import java.util.Arrays;

/** Where a pipe's time went, in picoseconds. Busy, waiting and idle time are each counted, none inferred. */
public final class PipeAccount {
    long busy;
    long idle;
    long stalled;
    final long[] waitByPipe;
    long instructions;
    long amount;

    public PipeAccount(int pipes) {
        waitByPipe = new long[pipes];
    }

    /** An instruction was running or landing. */
    public long busy() {
        return busy;
    }

    /** An instruction had been issued and the pipe was free, until the given pipe set the last flag that it needed. */
    public long waitingFor(int pipe) {
        return waitByPipe[pipe];
    }

    /** The part of the waiting in which the instruction had begun, and stood still inside the pipe. */
    public long stalled() {
        return stalled;
    }

    /** No instruction had been issued to it. */
    public long idle() {
        return idle;
    }

    /** Work and operations; not sets and waits. */
    public long instructions() {
        return instructions;
    }

    /** The sum of {@link Instruction#amount}. */
    public long amount() {
        return amount;
    }

    public void add(PipeAccount other) {
        busy += other.busy;
        idle += other.idle;
        stalled += other.stalled;
        instructions += other.instructions;
        amount += other.amount;
        for (int pipe = 0; pipe < waitByPipe.length; pipe++) {
            waitByPipe[pipe] += other.waitByPipe[pipe];
        }
    }

    public PipeAccount times(double factor) {
        PipeAccount product = new PipeAccount(waitByPipe.length);
        product.busy = Math.round(factor * (double) busy);
        product.idle = Math.round(factor * (double) idle);
        product.stalled = Math.round(factor * (double) stalled);
        product.instructions = Math.round(factor * (double) instructions);
        product.amount = Math.round(factor * (double) amount);
        Arrays.setAll(product.waitByPipe, pipe -> Math.round(factor * (double) waitByPipe[pipe]));
        return product;
    }

    /**
     * Adds time that was not simulated, with the work projected for it. The rest of that time is divided between waiting
     * and idling as projected. If no pause is, or the work takes longer than the time, the pipe's own pauses are the pattern.
     */
    public void extend(PipeAccount projected, long picos) {
        long moreBusy = Math.min(picos + pauses(), projected.busy);
        long rest = picos - moreBusy;
        PipeAccount pattern = rest < 0 || projected.pauses() == 0 ? this : projected;
        double share = (double) rest / (double) Math.max(1, pattern.pauses());
        for (int pipe = 0; pipe < waitByPipe.length; pipe++) {
            long wait = (long) Math.floor(share * (double) pattern.waitByPipe[pipe]);
            waitByPipe[pipe] += wait;
            rest -= wait;
        }
        stalled += (long) (share * (double) pattern.stalled);
        busy += moreBusy;
        idle += rest;
        instructions += projected.instructions;
        amount += projected.amount;
    }

    private long pauses() {
        return idle + Arrays.stream(waitByPipe).sum();
    }

    public void addIdle(long picos) {
        idle += picos;
    }
}
