package aicsim.kernel.matmul.order;

import aicsim.input.Fields;
import aicsim.input.Names;
import aicsim.kernel.Kernel;
import java.util.List;
import java.util.Optional;

/** Reads {@code order} and the keys that go with it. */
public final class TileOrders {
    public static final List<String> KEYS =
            List.of("order", "swizzle_width", "swizzle_direction", "block_m", "block_n");

    private static final int USUAL_SWIZZLE_WIDTH = 3;

    private enum Name {
        ROW_MAJOR,
        COLUMN_MAJOR,
        SWIZZLE,
        SLIDING_WINDOW,
        BLOCKS
    }

    private TileOrders() {}

    /** The order that the keys name for an m × n output, if they name one. */
    public static Optional<TileOrder> read(Fields keys, int m, int n) {
        Optional<Name> name = keys.choice("order", Name.class);
        requireOrder(keys, name, Name.SWIZZLE, "swizzle_width", "swizzle_direction");
        requireOrder(keys, name, Name.BLOCKS, "block_m", "block_n");
        return name.map(order -> switch (order) {
            case ROW_MAJOR -> new RowMajor();
            case COLUMN_MAJOR -> new ColumnMajor();
            case SLIDING_WINDOW -> new SlidingWindow();
            case SWIZZLE ->
                new Swizzle(
                        keys.integer("swizzle_width", 1, Kernel.MAX_SIZE).orElse(USUAL_SWIZZLE_WIDTH),
                        keys.integer("swizzle_direction", 0, 1).orElse(m > n ? 0 : 1));
            case BLOCKS ->
                new Blocks(
                        keys.require("block_m").asInt(1, Kernel.MAX_SIZE),
                        keys.require("block_n").asInt(1, Kernel.MAX_SIZE));
        });
    }

    private static void requireOrder(Fields keys, Optional<Name> given, Name needed, String... itsKeys) {
        for (String key : itsKeys) {
            if (keys.has(key) && !given.equals(Optional.of(needed))) {
                throw keys.error(key, "has no effect without 'order: " + Names.of(needed) + "'");
            }
        }
    }
}
