package aicsim.tune;

import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.Strategy;
import aicsim.kernel.matmul.spec.Tiling;
import java.util.Optional;

/** What makes two tilings different kernels to their author, and not two settings of one. */
record KernelVariant(Strategy strategy, int baseM, int baseN, int splitK, Optional<Side> fullLoad) {
    static KernelVariant of(Tiling tiling) {
        return new KernelVariant(tiling.strategy(), tiling.baseM(), tiling.baseN(), tiling.splitK(), tiling.fullLoad());
    }
}
