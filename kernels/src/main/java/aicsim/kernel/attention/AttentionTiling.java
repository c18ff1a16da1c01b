package aicsim.kernel.attention;

import static aicsim.kernel.attention.AttentionOp.BLOCK_KV;
import static aicsim.kernel.attention.AttentionOp.BLOCK_Q;
import static aicsim.kernel.attention.AttentionOp.IMPLEMENTATION;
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
 * @param splits into how many tasks the keys of a tile of the longest sequence are cut
 * @param lookahead by how many blocks the scores run ahead of the products with the values
 */
record AttentionTiling(
        AttentionShape shape,
        Implementation implementation,
        Strategy strategy,
        int blockQ,
        int blockKv,
        int splits,
        int lookahead,
        int l1Slots,
        int l0Slots,
        int ubSlots) {
    static final int USUAL_BLOCK = 128;

    /** What comes from global memory passes through UB in strips of rows of about so many elements. */
    private static final int STRIP_ELEMENTS = 8192;

    /** How scores, probabilities and products pass between the cube core and the vector cores. */
    enum Strategy {
        /** L0C to UB, and UB to L1. */
        ON_CHIP,
        /** Through a workspace in global memory, which normally stays in L2. */
        VIA_GM
    }

    boolean isLibrary() {
        return implementation == Implementation.LIBRARY;
    }

    boolean onChip() {
        return strategy == Strategy.ON_CHIP;
    }

    AttentionTiling withSplits(int count) {
        return new AttentionTiling(
                shape, implementation, strategy, blockQ, blockKv, count, lookahead, l1Slots, l0Slots, ubSlots);
    }

    /**
     * How many heads are stacked into one matrix of queries, token by token, so that they read their keys once. The
     * library's prefill takes one head at a time, once that fills a tile.
     */
    int stackedHeads(Sequences sequence) {
        boolean alone = isLibrary() && !shape.latent() && sequence.queries() >= USUAL_BLOCK;
        return alone ? 1 : shape.group();
    }

    /** The height of the matrices of queries that tiles are cut from. */
    long matrixRows(Sequences sequence) {
        return (long) sequence.queries() * stackedHeads(sequence);
    }

    /** The height of the tallest of them. */
    long mostRows() {
        return shape.batch().stream().mapToLong(this::matrixRows).max().orElseThrow();
    }

    /** The most blocks of keys that a query meets. */
    int mostBlocks() {
        return Ints.ceilDiv(shape.mostKeysSeen(), blockKv);
    }

    long tiles(Sequences equal) {
        long matrices = (long) equal.count() * (shape.heads() / stackedHeads(equal));
        return matrices * Ints.ceilDiv(matrixRows(equal), blockQ);
    }

    long tiles() {
        return shape.batch().stream().mapToLong(this::tiles).sum();
    }

    /** About how many blocks all tiles have, going by the middle query of each sequence. */
    double blocks() {
        return shape.batch().stream()
                .mapToDouble(equal -> (double) tiles(equal)
                        * Ints.ceilDiv(shape.mask().keysSeen(equal, equal.queries() / 2), blockKv))
                .sum();
    }

    /** A tile meets a multiple of so many keys, if there are that many. The library masks a block, and never shortens it. */
    int keyGrain() {
        return isLibrary() ? Math.max(blockKv, USUAL_BLOCK) : 1;
    }

    int scoreColumns() {
        return shape.scoreMatrices() * blockKv;
    }

    /** A block's probabilities wait until the products catch up, and so does all that goes through a workspace. */
    int blocksInFlight() {
        return lookahead + 1;
    }

    /** Conversion runs a block ahead of the scores. */
    int convertedSlots() {
        return blocksInFlight() + 1;
    }

    /** Whether latent keys stay in L1 until they have served as values. With a workspace, the library loads them again. */
    boolean keepsKeys() {
        return shape.latent() && (onChip() || !isLibrary());
    }

    int keySlots() {
        return keepsKeys() ? lookahead + l1Slots : l1Slots;
    }

    /** The queries of one vector core. */
    int halfRows() {
        return Ints.ceilDiv(blockQ, Chip.VECTOR_CORES_PER_CORE);
    }

    /** How many rows of this width a vector core takes at once. The library halves them to fit a latent output. */
    int stripRows(int width) {
        int elements = isLibrary() && shape.latent() ? STRIP_ELEMENTS / 2 : STRIP_ELEMENTS;
        return onChip() ? halfRows() : Math.max(1, Math.min(halfRows(), elements / width));
    }

    /** How many rows a vector core takes at once when it converts a cache or gradients. */
    int passRows() {
        return Math.max(
                1, STRIP_ELEMENTS / (shape.backward() ? shape.headDim() + shape.valueDim() : shape.cacheWidth()));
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
        long queries = CubeCore.operandBytes(blockQ, shape.headDim(), type);
        long keys = CubeCore.operandBytes(blockKv, shape.headDim(), type);
        long values = CubeCore.operandBytes(shape.valueDim(), blockKv, type);
        long probabilities =
                (onChip() ? blocksInFlight() : l1Slots) * CubeCore.operandBytes(blockQ, scoreColumns(), type);
        if (shape.backward()) {
            long reloaded = queries + CubeCore.operandBytes(blockQ, shape.valueDim(), type) + keys;
            return l1Slots * (reloaded + values) + reloaded + probabilities;
        }
        return l1Slots * queries + keySlots() * keys + (keepsKeys() ? 0 : l1Slots * values) + probabilities;
    }

    /** Fixpipe needs slots for scores and for products; MTE2 brings both through the same ones. */
    private long ubBytes() {
        long scores = (long) stripRows(scoreColumns()) * scoreColumns();
        if (shape.backward()) {
            long elements = Math.max(scores, (long) passRows() * (shape.headDim() + shape.valueDim()));
            return ubSlots * (Float.BYTES * elements + shape.type().bytes(elements));
        }
        long products = (long) stripRows(shape.valueDim()) * shape.valueDim();
        long arriving = Float.BYTES * (onChip() ? scores + products : Math.max(scores, products));
        long widened = shape.convertsCache() ? (long) passRows() * shape.cacheWidth() : 0;
        long accumulator = (long) Float.BYTES * halfRows() * shape.valueDim();
        return ubSlots
                        * (arriving
                                + shape.cacheType().bytes(widened)
                                + shape.type().bytes(scores + widened))
                + accumulator;
    }

    KeyValues keys() {
        return KeyValues.of(IMPLEMENTATION, implementation)
                .with(STRATEGY, strategy)
                .with(BLOCK_Q, blockQ)
                .with(BLOCK_KV, blockKv)
                .with(SPLIT_KV, splits)
                .with(LOOKAHEAD, lookahead)
                .with(L1_BUFFERS, l1Slots)
                .with(L0_BUFFERS, l0Slots)
                .with(UB_BUFFERS, ubSlots);
    }
}
