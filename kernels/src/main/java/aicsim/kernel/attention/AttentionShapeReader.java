package aicsim.kernel.attention;

import static aicsim.kernel.attention.AttentionOp.BACKWARD;
import static aicsim.kernel.attention.AttentionOp.BATCH;
import static aicsim.kernel.attention.AttentionOp.CAUSAL;
import static aicsim.kernel.attention.AttentionOp.DTYPE;
import static aicsim.kernel.attention.AttentionOp.DTYPE_KV;
import static aicsim.kernel.attention.AttentionOp.HEADS;
import static aicsim.kernel.attention.AttentionOp.HEAD_DIM;
import static aicsim.kernel.attention.AttentionOp.KV_HEADS;
import static aicsim.kernel.attention.AttentionOp.KV_LEN;
import static aicsim.kernel.attention.AttentionOp.KV_LENS;
import static aicsim.kernel.attention.AttentionOp.LATENT;
import static aicsim.kernel.attention.AttentionOp.MAX_LISTED;
import static aicsim.kernel.attention.AttentionOp.PAGE_TOKENS;
import static aicsim.kernel.attention.AttentionOp.Q_LEN;
import static aicsim.kernel.attention.AttentionOp.Q_LENS;
import static aicsim.kernel.attention.AttentionOp.V_HEAD_DIM;
import static aicsim.kernel.attention.AttentionOp.WINDOW;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.DataType;
import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.kernel.Extents;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads the keys that say what attention is to compute, and refuses those that do not go together. */
final class AttentionShapeReader {
    private final Fields keys;

    private AttentionShapeReader(Fields keys) {
        this.keys = keys;
    }

    static AttentionShape read(Fields keys, Chip chip) {
        return new AttentionShapeReader(keys).shape(chip);
    }

    private AttentionShape shape(Chip chip) {
        int heads = keys.read(HEADS).intValue();
        int kvHeads = keys.get(KV_HEADS).map(Long::intValue).orElse(heads);
        List<Sequences> batch = keys.has(Q_LENS) || keys.has(KV_LENS) ? listed() : List.of(equal());
        int headDim = keys.read(HEAD_DIM).intValue();
        int valueDim = keys.get(V_HEAD_DIM).map(Long::intValue).orElse(headDim);
        DataType type = Extents.cubeType(keys, DTYPE, chip);
        AttentionShape shape = new AttentionShape(
                batch,
                heads,
                kvHeads,
                headDim,
                valueDim,
                mask(batch),
                keys.get(LATENT).orElse(kvHeads == 1 && heads > 1 && valueDim < headDim),
                type,
                keys.get(DTYPE_KV).orElse(type),
                keys.get(PAGE_TOKENS).orElse(0),
                keys.read(BACKWARD));
        checkSizes(shape);
        checkTypes(shape);
        if (shape.backward()) {
            checkBackward(shape);
        }
        return shape;
    }

    private Sequences equal() {
        int queries = keys.read(Q_LEN).intValue();
        return new Sequences(
                keys.read(BATCH).intValue(),
                queries,
                keys.get(KV_LEN).map(Long::intValue).orElse(queries));
    }

    /** The order in which they were listed makes no difference. */
    private List<Sequences> listed() {
        Key<List<Integer>> leading = keys.has(Q_LENS) ? Q_LENS : KV_LENS;
        int count = keys.read(leading).size();
        if (count < 1 || count > MAX_LISTED) {
            throw keys.error(leading, "must list from 1 to " + MAX_LISTED + " sequences, not " + count);
        }
        if (keys.get(BATCH).orElse((long) count) != count) {
            throw keys.error(BATCH, "is " + keys.read(BATCH) + ", but " + leading.name() + " lists " + count);
        }
        List<Integer> queries = lengths(Q_LENS, Q_LEN, count);
        List<Integer> cached = keys.has(KV_LENS) || keys.has(KV_LEN) ? lengths(KV_LENS, KV_LEN, count) : queries;
        Map<Sequences, Integer> counts =
                new TreeMap<>(Comparator.comparingInt(Sequences::keys).thenComparingInt(Sequences::queries));
        for (int index = 0; index < count; index++) {
            counts.merge(new Sequences(1, queries.get(index), cached.get(index)), 1, Integer::sum);
        }
        return counts.entrySet().stream()
                .map(equal -> new Sequences(
                        equal.getValue(),
                        equal.getKey().queries(),
                        equal.getKey().keys()))
                .toList();
    }

    private List<Integer> lengths(Key<List<Integer>> ofEach, Key<Long> ofAll, int count) {
        if (!keys.has(ofEach)) {
            return Collections.nCopies(count, keys.read(ofAll).intValue());
        }
        if (keys.has(ofAll)) {
            throw keys.error(ofEach, "takes the place of " + ofAll.name() + "; give one of them");
        }
        List<Integer> lengths = keys.read(ofEach);
        if (lengths.size() != count) {
            throw keys.error(ofEach, "lists " + lengths.size() + " sequences, but q_lens lists " + count);
        }
        return lengths;
    }

    private Mask mask(List<Sequences> batch) {
        boolean causal = keys.get(CAUSAL).orElse(keys.has(WINDOW));
        if (keys.has(WINDOW) && !causal && batch.stream().anyMatch(equal -> equal.queries() > 1)) {
            throw keys.error(WINDOW, "ends at a query's own token, so it needs a causal mask");
        }
        if (causal && batch.stream().anyMatch(equal -> equal.keys() < equal.queries())) {
            throw keys.error(
                    keys.has(KV_LENS) ? KV_LENS : KV_LEN,
                    "must be at least q_len under a causal mask, as it counts the queries' tokens");
        }
        return new Mask(causal, keys.get(WINDOW).orElse(Mask.NO_WINDOW));
    }

    private void checkSizes(AttentionShape shape) {
        if (shape.heads() % shape.kvHeads() != 0) {
            throw keys.error(KV_HEADS, shape.kvHeads() + " does not divide the " + shape.heads() + " heads");
        }
        if (shape.latent() && shape.valueDim() > shape.headDim()) {
            throw keys.error(V_HEAD_DIM, "latent values are part of the keys, so it cannot exceed head_dim");
        }
        double rows = shape.batch().stream()
                .mapToDouble(equal -> equal.count()
                        * Math.max((double) shape.heads() * equal.queries(), (double) shape.kvHeads() * equal.keys()))
                .sum();
        if (rows * (shape.headDim() + shape.valueDim()) > (double) Extents.MAX_ELEMENTS) {
            throw keys.place().error("the operands are past the limit of " + Extents.MAX_ELEMENTS + " elements");
        }
    }

    private void checkTypes(AttentionShape shape) {
        DataType type = shape.type();
        if (type.isMicroscaled() || type.bits() < Byte.SIZE) {
            throw keys.error(DTYPE, "attention in " + type + " is not modelled");
        }
        DataType cached = shape.cacheType();
        if (shape.convertsCache() && (cached.isMicroscaled() || cached.bits() >= type.bits())) {
            throw keys.error(DTYPE_KV, "must be " + type + ", or a narrower type that is not MX");
        }
    }

    private void checkBackward(AttentionShape shape) {
        if (shape.pageTokens() > 0 || shape.convertsCache()) {
            throw keys.error(
                    shape.convertsCache() ? DTYPE_KV : PAGE_TOKENS,
                    "is for a cache, and the backward pass has plain keys and values");
        }
    }
}
