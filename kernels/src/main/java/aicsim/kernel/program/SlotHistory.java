package aicsim.kernel.program;

import aicsim.hardware.chip.Chip;
import aicsim.input.InputException;
import aicsim.input.Names;
import aicsim.kernel.program.Statement.Command;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The latest uses of the slots of one AI Core. It refuses two uses of a slot, one of them a write, of which neither happens
 * before the other. As in FastTrack, it is enough to keep the last write and each pipe's last read.
 *
 * <p>Each vector core has its own half of a slot, which in UB is all of its own. The cube core uses both halves.
 */
final class SlotHistory {
    /**
     * One use of a slot.
     *
     * @param number the slot's, before it wraps round
     * @param count its place among the commands of its lane, from 1
     */
    private record Use(Command command, Buffers.Spec buffer, long number, int lane, long count) {
        boolean isKnownTo(long[] clock) {
            return count <= clock[lane];
        }

        /** Whether both are uses by one command of one unit. */
        boolean isOfCommand(Use other) {
            return lane == other.lane && command.number() == other.command.number();
        }
    }

    private static final class Half {
        /** Those since the last write; one for each lane. */
        final List<Use> reads = new ArrayList<>();

        @Nullable
        Use write;

        /** The first write since a read. */
        @Nullable
        Use fill;

        /** A read that came before any write. */
        @Nullable
        Use early;
    }

    private final int core;

    /** By buffer, by slot and by vector core; a slot is made when it is first used. */
    private final Map<Integer, List<Half>> slots = new HashMap<>();

    private @Nullable Use firstEarly;

    SlotHistory(int core) {
        this.core = core;
    }

    /** A command runs, with these numbers for its accesses, on a lane with this clock. */
    void add(Command command, int half, long[] numbers, int lane, long[] clock) {
        for (int i = 0; i < numbers.length; i++) {
            Buffers.Access access = command.accesses().get(i);
            Use use = new Use(command, access.buffer(), numbers[i], lane, clock[lane]);
            List<Half> both = slots.computeIfAbsent(
                    access.buffer().number() * Buffers.MOST_SLOTS + slotOf(use),
                    unseen -> List.of(new Half(), new Half()));
            int first = command.pipe().isOnCubeCore() ? 0 : half;
            int last = command.pipe().isOnCubeCore() ? Chip.VECTOR_CORES_PER_CORE - 1 : half;
            boolean isEmpty = both.get(first).write == null && both.get(last).write == null;
            for (int part = first; part <= last; part++) {
                if (access.writes()) {
                    write(both.get(part), use, clock);
                } else {
                    read(both.get(part), use, clock, isEmpty);
                }
            }
        }
    }

    /** To be called after the last command. */
    void requireFilled() {
        if (firstEarly != null) {
            throw race(firstEarly, firstEarly.command().name() + " reads it, and nothing has filled it");
        }
    }

    private void read(Half half, Use read, long[] clock, boolean isEmpty) {
        Use write = half.write;
        if (write != null && !write.isKnownTo(clock)) {
            // Either way they race. Which flag is missing shows in whether the read has had a fill of its own.
            boolean isFilled = write.number() > read.number()
                    || (half.fill != null && half.fill.isKnownTo(clock) && write.number() == half.fill.number());
            throw isFilled ? overwritten(read, write, false) : unfilled(read, write);
        }
        if (isEmpty && half.early == null) {
            half.early = read;
            firstEarly = firstEarly == null ? read : firstEarly;
        }
        half.reads.removeIf(earlier -> earlier.lane() == read.lane());
        half.reads.add(read);
    }

    private void write(Half half, Use write, long[] clock) {
        if (half.early != null) {
            throw unfilled(half.early, write);
        }
        for (Use read : half.reads) {
            if (!read.isKnownTo(clock)) {
                boolean isFilled = half.write == null || read.number() <= half.write.number();
                throw isFilled ? overwritten(read, write, staysOnSlot(half, write)) : unfilled(read, write);
            }
        }
        if (half.write != null && !half.write.isKnownTo(clock)) {
            throw race(
                    write,
                    write.command().name() + " may write it while "
                            + half.write.command().name() + " still does" + remedy(half.write, write));
        }
        half.fill = half.fill == null || !half.reads.isEmpty() ? write : half.fill;
        half.write = write;
        half.reads.clear();
    }

    /** Whether a command writes the slot that it wrote last, with no other in between, though the buffer has more. */
    private boolean staysOnSlot(Half half, Use write) {
        Use last = half.write;
        return last != null
                && write.buffer().slots() > 1
                && last.isOfCommand(write)
                && slots.values().stream()
                        .flatMap(List::stream)
                        .map(other -> other.write)
                        .noneMatch(other -> other != null && other.isOfCommand(write) && other.count() > last.count());
    }

    private InputException overwritten(Use read, Use write, boolean staysOnSlot) {
        // Then the flags may well be right, and count on slots that take turns.
        String hint = staysOnSlot
                ? "; the writer takes this slot twice running, though "
                        + write.buffer().name() + " has " + write.buffer().slots() + ", so check the slot's number"
                : "";
        return race(
                write,
                write.command().name() + " may overwrite it while "
                        + read.command().name() + " still reads it" + remedy(read, write) + hint);
    }

    private InputException unfilled(Use read, Use write) {
        if (read.isOfCommand(write)) {
            return race(
                    read,
                    read.command().name() + " reads it before anything has filled it;"
                            + " a slot that is updated in place needs only 'writes'");
        }
        return race(
                read,
                read.command().name() + " may read it before " + write.command().name() + " has filled it"
                        + (read.lane() == write.lane() ? "" : remedy(write, read)));
    }

    private static String remedy(Use first, Use then) {
        return "; no flag makes " + Names.of(then.command().pipe()) + " wait for "
                + Names.of(first.command().pipe()) + " in between";
    }

    private InputException race(Use use, String what) {
        return use.command()
                .place()
                .error("race on slot " + slotOf(use) + " of " + use.buffer().name() + " in "
                        + use.buffer().storage() + ", on core " + core + ": " + what);
    }

    private static int slotOf(Use use) {
        return Math.floorMod(use.number(), use.buffer().slots());
    }
}
