package aicsim.core.pipe;

import java.util.List;

/**
 * Sees what pipes do, and cannot change it. Each pipe reports in order, but pipes are resolved ahead of the clock, so
 * calls for different pipes come in any order. Times are picoseconds.
 */
public interface Observer {
    /** The instruction kept its pipe busy. What overlaps the latency of the one before it is left out. */
    default void ran(Processor processor, Instruction instruction, long start, long end) {}

    /** The instruction had been issued and its pipe was free, but the signal had not come. */
    default void waited(Processor processor, Instruction instruction, Signal signal, long start, long end) {}

    default void spanClosed(Processor processor, long start, long end) {}

    /** Named work on these processors is over. This alone is reported on the clock. */
    default void executed(String name, List<Processor> processors, long start, long end) {}

    /** Named work of a group of processors was not simulated in this time, but projected. */
    default void projected(String name, int group, long start, long end) {}

    /** Some rounds of named work, which is otherwise simulated, were left out and projected to take this time. */
    default void skipped(String name, int group, long start, long end) {}

    /** So many more operations of rounds that were left out have been {@linkplain Operation#rehearse rehearsed}. */
    default void rehearsed(long operations) {}

    /** One more request of a run that shows no pipes is over. */
    default void answered() {}

    /** This observer, and then another. */
    default Observer and(Observer other) {
        Observer first = this;
        return new Observer() {
            @Override
            public void ran(Processor processor, Instruction instruction, long start, long end) {
                first.ran(processor, instruction, start, end);
                other.ran(processor, instruction, start, end);
            }

            @Override
            public void waited(Processor processor, Instruction instruction, Signal signal, long start, long end) {
                first.waited(processor, instruction, signal, start, end);
                other.waited(processor, instruction, signal, start, end);
            }

            @Override
            public void spanClosed(Processor processor, long start, long end) {
                first.spanClosed(processor, start, end);
                other.spanClosed(processor, start, end);
            }

            @Override
            public void executed(String name, List<Processor> processors, long start, long end) {
                first.executed(name, processors, start, end);
                other.executed(name, processors, start, end);
            }

            @Override
            public void projected(String name, int group, long start, long end) {
                first.projected(name, group, start, end);
                other.projected(name, group, start, end);
            }

            @Override
            public void skipped(String name, int group, long start, long end) {
                first.skipped(name, group, start, end);
                other.skipped(name, group, start, end);
            }

            @Override
            public void rehearsed(long operations) {
                first.rehearsed(operations);
                other.rehearsed(operations);
            }

            @Override
            public void answered() {
                first.answered();
                other.answered();
            }
        };
    }
}
