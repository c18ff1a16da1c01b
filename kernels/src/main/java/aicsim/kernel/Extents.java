package aicsim.kernel;

import aicsim.hardware.Ints;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Figure;
import aicsim.hardware.memory.Layout;
import aicsim.input.Fields;
import aicsim.input.Quantity;
import aicsim.input.Value;
import java.util.List;

/** Reads how much data a kernel works on, and checks that its tiles fit their buffers. */
public final class Extents {
    /** Few enough that their bits can be counted in a {@code long}. */
    public static final long MAX_ELEMENTS = 1L << 44;

    public static final int MAX_SLOTS = 16;

    private Extents() {}

    /** A number of bytes, such as {@code 4096} or {@code 1.5MiB}, rounded up to a whole one. */
    public static long bytes(Value size, long min) {
        return (long) Math.ceil(size.as(Quantity.CAPACITY, (double) min, (double) MAX_ELEMENTS));
    }

    /** The matrix of the keys {@code m} and {@code n}. */
    public static Layout matrix(Fields keys, DataType type) {
        long m = keys.require("m").asLong(1, MAX_ELEMENTS);
        long n = keys.require("n").asLong(1, MAX_ELEMENTS);
        if (m > MAX_ELEMENTS / n) {
            throw keys.error("m", "m x n is past the limit of " + MAX_ELEMENTS + " elements");
        }
        return Layout.matrix(m, n, type);
    }

    /** The tensor of the key {@code bytes}, as one row of bytes, or else that of {@code m}, {@code n} and its type. */
    public static Layout bytesOrMatrix(Fields keys) {
        if (keys.has("bytes") == (keys.has("m") || keys.has("n"))) {
            throw keys.error("bytes", "the tensor is sized either by bytes, or by m, n and dtype");
        }
        DataType type = type(keys);
        return keys.get("bytes")
                .map(bytes -> Layout.matrix(1, bytes(bytes, 1), DataType.INT8))
                .orElseGet(() -> matrix(keys, type));
    }

    /** The key {@code dtype}. */
    public static DataType type(Fields keys) {
        return keys.get("dtype").map(DataType::read).orElse(DataType.BF16);
    }

    /** The same, if Cube can multiply it. */
    public static DataType cubeType(Fields keys, Chip chip) {
        DataType type = type(keys);
        List<DataType> types = chip.family().cubeTypes();
        if (!types.contains(type)) {
            throw keys.error("dtype", "Cube on " + chip.name() + " has no " + type + "; it has " + types);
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
    public static void requireRoom(Fields keys, String key, String what, long bytes, Chip chip, Figure buffer) {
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
