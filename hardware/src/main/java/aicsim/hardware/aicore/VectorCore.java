package aicsim.hardware.aicore;

import aicsim.core.pipe.Instruction;
import aicsim.hardware.chip.Constant;
import aicsim.hardware.chip.Figure;
import aicsim.hardware.memory.Mover;
import aicsim.hardware.memory.Region;

/** The instructions of a vector core. One that stays on chip may be emitted many times; a load or store, only once. */
public final class VectorCore extends Engine {
    private final Mover mte2;
    private final Mover mte3;

    VectorCore(Launch launch, Unit unit) {
        super(launch, unit);
        mte2 = mover(Mover.Kind.VECTOR, PipeKind.VECTOR_MTE2, Double.POSITIVE_INFINITY);
        mte3 = mover(Mover.Kind.VECTOR, PipeKind.MTE3, Double.POSITIVE_INFINITY);
    }

    /** MTE2: global memory to UB. */
    public Instruction load(String name, Region region) {
        return load(mte2, name, region);
    }

    /** Vector: one function call that takes so many cycles at the rates of {@link VectorOp}. */
    public Instruction compute(String name, long elements, double cycles) {
        double sustained = Math.ceil(cycles) / chip.get(Constant.VECTOR_EFFICIENCY);
        return work(PipeKind.VECTOR, name, elements, sustained + chip.get(Constant.VECTOR_CYCLES));
    }

    /** MTE3: UB to global memory. */
    public Instruction store(String name, Region region) {
        return store(mte3, name, region);
    }

    /** MTE3: UB to the cube core's L1. */
    public Instruction copyToL1(long bytes) {
        return copyOnChip(PipeKind.MTE3, "UB to L1", bytes, (double) bytes / chip.get(Figure.UB_BYTES_PER_CYCLE));
    }
}
