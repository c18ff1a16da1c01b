package aicsim.kernel.matmul;

import static aicsim.hardware.chip.Family.CUBE_BLOCK;
import static aicsim.kernel.matmul.spec.TilingKeys.BASE_K;
import static aicsim.kernel.matmul.spec.TilingKeys.BASE_M;
import static aicsim.kernel.matmul.spec.TilingKeys.BASE_N;
import static aicsim.kernel.matmul.spec.TilingKeys.FULL_LOAD;
import static aicsim.kernel.matmul.spec.TilingKeys.L0C_BUFFERS;
import static aicsim.kernel.matmul.spec.TilingKeys.L0_BATCH;
import static aicsim.kernel.matmul.spec.TilingKeys.L0_BUFFERS;
import static aicsim.kernel.matmul.spec.TilingKeys.L1_BATCH;
import static aicsim.kernel.matmul.spec.TilingKeys.L1_BUFFERS;
import static aicsim.kernel.matmul.spec.TilingKeys.L1_KA;
import static aicsim.kernel.matmul.spec.TilingKeys.L1_KB;
import static aicsim.kernel.matmul.spec.TilingKeys.ND2NZ;
import static aicsim.kernel.matmul.spec.TilingKeys.SCALE_L1_K;
import static aicsim.kernel.matmul.spec.TilingKeys.SPLIT_K;
import static aicsim.kernel.matmul.spec.TilingKeys.STORE_VIA;
import static aicsim.kernel.matmul.spec.TilingKeys.STRATEGY;
import static aicsim.kernel.matmul.spec.TilingKeys.TAIL_SPLIT;
import static aicsim.kernel.matmul.spec.TilingKeys.UNIT_FLAG;

import aicsim.input.Key;
import aicsim.kernel.Knob;
import aicsim.kernel.matmul.order.TileOrders;
import aicsim.kernel.matmul.order.TileOrders.Name;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.Tiling;
import aicsim.kernel.matmul.work.Schedule;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What the author of a matmul might change, one key at a time. */
final class MatmulKnobs {
    private static final List<Key<?>> CHUNKS = List.of(L1_KA, L1_KB, SCALE_L1_K, L1_BATCH);
    private static final List<Key<?>> BUFFERS =
            List.of(BASE_K, L1_KA, L1_KB, SCALE_L1_K, L1_BATCH, L0_BATCH, L1_BUFFERS, L0C_BUFFERS, UNIT_FLAG);
    /** What a change of strategy may contradict. */
    private static final List<Key<?>> DESIGN = Stream.<Key<?>>concat(
                    Stream.of(STRATEGY, SPLIT_K, FULL_LOAD, TAIL_SPLIT, STORE_VIA, L1_BATCH, L0_BATCH),
                    TileOrders.TABLE.keys().stream())
            .toList();

    private static final List<Name> ORDERS =
            List.of(Name.SLIDING_WINDOW, Name.SWIZZLE, Name.ROW_MAJOR, Name.COLUMN_MAJOR);

    private MatmulKnobs() {}

    static List<Knob> of(Matmul kernel) {
        Tiling tiling = kernel.tiling();
        MatmulShape shape = kernel.shape();
        int filling = Schedule.partsThatFill(shape, tiling, kernel.target().cores());
        return List.of(
                Knob.bypass(kernel),
                Knob.slots(L1_BUFFERS, tiling.l1Buffers()).refitting(CHUNKS),
                Knob.of(L0_BUFFERS, tiling.l0Buffers(), List.of(2, 1)).refitting(BUFFERS),
                Knob.of(L0C_BUFFERS, tiling.l0cBuffers(), List.of(2, 1)).resetting(List.of(UNIT_FLAG)),
                Knob.flag(UNIT_FLAG, tiling.unitFlag()),
                Knob.scaled(L1_KA, tiling.l1Ka(), tiling.baseK(), shape.k())
                        .refitting(List.of(L1_KB, SCALE_L1_K, L1_BUFFERS)),
                Knob.scaled(L1_KB, tiling.l1Kb(), tiling.baseK(), shape.k())
                        .refitting(List.of(L1_KA, SCALE_L1_K, L1_BUFFERS)),
                Knob.of(TileOrders.ORDER, tiling.order().keys().get(TileOrders.ORDER), ORDERS)
                        .resetting(TileOrders.TABLE.keys()),
                Knob.flag(TAIL_SPLIT, tiling.tailSplit()),
                Knob.of(
                                SPLIT_K,
                                Optional.of(tiling.splitK()),
                                Stream.of(filling, 2 * tiling.splitK(), tiling.splitK() / 2, 1)
                                        .filter(parts -> parts > 0)
                                        .map(Optional::of)
                                        .toList())
                        .refitting(DESIGN),
                Knob.of(
                                FULL_LOAD,
                                tiling.fullLoad(),
                                List.of(Optional.of(Side.A), Optional.of(Side.B), Optional.empty()))
                        .resetting(CHUNKS)
                        .refitting(DESIGN),
                Knob.scaled(BASE_M, tiling.baseM(), CUBE_BLOCK, shape.mostRows())
                        .refitting(BUFFERS),
                Knob.scaled(BASE_N, tiling.baseN(), CUBE_BLOCK, shape.n()).refitting(BUFFERS),
                Knob.scaled(BASE_K, tiling.baseK(), shape.leastStep(), shape.k())
                        .refitting(CHUNKS),
                Knob.of(ND2NZ, tiling.nd2nz(), List.of(Set.of())),
                Knob.of(MatmulOp.FORMAT_B, shape.blockedB(), List.of(true)).refitting(List.of(ND2NZ)));
    }
}
