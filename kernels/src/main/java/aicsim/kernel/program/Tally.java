package aicsim.kernel.program;

import aicsim.hardware.aicore.PipeKind;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.Stream;

/** What some statements come to on one unit. It is filled while a program is planned, and only read afterwards. */
final class Tally {
    /** The transfers of one tensor. */
    static final class Transfers {
        final LongSummaryStatistics rows = new LongSummaryStatistics();
        final LongSummaryStatistics columns = new LongSummaryStatistics();
        boolean isLoaded;

        /** The loads, and then the stores, that take the unit's next tile. */
        final double[] inTurn = new double[2];

        void add(Move move, long height, long width, double times) {
            rows.accept(height);
            columns.accept(width);
            isLoaded |= !move.isStore();
            inTurn[move.isStore() ? 1 : 0] += move.tile().isEmpty() ? times : 0;
        }

        void addSizes(Transfers other) {
            rows.combine(other.rows);
            columns.combine(other.columns);
            isLoaded |= other.isLoaded;
        }
    }

    /** Statements run, with flags and loops. */
    double steps;

    double flops;

    /** The time in which the whole chip could do those. */
    double cubeSecondsAtPeak;

    /** Of {@code busy}. */
    double busyPicos;

    double barriers;

    /** With a unit flag: MMADs, and Fixpipe's instructions. */
    double lastMmads;

    double drains;

    /** By the flag's number. */
    final double[] sets;

    final double[] waits;

    /** By the tensor's number. */
    final List<Transfers> tensors;

    Tally(int flags, int tensorCount) {
        sets = new double[flags];
        waits = new double[flags];
        tensors = Stream.generate(Transfers::new).limit(tensorCount).toList();
    }

    /** A loop counts here without its body. */
    void add(Statement statement, long[] values, double times) {
        steps += times;
        if (statement instanceof Statement.Sync sync) {
            (sync.isSet() ? sets : waits)[sync.flag()] += times;
        } else if (statement instanceof Statement.Meeting) {
            barriers += times;
        } else if (statement instanceof Statement.Command command) {
            command.work().count(this, values, times);
            for (Buffers.Access access : command.accesses()) {
                if (access.buffer().slots() == 0) {
                    throw command.place()
                            .error(access.buffer().name() + " has no slots, but " + command.name() + " uses one");
                }
            }
            if (command.hasUnitFlag(values)) {
                lastMmads += command.pipe() == PipeKind.CUBE ? times : 0;
                drains += command.pipe() == PipeKind.FIXPIPE ? times : 0;
            }
        }
    }
}
