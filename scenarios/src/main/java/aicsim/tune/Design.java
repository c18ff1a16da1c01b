package aicsim.tune;

import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.Strategy;
import aicsim.kernel.matmul.spec.Tiling;
import java.util.Optional;

/** What makes two tilings different kernels to their author, and not two settings of one. */
record Design(Strategy strategy, int baseM, int baseN, int splitK, Optional<Side> fullLoad) {
    static Design of(Tiling tiling) {
        return new Design(tiling.strategy(), tiling.baseM(), tiling.baseN(), tiling.splitK(), tiling.fullLoad());
    }
}
