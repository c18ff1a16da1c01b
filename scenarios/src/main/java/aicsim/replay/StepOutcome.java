package aicsim.replay;

import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.Unit;
import aicsim.hardware.memory.Traffic;
import java.util.List;
import java.util.function.IntToLongFunction;

/**
 * What a {@link Step} took. It is immutable, holds nothing of the simulation, and has durations but no instants, so
 * it may be kept and given again.
 *
 * @param coreWaitPicos from the executor's taking the step until it had its cores
 * @param launchPicos the part of {@code picos} that the launch took
 * @param picos from getting its cores to its end
 * @param simulated those of its instructions that were simulated, and not projected
 * @param macs the multiply-accumulates that Cube did
 * @param accounts a projected step borrows those of a simulated one, and they count in proportion to the two times
 * @param path empty unless the run follows its critical path
 */
record StepOutcome(
        long coreWaitPicos,
        long launchPicos,
        long picos,
        long instructions,
        long simulated,
        long macs,
        Accounts accounts,
        Traffic.Snapshot traffic,
        StepPath path) {
    /**
     * How the pipes and units spent so many picoseconds.
     *
     * @param pipes by the ordinal of their {@link PipeKind}
     */
    record Accounts(long picos, List<PipeUsage> pipes, List<UnitUsage> units) {
        Accounts {
            pipes = List.copyOf(pipes);
            units = List.copyOf(units);
        }
    }

    /**
     * The time of one kind of pipe, summed over the units that have it. For each of them, busy, waiting and idle time
     * add up to the step's.
     *
     * @param units how many of the step's units have such a pipe
     * @param waitPicos by the pipe that it waited for
     */
    record PipeUsage(int units, long busyPicos, PerPipe waitPicos, long idlePicos) {}

    /**
     * The time of one unit.
     *
     * @param activePicos from the end of the launch until it had done its part
     * @param stalledPicos of its Fixpipe, under the unit flag
     */
    record UnitUsage(Unit unit, long activePicos, PerPipe busyPicos, long stalledPicos) {}

    /** A figure for each {@link PipeKind}, by its ordinal. */
    static final class PerPipe {
        private final long[] figures = new long[PipeKind.ALL.size()];

        PerPipe(IntToLongFunction figure) {
            for (int pipe = 0; pipe < figures.length; pipe++) {
                figures[pipe] = figure.applyAsLong(pipe);
            }
        }

        long get(int pipe) {
            return figures[pipe];
        }
    }
}
