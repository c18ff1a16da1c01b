package aicsim.hardware.aicore;

import static aicsim.hardware.chip.Family.CUBE_BLOCK;

import aicsim.core.pipe.Instruction;
import aicsim.hardware.Ints;
import aicsim.hardware.chip.Constant;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Figure;
import aicsim.hardware.memory.Mover;
import aicsim.hardware.memory.Region;

/**
 * The instructions of a cube core. Each may be emitted many times.
 */
public final class CubeCore extends Engine {
    /** Operands lie in L1 and L0 as blocks of 16 rows of 32 bytes, and are copied and multiplied block by block. */
    private static final int BLOCK_BITS = 256;

    /** MX scales have a narrow path of their own into L0. */
    private static final double SCALE_BYTES_PER_CYCLE = 32;

    private static final double FIXPIPE_ELEMENTS_PER_CYCLE = 64;

    private final Mover mte2;
    private final Mover fixpipe;

    CubeCore(Launch launch, Unit unit) {
        super(launch, unit);
        mte2 = mover(Mover.Kind.CUBE, PipeKind.MTE2);
        fixpipe = mover(Mover.Kind.CUBE, PipeKind.FIXPIPE);
    }

    /** The K extent of one block. */
    public static int blockDepth(DataType type) {
        return BLOCK_BITS / type.bits();
    }

    /** What {@code side} × {@code k} elements of an operand take in L1 or L0, padded to whole blocks. */
    public static long operandBytes(int side, int k, DataType type) {
        return (long) Ints.up(side, CUBE_BLOCK) * Ints.ceilDiv(k, blockDepth(type)) * (BLOCK_BITS / Byte.SIZE);
    }

    /** What a tile takes in L0C. */
    public static long accumulatorBytes(int m, int n) {
        return (long) Float.BYTES * Ints.up(m, CUBE_BLOCK) * Ints.up(n, CUBE_BLOCK);
    }

    /** MTE2: global memory to L1. */
    public Instruction load(String name, Region region) {
        return load(mte2, name, region);
    }

    /** MTE1: L1 to L0A. */
    public Instruction copyToL0a(long bytes) {
        return copyOnChip(PipeKind.MTE1, "L1 to L0A", bytes, (double) bytes / chip.get(Figure.L0A_BYTES_PER_CYCLE));
    }

    /** MTE1: L1 to L0B. */
    public Instruction copyToL0b(long bytes) {
        return copyOnChip(PipeKind.MTE1, "L1 to L0B", bytes, (double) bytes / chip.get(Figure.L0B_BYTES_PER_CYCLE));
    }

    /** MTE1: MX scales from L1 to their L0 buffers. */
    public Instruction copyScales(long bytes) {
        return copyOnChip(PipeKind.MTE1, "scales to L0", bytes, (double) bytes / SCALE_BYTES_PER_CYCLE);
    }

    /** Cube: one multiply-accumulate, padded to whole blocks. Its amount is the MACs before padding. */
    public Instruction mmad(int m, int n, int k, DataType type) {
        return mergedMmad(1, m, n, k, type);
    }

    /**
     * Cube: one MMAD of several products, their As stacked and their Bs side by side. Every A meets every B; only the
     * diagonal blocks are wanted, and only their MACs count in the amount.
     */
    public Instruction mergedMmad(int products, int m, int n, int k, DataType type) {
        long blocks = (long) Ints.ceilDiv(products * m, CUBE_BLOCK) * products * Ints.ceilDiv(n, CUBE_BLOCK);
        long cycles = blocks * (Ints.up(k, blockDepth(type)) / chip.family().cubeDepth(type));
        return pipelined(
                PipeKind.CUBE,
                "MMAD",
                (long) products * m * n * k,
                (double) cycles + chip.get(Constant.MMAD_CYCLES),
                chip.picos(Constant.MMAD_LATENCY_CYCLES));
    }

    /** Fixpipe: L0C to global memory. */
    public Instruction store(String name, Region region) {
        return store(fixpipe, name, region);
    }

    /** Fixpipe: L0C to the UBs of {@code vectorCores} vector cores, one or two, which take their halves at once. */
    public Instruction copyToUb(long elements, DataType type, int vectorCores) {
        long bytes = type.bytes(elements);
        double cycles = Math.max(
                (double) bytes / (vectorCores * chip.get(Figure.UB_BYTES_PER_CYCLE)),
                (double) elements / FIXPIPE_ELEMENTS_PER_CYCLE);
        return copyOnChip(PipeKind.FIXPIPE, "L0C to UB", bytes, cycles);
    }
}
