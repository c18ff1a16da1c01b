package aicsim.kernel.matmul;

import aicsim.input.Fields;
import aicsim.kernel.Op;
import aicsim.kernel.Operands;
import aicsim.kernel.Target;
import aicsim.kernel.matmul.order.TileOrders;
import java.util.List;
import java.util.stream.Stream;

/** {@code op: matmul}. */
public final class MatmulOp implements Op {
    static final List<String> ROLES = List.of("a", "b", "c");

    private static final List<String> KEYS = Stream.of(
                    MatmulShape.KEYS, List.of("cores"), Operands.keys(ROLES), TilingReader.KEYS, TileOrders.KEYS)
            .flatMap(List::stream)
            .toList();

    @Override
    public String name() {
        return "matmul";
    }

    @Override
    public List<String> keys() {
        return KEYS;
    }

    @Override
    public List<String> sizeKeys() {
        return List.of("m", "n", "k", "batch");
    }

    @Override
    public Matmul plan(Fields keys, Target target) {
        MatmulShape shape = MatmulShape.read(keys, target.chip());
        Tiling tiling = new TilingReader(keys, target.chip(), shape).read();
        String reason = keys.has("base_m") ? "the tile was given" : "the family's default tile";
        return new Matmul(shape, tiling, reason, target.narrowedBy(keys), new Operands(keys, tiling.bypass()));
    }
}
