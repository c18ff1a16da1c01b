package aicsim.kernel.matmul.order;

import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.input.Names;
import aicsim.input.Type;
import aicsim.kernel.Kernel;
import java.util.Optional;

/** Reads {@code order} and the keys that go with it. */
public final class TileOrders {
    /** The values of {@code order}. */
    public enum Name {
        ROW_MAJOR,
        COLUMN_MAJOR,
        SWIZZLE,
        SLIDING_WINDOW,
        SUPER_TILES,
        BLOCKS
    }

    private static final Type<Integer> SIDE = Type.whole(1, Kernel.MAX_SIZE);

    public static final KeyTable TABLE = new KeyTable("tile_order");
    public static final Key<Name> ORDER =
            TABLE.optional("order", Type.choice(Name.class), "`row_major`", "The order in which tiles are dealt");
    public static final Key<Integer> BLOCK_M = TABLE.optional("block_m", SIDE, "", "For `blocks`: the rows of a block");
    public static final Key<Integer> BLOCK_N = TABLE.optional("block_n", SIDE, "", "Its columns");
    static final Key<Integer> SUPER_M =
            TABLE.optional("super_m", SIDE, "the library's", "For `super_tiles`: the tiles down a super-tile");
    static final Key<Integer> SUPER_N = TABLE.optional("super_n", SIDE, "the library's", "Those across it");
    static final Key<Integer> SWIZZLE_DIRECTION = TABLE.optional(
            "swizzle_direction",
            Type.whole(0, 1),
            "0 if m > n, or else 1",
            "For `swizzle`: 0 for bands of rows, 1 for bands of columns");
    static final Key<Integer> SWIZZLE_WIDTH = TABLE.withDefault("swizzle_width", SIDE, 3, "The tiles across a band");

    private TileOrders() {}

    /** Whether the keys ask for blocks, which are not tiles of the grid. */
    public static boolean namesBlocks(Fields keys) {
        return keys.get(ORDER).equals(Optional.of(Name.BLOCKS));
    }

    /** The order that the keys name for an m × n output, or else {@code proposed}, which they may adjust. */
    public static TileOrder read(Fields keys, int m, int n, TileOrder proposed) {
        Optional<SuperTiles> superTiles = proposed instanceof SuperTiles sized ? Optional.of(sized) : Optional.empty();
        Optional<Name> name = keys.get(ORDER).or(() -> superTiles.map(sized -> Name.SUPER_TILES));
        requireOrder(keys, name, Name.SWIZZLE, SWIZZLE_WIDTH, SWIZZLE_DIRECTION);
        requireOrder(keys, name, Name.SUPER_TILES, SUPER_M, SUPER_N);
        requireOrder(keys, name, Name.BLOCKS, BLOCK_M, BLOCK_N);
        if (name.isEmpty()) {
            return proposed;
        }
        return switch (name.get()) {
            case ROW_MAJOR -> new RowMajor();
            case COLUMN_MAJOR -> new ColumnMajor();
            case SLIDING_WINDOW -> new SlidingWindow();
            case SWIZZLE ->
                new Swizzle(
                        keys.read(SWIZZLE_WIDTH), keys.get(SWIZZLE_DIRECTION).orElse(m > n ? 0 : 1));
            case SUPER_TILES ->
                new SuperTiles(
                        size(keys, SUPER_M, superTiles.map(SuperTiles::rows)),
                        size(keys, SUPER_N, superTiles.map(SuperTiles::columns)));
            case BLOCKS -> new BlockOrder(keys.read(BLOCK_M), keys.read(BLOCK_N));
        };
    }

    private static int size(Fields keys, Key<Integer> key, Optional<Integer> proposed) {
        return keys.get(key).or(() -> proposed).orElseGet(() -> keys.read(key));
    }

    private static void requireOrder(Fields keys, Optional<Name> given, Name needed, Key<?>... itsKeys) {
        for (Key<?> key : itsKeys) {
            if (keys.has(key) && !given.equals(Optional.of(needed))) {
                throw keys.error(key, "has no effect without 'order: " + Names.of(needed) + "'");
            }
        }
    }
}
