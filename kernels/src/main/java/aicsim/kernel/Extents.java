package aicsim.kernel;

import aicsim.hardware.Ints;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Figure;
import aicsim.hardware.memory.Layout;
import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.Quantity;
import java.util.List;

/** Reads how much data a kernel works on, and checks that its tiles fit their buffers. */
public final class Extents {
    /** Few enough that their bits can be counted in a {@code long}. */
    public static final long MAX_ELEMENTS = 1L << 44;

    public static final int MAX_SLOTS = 16;

    private Extents() {}

    /** The matrix whose sides these keys give. */
    public static Layout matrix(Fields keys, Key<Long> rows, Key<Long> columns, DataType type) {
        long m = keys.read(rows);
        long n = keys.read(columns);
        if (m > MAX_ELEMENTS / n) {
            throw keys.error(rows, "m x n is past the limit of " + MAX_ELEMENTS + " elements");
        }
        return Layout.matrix(m, n, type);
    }

    /** The key's type, if Cube can multiply it. */
    public static DataType cubeType(Fields keys, Key<DataType> key, Chip chip) {
        DataType type = keys.read(key);
        List<DataType> types = chip.family().cubeTypes();
        if (!types.contains(type)) {
            throw keys.error(key, "Cube on " + chip.name() + " has no " + type + "; it has " + types);
        }
        return type;
    }

    /** The longest step, in whole {@code grain}s and up to {@code most}, that gives each unit equally many. */
    public static long evenStep(long extent, int units, long most, long grain) {
        long share = Ints.ceilDiv(extent, units);
        long longest = most < grain ? most : most / grain * grain;
        long even = Ints.ceilDiv(share, Ints.ceilDiv(share, longest));
        return Math.min(Math.min(extent, longest), Ints.up(even, grain));
    }

    /** Refuses the key if {@code what} needs more than the buffer has. */
    public static void requireRoom(Fields keys, Key<?> key, String what, long bytes, Chip chip, Figure buffer) {
        if (bytes > chip.bytes(buffer)) {
            String name = buffer.name().substring(0, buffer.name().indexOf('_'));
            throw keys.error(
                    key,
                    name + " overflows with " + what + ": it needs " + spell(bytes) + ", and "
                            + spell(chip.bytes(buffer)) + " are available");
        }
    }

    /** A size in a refusal: rounded, and then exact. */
    public static String spell(long bytes) {
        return Quantity.CAPACITY.format((double) bytes) + " (" + bytes + " bytes)";
    }
}
