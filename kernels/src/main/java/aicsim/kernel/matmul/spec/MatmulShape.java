package aicsim.kernel.matmul.spec;

import aicsim.hardware.aicore.CubeCore;
import aicsim.hardware.chip.DataType;
import aicsim.kernel.VectorFunction;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Optional;

/**
 * What is to be computed: {@code batch} times C[m,n] = A[m,k] × B[k,n].
 *
 * @param type of A, and what Cube multiplies
 * @param typeB of B in memory; if it is narrower, the vector cores convert it
 * @param transA A is stored [k,m]
 * @param transB B is stored [n,k]
 * @param blockedB B is stored in NZ format
 * @param broadcast the operand, if any, that all batches share
 * @param groups the rows of each expert, which has a B of its own; they add up to m. Empty if there are no experts
 */
public record MatmulShape(
        int batch,
        int m,
        int n,
        int k,
        DataType type,
        DataType typeB,
        DataType outType,
        boolean transA,
        boolean transB,
        boolean blockedB,
        Optional<Side> broadcast,
        IntList groups,
        Optional<VectorFunction> epilogue) {

    /** MX scales are stored in pairs: two bytes for this much of K. */
    public static final int SCALE_PAIR_K = 64;

    /** The operand's extent across K: m or n. */
    public int extent(Side side) {
        return side == Side.A ? m : n;
    }

    public DataType storedType(Side side) {
        return side == Side.A ? type : typeB;
    }

    /** Whether K is the operand's contiguous axis. */
    public boolean isKInner(Side side) {
        return side == Side.A ? !transA : transB;
    }

    /** The elements in one row of the operand, as it is stored. */
    public int rowLength(Side side) {
        return isKInner(side) ? k : extent(side);
    }

    public boolean isBlocked(Side side) {
        return side == Side.B && blockedB;
    }

    public boolean isBroadcast(Side side) {
        return broadcast.isPresent() && broadcast.get() == side;
    }

    public boolean isGrouped() {
        return !groups.isEmpty();
    }

    /** Neither batched nor grouped. */
    public boolean isSingle() {
        return batch == 1 && !isGrouped();
    }

    public boolean convertsWeights() {
        return typeB != type;
    }

    /** Whether B holds integers, which come with scales. */
    public boolean hasIntegerWeights() {
        return typeB == DataType.INT8 || typeB == DataType.INT4;
    }

    /** Whether Cube multiplies integers, whose sums are scaled on their way to C. */
    public boolean multipliesIntegers() {
        return hasIntegerWeights() && (type == DataType.INT8 || type == DataType.INT4);
    }

    /** Whether K can be taken a strip at a time: one product, of operands that Cube takes as they are, without scales. */
    public boolean allowsStrips() {
        return isSingle() && !convertsWeights() && !type.isMicroscaled();
    }

    /** How many matrices the operand has in memory. */
    public int planes(Side side) {
        if (isGrouped()) {
            return side == Side.A ? 1 : groups.size();
        }
        return isBroadcast(side) ? 1 : batch;
    }

    /** How many of those are read: an expert without rows is not. */
    public long planesRead(Side side) {
        return isGrouped() && side == Side.B
                ? groups.intStream().filter(rows -> rows > 0).count()
                : planes(side);
    }

    /** The bytes of the operand that are read, without scales. */
    public double bytesRead(Side side) {
        return (double) planesRead(side) * extent(side) * k * storedType(side).bits() / Byte.SIZE;
    }

    /** The most rows that meet one B. */
    public int mostRows() {
        return groups.intStream().max().orElse(m);
    }

    /** Whether the epilogue makes one output column of each two, as SwiGLU does. */
    public boolean pairsColumns() {
        return epilogue.filter(VectorFunction::joinsHalves).isPresent();
    }

    /** Whether C is SwiGLU's result in int8, as in a layer of experts. Each row's scale needs the whole row. */
    public boolean quantisesRows() {
        return batch == 1 && pairsColumns() && outType == DataType.INT8;
    }

    /** Whether the epilogue reads a second tensor, like C in shape and type. */
    public boolean hasEpilogueInput() {
        return epilogue.isPresent() && epilogue.get().inputs() > 1 && !pairsColumns();
    }

    public int outColumns() {
        return pairsColumns() ? n / 2 : n;
    }

    public double outBytes() {
        return (double) batch * m * outColumns() * outType.bits() / Byte.SIZE;
    }

    /** The least step along K that wastes no part of a block, and no part of a pair of scales. */
    public int leastStep() {
        return type.isMicroscaled() ? SCALE_PAIR_K : CubeCore.blockDepth(type);
    }

    public double flops() {
        return 2.0 * batch * m * n * k;
    }

    @Override
    public String toString() {
        return (batch > 1 ? batch + " x " : "") + m + "x" + n + "x" + k + " " + type
                + (convertsWeights() ? " x " + typeB : "")
                + (isGrouped() ? " in " + groups.size() + (groups.size() == 1 ? " group" : " groups") : "")
                + epilogue.map(function -> " + " + function).orElse("");
    }
}
