package aicsim.replay.skip;

import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Observer;
import aicsim.core.pipe.Processor;
import aicsim.core.pipe.Signal;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;

/** Where time was cut out of a thinned kernel's clock, and so what the run's clock shows at each of its instants. */
final class Gaps {
    private final long origin;
    private final LongList cuts = new LongArrayList();
    private final LongList picosUpTo = new LongArrayList();

    /** @param origin the run's time when the kernel's clock is at zero */
    Gaps(long origin) {
        this.origin = origin;
    }

    void add(long at, long picos) {
        picosUpTo.add(picos() + picos);
        cuts.add(at);
    }

    int count() {
        return cuts.size();
    }

    long picos() {
        return cuts.isEmpty() ? 0 : picosUpTo.getLong(cuts.size() - 1);
    }

    /** The length of the gaps before an instant of the kernel's clock. */
    long picosBefore(long time) {
        int gap = cuts.size() - 1;
        while (gap >= 0 && cuts.getLong(gap) >= time) {
            gap--;
        }
        return gap < 0 ? 0 : picosUpTo.getLong(gap);
    }

    /** The run's time at an instant that no cut lies after, and once the last gap is over. */
    long afterAll(long time) {
        return origin + time + picos();
    }

    long inRun(long time) {
        return origin + time + picosBefore(time);
    }

    /** Tells an observer of instructions in the run's time. One that a cut goes through stays whole, before the gap. */
    Observer onto(Observer observer) {
        return new Observer() {
            @Override
            public void ran(Processor processor, Instruction instruction, long start, long end) {
                long from = inRun(start);
                observer.ran(processor, instruction, from, from + end - start);
            }

            @Override
            public void waited(Processor processor, Instruction instruction, Signal signal, long start, long end) {
                long from = inRun(start);
                observer.waited(processor, instruction, signal, from, from + end - start);
            }
        };
    }
}
