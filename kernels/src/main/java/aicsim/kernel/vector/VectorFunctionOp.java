package aicsim.kernel.vector;

import aicsim.input.Fields;
import aicsim.kernel.Kernel;
import aicsim.kernel.Op;
import aicsim.kernel.Operands;
import aicsim.kernel.Target;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** {@code op: vector}. */
public final class VectorFunctionOp implements Op {
    private static final List<String> ROLES = List.of("a", "b", "c");
    private static final List<String> KEYS = Stream.concat(
                    Stream.of(
                            "fn",
                            "batch",
                            "m",
                            "n",
                            "axis",
                            "dtype",
                            "dtype_out",
                            "cores",
                            "vector_cores",
                            "tile_elements",
                            "ub_buffers",
                            "fused"),
                    Operands.keys(ROLES).stream())
            .toList();

    @Override
    public String name() {
        return "vector";
    }

    @Override
    public List<String> keys() {
        return KEYS;
    }

    @Override
    public List<String> sizeKeys() {
        return List.of("batch", "m", "n");
    }

    @Override
    public Kernel plan(Fields keys, Target target) {
        int units = target.narrowedBy(keys).vectorCores(keys);
        VectorShape shape = VectorShape.read(keys, target.chip().family());
        VectorTiling tiling = VectorTiling.read(keys, shape, target.chip(), units);
        Set<String> bypass = Operands.readBypass(keys, ROLES).orElse(Set.of());
        return new VectorKernel(tiling, (int) Math.min(units, tiling.tasks()), bypass, new Operands(keys, bypass));
    }
}
