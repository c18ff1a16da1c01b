package aicsim.kernel.attention;

import static aicsim.kernel.attention.AttentionOp.BLOCK_KV;
import static aicsim.kernel.attention.AttentionOp.BLOCK_Q;
import static aicsim.kernel.attention.AttentionOp.L0_BUFFERS;
import static aicsim.kernel.attention.AttentionOp.L1_BUFFERS;
import static aicsim.kernel.attention.AttentionOp.LOOKAHEAD;
import static aicsim.kernel.attention.AttentionOp.SPLIT_KV;
import static aicsim.kernel.attention.AttentionOp.STRATEGY;
import static aicsim.kernel.attention.AttentionOp.UB_BUFFERS;

import aicsim.hardware.Ints;
import aicsim.hardware.aicore.CubeCore;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Figure;
import aicsim.input.KeyValues;
import java.util.EnumMap;
import java.util.Map;

/**
 * How attention is cut, and what that takes of each buffer. A tile is {@code blockQ} queries of a plane; it meets its
 * keys {@code blockKv} at a time.
 *
 * @param splits into how many tasks the keys of a tile are cut
 * @param lookahead by how many blocks the scores run ahead of the products with the values
 */
record AttentionTiling(
        AttentionShape shape,
        Strategy strategy,
        int blockQ,
        int blockKv,
        int splits,
        int lookahead,
        int l1Slots,
        int l0Slots,
        int ubSlots) {
    /** What comes from global memory passes through UB in strips of rows of about so many elements. */
    private static final int STRIP_ELEMENTS = 8192;

    /** How scores, probabilities and products pass between the cube core and the vector cores. */
    enum Strategy {
        /** L0C to UB, and UB to L1. */
        ON_CHIP,
        /** Through a workspace in global memory, which normally stays in L2. */
        VIA_GM
    }

    boolean onChip() {
        return strategy == Strategy.ON_CHIP;
    }

    AttentionTiling withSplits(int count) {
        return new AttentionTiling(shape, strategy, blockQ, blockKv, count, lookahead, l1Slots, l0Slots, ubSlots);
    }

    long tilesPerPlane() {
        return Ints.ceilDiv(shape.rows(), blockQ);
    }

    long tiles() {
        return shape.planes() * tilesPerPlane();
    }

    /** A block's probabilities wait until the products catch up, and so does all that goes through a workspace. */
    int blocksInFlight() {
        return lookahead + 1;
    }

    /** Latent keys stay until they have served as values. */
    int keySlots() {
        return shape.latent() ? lookahead + l1Slots : l1Slots;
    }

    /** The queries of one vector core. */
    int halfRows() {
        return Ints.ceilDiv(blockQ, Chip.VECTOR_CORES_PER_CORE);
    }

    /** How many rows of this width a vector core takes at once. */
    int stripRows(int width) {
        return onChip() ? halfRows() : Math.max(1, Math.min(halfRows(), STRIP_ELEMENTS / width));
    }

    /** The least that it needs of each buffer. */
    Map<Figure, Long> needs() {
        Map<Figure, Long> needs = new EnumMap<>(Figure.class);
        needs.put(Figure.L1_SIZE, l1Bytes());
        needs.put(Figure.L0A_SIZE, l0Slots * CubeCore.operandBytes(blockQ, 1, shape.type()));
        needs.put(Figure.L0B_SIZE, l0Slots * CubeCore.operandBytes(1, 1, shape.type()));
        needs.put(Figure.L0C_SIZE, l0Slots * CubeCore.accumulatorBytes(blockQ, 1));
        needs.put(Figure.UB_SIZE, ubBytes());
        return needs;
    }

    private long l1Bytes() {
        DataType type = shape.type();
        return l1Slots * CubeCore.operandBytes(blockQ, shape.headDim(), type)
                + keySlots() * CubeCore.operandBytes(blockKv, shape.headDim(), type)
                + (shape.latent() ? 0 : l1Slots * CubeCore.operandBytes(shape.valueDim(), blockKv, type))
                + (onChip() ? blocksInFlight() : l1Slots) * CubeCore.operandBytes(blockQ, blockKv, type);
    }

    /** Fixpipe needs slots for scores and for products; MTE2 brings both through the same ones. */
    private long ubBytes() {
        long scores = (long) stripRows(blockKv) * blockKv;
        long products = (long) stripRows(shape.valueDim()) * shape.valueDim();
        long arriving = Float.BYTES * (onChip() ? scores + products : Math.max(scores, products));
        long accumulator = (long) Float.BYTES * halfRows() * shape.valueDim();
        return ubSlots * (arriving + shape.type().bytes(scores)) + accumulator;
    }

    KeyValues keys() {
        return KeyValues.of(STRATEGY, strategy)
                .with(BLOCK_Q, blockQ)
                .with(BLOCK_KV, blockKv)
                .with(SPLIT_KV, splits)
                .with(LOOKAHEAD, lookahead)
                .with(L1_BUFFERS, l1Slots)
                .with(L0_BUFFERS, l0Slots)
                .with(UB_BUFFERS, ubSlots);
    }
}
