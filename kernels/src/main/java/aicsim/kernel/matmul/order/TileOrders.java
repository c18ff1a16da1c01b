package aicsim.kernel.matmul.order;

import aicsim.input.Fields;
import aicsim.input.Names;
import aicsim.kernel.Kernel;
import java.util.List;
import java.util.Optional;

/** Reads {@code order} and the keys that go with it. */
public final class TileOrders {
    public static final List<String> KEYS =
            List.of("order", "swizzle_width", "swizzle_direction", "block_m", "block_n", "super_m", "super_n");

    private static final int USUAL_SWIZZLE_WIDTH = 3;

    private enum Name {
        ROW_MAJOR,
        COLUMN_MAJOR,
        SWIZZLE,
        SLIDING_WINDOW,
        SUPER_TILES,
        BLOCKS
    }

    private TileOrders() {}

    /** The order that the keys name for an m × n output, or else {@code proposed}, which they may adjust. */
    public static TileOrder read(Fields keys, int m, int n, TileOrder proposed) {
        Optional<SuperTiles> superTiles = proposed instanceof SuperTiles sized ? Optional.of(sized) : Optional.empty();
        Optional<Name> name = keys.choice("order", Name.class).or(() -> superTiles.map(sized -> Name.SUPER_TILES));
        requireOrder(keys, name, Name.SWIZZLE, "swizzle_width", "swizzle_direction");
        requireOrder(keys, name, Name.SUPER_TILES, "super_m", "super_n");
        requireOrder(keys, name, Name.BLOCKS, "block_m", "block_n");
        if (name.isEmpty()) {
            return proposed;
        }
        return switch (name.get()) {
            case ROW_MAJOR -> new RowMajor();
            case COLUMN_MAJOR -> new ColumnMajor();
            case SLIDING_WINDOW -> new SlidingWindow();
            case SWIZZLE ->
                new Swizzle(
                        size(keys, "swizzle_width", Optional.of(USUAL_SWIZZLE_WIDTH)),
                        keys.integer("swizzle_direction", 0, 1).orElse(m > n ? 0 : 1));
            case SUPER_TILES ->
                new SuperTiles(
                        size(keys, "super_m", superTiles.map(SuperTiles::rows)),
                        size(keys, "super_n", superTiles.map(SuperTiles::columns)));
            case BLOCKS ->
                new BlockOrder(size(keys, "block_m", Optional.empty()), size(keys, "block_n", Optional.empty()));
        };
    }

    private static int size(Fields keys, String key, Optional<Integer> fallback) {
        return keys.has(key) || fallback.isEmpty() ? keys.require(key).asInt(1, Kernel.MAX_SIZE) : fallback.get();
    }

    private static void requireOrder(Fields keys, Optional<Name> given, Name needed, String... itsKeys) {
        for (String key : itsKeys) {
            if (keys.has(key) && !given.equals(Optional.of(needed))) {
                throw keys.error(key, "has no effect without 'order: " + Names.of(needed) + "'");
            }
        }
    }
}
