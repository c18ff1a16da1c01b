package aicsim.kernel.matmul.spec;

import aicsim.input.KeyValues;
import aicsim.kernel.matmul.order.RowMajor;
import aicsim.kernel.matmul.order.TileOrder;
import java.util.Optional;
import java.util.Set;

/** A {@link Tiling} in the making. It starts as a tile with no extents along K and nothing switched on. */
public final class Draft {
    public Strategy strategy = Strategy.PLAIN;
    public int baseM;
    public int baseN;
    public int baseK;
    public int l1Ka;
    public int l1Kb;
    public int scaleL1K;
    public int l1Batch = 1;
    public int l0Batch = 1;
    public int l1Buffers = 2;

    public int l0cBuffers = 1;
    public boolean unitFlag;
    public TileOrder order = new RowMajor();
    public boolean tailSplit;
    public int splitK = 1;
    public Optional<Side> fullLoad = Optional.empty();
    public StorePath storeVia = StorePath.FIXPIPE;
    public Set<String> nd2nz = Set.of();
    public Set<String> bypass = Set.of();
    public KeyValues options = KeyValues.NONE;

    public Draft(int baseM, int baseN) {
        this.baseM = baseM;
        this.baseN = baseN;
    }

    public int base(Side side) {
        return side == Side.A ? baseM : baseN;
    }

    public void setBase(Side side, int extent) {
        if (side == Side.A) {
            baseM = extent;
        } else {
            baseN = extent;
        }
    }

    /** Gives A and B the same K extent in L1. */
    public void setL1K(int extent) {
        l1Ka = extent;
        l1Kb = extent;
    }

    public Tiling build() {
        return new Tiling(
                strategy,
                baseM,
                baseN,
                baseK,
                l1Ka,
                l1Kb,
                scaleL1K,
                l1Batch,
                l0Batch,
                l1Buffers,
                l0cBuffers,
                unitFlag,
                order,
                tailSplit,
                splitK,
                fullLoad,
                storeVia,
                nd2nz,
                bypass,
                options);
    }
}
