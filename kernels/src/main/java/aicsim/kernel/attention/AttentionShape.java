package aicsim.kernel.attention;

import aicsim.hardware.Ints;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.DataType;
import aicsim.input.Fields;
import aicsim.kernel.Extents;
import aicsim.kernel.Kernel;
import java.util.List;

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
    static final List<String> KEYS = List.of(
            "batch", "heads", "kv_heads", "q_len", "kv_len", "head_dim", "v_head_dim", "causal", "latent", "dtype");

    private static final int MAX_DIM = 1 << 16;

    static AttentionShape read(Fields keys, Chip chip) {
        int heads = keys.require("heads").asInt(1, Kernel.MAX_SIZE);
        int kvHeads = keys.integer("kv_heads", 1, Kernel.MAX_SIZE).orElse(heads);
        int queries = keys.require("q_len").asInt(1, Kernel.MAX_SIZE);
        int headDim = keys.require("head_dim").asInt(1, MAX_DIM);
        int valueDim = keys.integer("v_head_dim", 1, MAX_DIM).orElse(headDim);
        AttentionShape shape = new AttentionShape(
                keys.integer("batch", 1, Kernel.MAX_SIZE).orElse(1),
                heads,
                kvHeads,
                queries,
                keys.integer("kv_len", 1, Kernel.MAX_SIZE).orElse(queries),
                headDim,
                valueDim,
                keys.flag("causal").orElse(false),
                keys.flag("latent").orElse(kvHeads == 1 && heads > 1 && valueDim < headDim),
                Extents.cubeType(keys, chip));
        shape.check(keys);
        return shape;
    }

    private void check(Fields written) {
        if (heads % kvHeads != 0) {
            throw written.error("kv_heads", kvHeads + " does not divide the " + heads + " heads");
        }
        if (causal && keys < queries) {
            throw written.error(
                    "kv_len", "must be at least q_len under a causal mask, as it counts the queries' tokens");
        }
        if (latent && valueDim > headDim) {
            throw written.error("v_head_dim", "latent values are part of the keys, so it cannot exceed head_dim");
        }
        if (type.isMicroscaled() || type.bits() < Byte.SIZE) {
            throw written.error("dtype", "attention in " + type + " is not modelled");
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
