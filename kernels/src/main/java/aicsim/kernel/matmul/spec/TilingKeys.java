package aicsim.kernel.matmul.spec;

import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.input.KeyValues;
import aicsim.input.Names;
import aicsim.input.Type;
import aicsim.input.Value;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.matmul.order.TileOrders;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The keys that say how a matmul is cut up, in the order in which a result lists them. One that is declared {@code
 * withDefault} needs no other code: it reaches the emitters through {@link Tiling#get}, and is part of every result.
 */
public final class TilingKeys {
    public static final int MAX_EXTENT = 1 << 20;
    public static final int MAX_BATCHES = 4096;

    private static final Type<Integer> EXTENT = Type.whole(1, MAX_EXTENT);
    private static final Type<Integer> BATCHES = Type.whole(1, MAX_BATCHES);
    private static final Type<Integer> PARTS = Type.whole(1, Tiling.MAX_K_PARTS);
    private static final Type<Optional<Integer>> PARTS_OR_AUTO = Type.of(
                    TilingKeys::parts, PARTS.inWords() + ", or `auto`", PARTS.schema())
            .speltBy(parts -> parts.<Object>map(count -> count).orElse("auto"));

    public static final KeyTable TABLE = new KeyTable("matmul_tiling");
    public static final Key<Strategy> STRATEGY = TABLE.optional(
            "strategy",
            Type.choice(Strategy.class),
            "`plain`, or what the other keys imply",
            "See [Strategies](#strategies)");
    public static final Key<Integer> BASE_M =
            TABLE.optional("base_m", EXTENT, "", "The rows of a tile; it comes with `base_n`");
    public static final Key<Integer> BASE_N = TABLE.optional("base_n", EXTENT, "", "Its columns");
    public static final Key<Integer> BASE_K =
            TABLE.optional("base_k", EXTENT, "128 bytes", "K of one L0 step; a multiple of 64 for MX types");
    public static final Key<Integer> L1_KA = TABLE.optional(
            "l1_ka", EXTENT, "as `l1_kb`; twice that on 910B", "K of one L1 slot of A, a multiple of `base_k`");
    public static final Key<Integer> L1_KB = TABLE.optional(
            "l1_kb",
            EXTENT,
            "512 bytes; 256 for MX types",
            "The same for B. If the two are equal, A and B share a slot and its flags.");
    public static final Key<Integer> SCALE_L1_K =
            TABLE.optional("scale_l1_k", EXTENT, "what fits, up to 16 chunks", "K of one L1 slot of MX scales");
    public static final Key<Integer> L1_BATCH =
            TABLE.optional("l1_batch", BATCHES, "what fits", "Batches in one L1 slot, for `iter_batch`");
    public static final Key<Integer> L0_BATCH = TABLE.optional(
            "l0_batch", BATCHES, "what fits", "Batches in one L0 step, for `iter_batch` and `merge_batch`");
    public static final Key<Integer> L1_BUFFERS =
            TABLE.optional("l1_buffers", KernelKeys.SLOTS, "2", "Slots of L1; 1 switches double buffering off");
    public static final Key<Integer> L0_BUFFERS =
            TABLE.withDefault("l0_buffers", KernelKeys.SLOTS, 2, "Slots of L0A and of L0B");
    public static final Key<Integer> L0C_BUFFERS =
            TABLE.optional("l0c_buffers", KernelKeys.SLOTS, "2 if they fit", "Slots of L0C");
    public static final Key<Boolean> UNIT_FLAG = TABLE.optional(
            "unit_flag",
            Type.FLAG,
            "true unless two L0C slots fit",
            "Fixpipe trails a tile's last MMAD, and the next tile's first MMAD trails Fixpipe");

    static {
        TABLE.including(TileOrders.TABLE.keys());
    }

    public static final Key<Boolean> TAIL_SPLIT = TABLE.optional(
            "tail_split",
            Type.FLAG,
            "false",
            "If a short round follows a full one, cut its tiles into pieces for the idle cores");
    public static final Key<Optional<Integer>> SPLIT_K =
            TABLE.optional("split_k", PARTS_OR_AUTO, "1", "Parts of K; `auto` is as many as fill the cores");
    public static final Key<Optional<Side>> FULL_LOAD = TABLE.optional(
            "full_load",
            Side.OR_NONE,
            "`none`",
            "The operand that stays in L1: all of it if it fits, or else one tile's rows or columns");
    public static final Key<StorePath> STORE_VIA = TABLE.optional(
            "store_via",
            Type.choice(StorePath.class),
            "`fixpipe`; `ub` for an epilogue on 950",
            "`ub`: L0C → UB → global memory. Only 950 has that path. `workspace`: the vector cores load the accumulators from global memory, and scale or cast them.");
    public static final Key<Set<String>> ND2NZ = TABLE.optional(
            "nd2nz",
            KernelKeys.roles(List.of("a", "b")),
            "`none`",
            "The operands that the vector cores first rewrite as NZ");

    static {
        TABLE.including(List.of(KernelKeys.BYPASS));
    }

    private TilingKeys() {}

    /** The keys that have a fixed default, on which no library has a say. */
    public static KeyValues options(Fields keys) {
        KeyValues options = KeyValues.NONE;
        for (Key<?> key : TABLE.declared()) {
            options = key.fallback().isPresent() ? withValueOf(options, key, keys) : options;
        }
        return options;
    }

    private static <T> KeyValues withValueOf(KeyValues values, Key<T> key, Fields keys) {
        return values.with(key, keys.read(key));
    }

    private static Optional<Integer> parts(Value parts) {
        return Names.lower(parts.asText()).equals("auto") ? Optional.empty() : Optional.of(PARTS.read(parts));
    }
}
