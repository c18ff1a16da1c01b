package aicsim.kernel.attention;

import aicsim.input.Fields;
import aicsim.kernel.Kernel;
import aicsim.kernel.Op;
import aicsim.kernel.Operands;
import aicsim.kernel.Target;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** {@code op: attention}. */
public final class AttentionOp implements Op {
    private static final List<String> ROLES = List.of("a", "b", "c");
    private static final List<String> KEYS = Stream.of(
                    AttentionShape.KEYS, List.of("cores"), Operands.keys(ROLES), AttentionTiler.KEYS)
            .flatMap(List::stream)
            .toList();

    @Override
    public String name() {
        return "attention";
    }

    @Override
    public List<String> keys() {
        return KEYS;
    }

    @Override
    public List<String> sizeKeys() {
        return List.of("batch", "q_len", "kv_len");
    }

    @Override
    public Kernel plan(Fields keys, Target target) {
        Target narrowed = target.narrowedBy(keys);
        AttentionTiler tiler = new AttentionTiler(keys, narrowed, AttentionShape.read(keys, target.chip()));
        AttentionTiling tiling = tiler.choose();
        Set<String> bypass = Operands.readBypass(keys, ROLES).orElse(Set.of());
        return new Attention(tiling, tiler.reason(tiling), narrowed, bypass, new Operands(keys, bypass));
    }
}
