package aicsim.kernel.attention;

import static aicsim.kernel.attention.AttentionOp.BATCH;
import static aicsim.kernel.attention.AttentionOp.CAUSAL;
import static aicsim.kernel.attention.AttentionOp.DTYPE;
import static aicsim.kernel.attention.AttentionOp.HEADS;
import static aicsim.kernel.attention.AttentionOp.HEAD_DIM;
import static aicsim.kernel.attention.AttentionOp.KV_HEADS;
import static aicsim.kernel.attention.AttentionOp.KV_LEN;
import static aicsim.kernel.attention.AttentionOp.LATENT;
import static aicsim.kernel.attention.AttentionOp.Q_LEN;
import static aicsim.kernel.attention.AttentionOp.V_HEAD_DIM;

import aicsim.hardware.Ints;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.DataType;
import aicsim.input.Fields;
import aicsim.kernel.Extents;

/**
 * What is to be computed. The heads that share a KV head are stacked into one matrix of queries, token by token, so
 * that they read their keys once; such a matrix with its keys and values is a plane.
 *
 * @param causal a query sees the keys up to its own token; the queries are the last tokens of the sequence
 * @param latent the values are the first columns of the keys, so one load brings both
 */
record AttentionShape(
        int batch,
        int heads,
        int kvHeads,
        int queries,
        int keys,
        int headDim,
        int valueDim,
        boolean causal,
        boolean latent,
        DataType type) {

    static AttentionShape read(Fields keys, Chip chip) {
        int heads = keys.read(HEADS).intValue();
        int kvHeads = keys.get(KV_HEADS).map(Long::intValue).orElse(heads);
        int queries = keys.read(Q_LEN).intValue();
        int headDim = keys.read(HEAD_DIM).intValue();
        int valueDim = keys.get(V_HEAD_DIM).map(Long::intValue).orElse(headDim);
        AttentionShape shape = new AttentionShape(
                keys.read(BATCH).intValue(),
                heads,
                kvHeads,
                queries,
                keys.get(KV_LEN).map(Long::intValue).orElse(queries),
                headDim,
                valueDim,
                keys.read(CAUSAL),
                keys.get(LATENT).orElse(kvHeads == 1 && heads > 1 && valueDim < headDim),
                Extents.cubeType(keys, DTYPE, chip));
        shape.check(keys);
        return shape;
    }

    private void check(Fields written) {
        if (heads % kvHeads != 0) {
            throw written.error(KV_HEADS, kvHeads + " does not divide the " + heads + " heads");
        }
        if (causal && keys < queries) {
            throw written.error(KV_LEN, "must be at least q_len under a causal mask, as it counts the queries' tokens");
        }
        if (latent && valueDim > headDim) {
            throw written.error(V_HEAD_DIM, "latent values are part of the keys, so it cannot exceed head_dim");
        }
        if (type.isMicroscaled() || type.bits() < Byte.SIZE) {
            throw written.error(DTYPE, "attention in " + type + " is not modelled");
        }
        double tokens = Math.max((double) heads * queries, (double) kvHeads * keys);
        if (batch * tokens * (headDim + valueDim) > (double) Extents.MAX_ELEMENTS) {
            throw written.place().error("the operands are past the limit of " + Extents.MAX_ELEMENTS + " elements");
        }
    }

    long planes() {
        return (long) batch * kvHeads;
    }

    /** The queries of a plane. */
    long rows() {
        return (long) queries * (heads / kvHeads);
    }

    /** How many keys the queries before {@code endRow} need. */
    int keysSeenUpTo(long endRow) {
        return causal ? keys - queries + (int) Ints.ceilDiv(endRow, heads / kvHeads) : keys;
    }

    /** The elements that the cache keeps for a token of a plane. */
    int cacheWidth() {
        return latent ? headDim : headDim + valueDim;
    }

    DataType outType() {
        return type.bits() < Short.SIZE ? DataType.BF16 : type;
    }

    /** Without the work on keys that the mask hides. */
    double flops() {
        double pairs = (double) queries * (causal ? keys - (queries - 1) / 2.0 : keys);
        return 2.0 * batch * heads * pairs * (headDim + valueDim);
    }

    @Override
    public String toString() {
        return (causal ? "causal " : "") + (latent ? "latent " : "") + "attention "
                + (batch > 1 ? batch + " x " : "") + heads + (kvHeads == heads ? "" : "/" + kvHeads)
                + (heads == 1 ? " head " : " heads ")
                + queries + "x" + keys + "x" + headDim + (valueDim == headDim ? "" : "/" + valueDim) + " " + type;
    }
}
