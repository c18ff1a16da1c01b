package aicsim.core.pipe;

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

    public void addIdle(long picos) {
        idle += picos;
    }
}
