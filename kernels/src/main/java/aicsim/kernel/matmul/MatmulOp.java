package aicsim.kernel.matmul;

import aicsim.input.Fields;
import aicsim.input.Value;
import aicsim.kernel.Draw;
import aicsim.kernel.Op;
import aicsim.kernel.Operands;
import aicsim.kernel.Target;
import aicsim.kernel.matmul.library.Problem;
import aicsim.kernel.matmul.order.TileOrders;
import aicsim.kernel.matmul.spec.MatmulShape;
import aicsim.kernel.matmul.spec.Tiling;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code op: matmul}. */
public final class MatmulOp implements Op {
    /** The keys that say how a matmul is cut up, and not what it computes. */
    private static final List<String> TILING_KEYS = Stream.of(TilingReader.KEYS, TileOrders.KEYS, List.of("bypass"))
            .flatMap(List::stream)
            .toList();

    static final List<String> ROLES = List.of("a", "b", "c");

    private static final List<String> KEYS = Stream.of(
                    ShapeReader.KEYS, List.of("cores"), Operands.keys(ROLES), TILING_KEYS)
            .flatMap(List::stream)
            .distinct()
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
        MatmulShape shape = ShapeReader.read(keys, target.chip());
        Target narrowed = target.narrowedBy(keys);
        TilingReader.Reasoned chosen = TilingReader.read(keys, new Problem(shape, narrowed));
        Tiling tiling = chosen.tiling();
        Matmul matmul = new Matmul(shape, tiling, chosen.reason(), narrowed, new Operands(keys, tiling.bypass()));
        if (matmul.schedule().partials() > Integer.MAX_VALUE) {
            throw keys.error("split_k", "gives more partial sums than the limit of " + Integer.MAX_VALUE);
        }
        return matmul;
    }

    @Override
    public Optional<Draw> draw(Value value) {
        return value.key().equals("group_list") && value.isMapping()
                ? Optional.of(new ExpertLoads(value))
                : Optional.empty();
    }
}
