package aicsim.kernel.copy;

import static aicsim.kernel.KernelKeys.BYPASS;
import static aicsim.kernel.KernelKeys.CORES;
import static aicsim.kernel.KernelKeys.L2;
import static aicsim.kernel.KernelKeys.TENSOR_A;
import static aicsim.kernel.KernelKeys.TENSOR_C;
import static aicsim.kernel.KernelKeys.VECTOR_CORES;

import aicsim.hardware.memory.Layout;
import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.input.Names;
import aicsim.input.Quantity;
import aicsim.input.Type;
import aicsim.kernel.Carrier;
import aicsim.kernel.Extents;
import aicsim.kernel.Kernel;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.Op;
import aicsim.kernel.Operands;
import aicsim.kernel.Target;
import aicsim.kernel.TensorSize;
import java.util.List;
import java.util.Set;

/** {@code op: copy}. */
public final class CopyOp implements Op {
    private static final List<String> ROLES = List.of("a", "c");
    private static final Type<Long> EXTENT = Type.wholeLong(1, Extents.MAX_ELEMENTS);

    private static final KeyTable TABLE = new KeyTable("copy").including(TensorSize.TABLE.keys());
    static final Key<Long> FIRST_BYTES =
            TABLE.optional("first_bytes", KernelKeys.bytes(0), "all", "Copy only the start of the source");
    public static final Key<Route.Destination> TO = TABLE.withDefault(
            "to",
            Type.choice(Route.Destination.class),
            Route.Destination.GM,
            "`gm` writes `c` in global memory; the others only read");
    public static final Key<Carrier> ENGINE = TABLE.optional(
            "engine",
            Type.choice(Carrier.class),
            "`dma` with a `rate` or `to: l2`, or else `cores`",
            "What moves the data. `l1` is loaded by the cube cores, and the rest by the vector cores.");
    static final Key<Double> RATE =
            TABLE.optional("rate", KernelKeys.RATE, "`bw_hbm`", "The most that the DMA engine copies");
    static final Key<Long> TILE_ELEMENTS = TABLE.optional(
            "tile_elements", EXTENT, "what fits the buffer; 1 MiB for DMA", "One transfer, as a contiguous run");
    static final Key<Long> TILE_ROWS =
            TABLE.optional("tile_rows", EXTENT, "what fits", "In place of that, the rows of a strided box");
    static final Key<Long> TILE_COLUMNS = TABLE.optional("tile_columns", EXTENT, "what fits", "Its columns");
    static final Key<Integer> UB_BUFFERS = TABLE.withDefault("ub_buffers", KernelKeys.SLOTS, 2, "Slots in UB");
    static final Key<Walk.Access> ACCESS = TABLE.withDefault(
            "access",
            Type.choice(Walk.Access.class),
            Walk.Access.SPLIT,
            "`split`: the cores share the tiles. `same`: each reads them all. `staggered`: likewise, from its own starting point.");
    static final Key<Long> PASSES = TABLE.withDefault("passes", KernelKeys.SIDE, 1L, "Read the data so many times");
    static final Key<Long> SLICES = TABLE.withDefault(
            "slices",
            KernelKeys.SIDE,
            1L,
            "Cut the columns into so many slices, and make all passes over one before the next");

    static {
        TABLE.including(List.of(CORES, VECTOR_CORES, L2, BYPASS, TENSOR_A, TENSOR_C));
    }

    @Override
    public String name() {
        return "copy";
    }

    @Override
    public KeyTable keys() {
        return TABLE;
    }

    @Override
    public Kernel plan(Fields keys, Target target) {
        Route route = Route.read(keys, target.chip());
        if (keys.has(TENSOR_C) && !route.writes()) {
            throw keys.error(TENSOR_C, "a copy to " + Names.of(route.to()) + " writes nothing; it reads tensor_a");
        }
        int units =
                switch (route.engines()) {
                    case NONE -> 1;
                    case CUBE -> target.narrowedBy(keys).cores();
                    case VECTOR, BOTH -> target.narrowedBy(keys).vectorCores(keys);
                };
        int slots = keys.read(UB_BUFFERS);
        Layout tensor = TensorSize.read(keys);
        Walk walk = Walk.read(
                keys, CopyTiling.read(keys, tensor, route, target.chip(), units, route.writes() ? slots : 1), units);

        Set<String> bypass = Operands.readBypassAmong(keys, ROLES).orElse(Set.of());
        if (bypass.contains("a") && route.to() == Route.Destination.L2) {
            throw keys.error(BYPASS, "a prefetch that bypasses L2 would leave nothing there");
        }
        route.setAsideIdleKeys(keys);
        String size = keys.has(TensorSize.BYTES)
                ? Quantity.CAPACITY.format((double) tensor.bytes())
                : tensor.rows() + "x" + tensor.columns() + " " + keys.read(TensorSize.DTYPE);
        String part = keys.written(FIRST_BYTES)
                .map(first -> "the first " + first.asText() + " of ")
                .orElse("");
        String summary = part + size + " to " + route.to();
        return new Copy(summary, route, walk, walk.busyUnits(units), slots, bypass, new Operands(keys, bypass));
    }
}
