package aicsim.profile;

import aicsim.hardware.Ints;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Family;
import aicsim.kernel.attention.AttentionOp;
import aicsim.op.Ops;
import java.util.List;
import java.util.Optional;

/** One row of FusedInferAttentionScore: on a paged cache, on packed sequences, or on padded ones; latent or not. */
final class ServingAttention {
    private static final int MASK = 4;
    private static final int QUERY_LENGTHS = 5;
    private static final int KV_LENGTHS = 6;
    private static final int BLOCK_TABLE = 14;
    private static final int QUERY_ROPE = 24;

    private static final long USUAL_HEAD_DIM = 128;

    /** A last dimension up to this is one head; a longer one is all of them. */
    private static final long WIDEST_HEAD = 576;

    /** The queries of all sequences together; {@code isPacked} if they have no dimension for the sequence. */
    private record Queries(long sequences, long tokens, long heads, long width, boolean isPacked) {
        long longest() {
            return Ints.ceilDiv(tokens, sequences);
        }
    }

    /** A tensor of keys: {@code outer} pages or sequences of {@code inner} tokens. Packed keys are one such. */
    private record Cache(long outer, long inner, long heads) {}

    private final TaskKernel.Builder kernel = new TaskKernel.Builder(Ops.ATTENTION);
    private final List<TaskOperand> inputs;
    private final TaskOperand q;
    private final TaskOperand k;
    private final Optional<TaskOperand> table;

    private ServingAttention(List<TaskOperand> inputs) {
        if (inputs.size() < 3
                || inputs.stream().limit(3).anyMatch(input -> input.dims().size() < 3)) {
            throw Omitted.unsupported("its shapes do not tell the heads from the tokens", "");
        }
        this.inputs = inputs;
        this.q = inputs.get(0);
        this.k = inputs.get(1);
        this.table =
                TaskOperand.at(inputs, BLOCK_TABLE).filter(given -> given.dims().size() == 2 && given.elements() > 0);
    }

    static TaskKernel read(Cells cells, Evidence evidence) {
        return new ServingAttention(TaskOperand.inputs(cells)).kernel(cells, evidence);
    }

    private TaskKernel kernel(Cells cells, Evidence evidence) {
        Queries queries = queries();
        Cache cache = cache(queries);
        long rope = TaskOperand.at(inputs, QUERY_ROPE)
                .map(part -> quotient(part.elements(), queries.tokens * queries.heads))
                .orElse(0L);
        long valueDim = quotient(inputs.get(2).elements(), cache.outer * cache.inner * cache.heads);
        long headDim = queries.width + rope;
        // With its keys expanded for a prefill, latent attention has a KV head for each head.
        boolean isLatent = rope > 0 && cache.heads == 1 && queries.width > USUAL_HEAD_DIM;
        boolean isCausal = TaskOperand.at(inputs, MASK).isPresent() && queries.longest() > 1;

        kernel.put(AttentionOp.HEADS, queries.heads).put(AttentionOp.KV_HEADS, cache.heads);
        long keys = cache.inner;
        if (queries.isPacked && table.isEmpty()) {
            AttentionOperator.putPacked(kernel, queries.sequences, queries.tokens, cache.inner);
        } else {
            AttentionOperator.putQueries(kernel, queries.sequences, queries.tokens);
            if (table.isPresent() || (TaskOperand.at(inputs, KV_LENGTHS).isPresent() && keys > queries.longest())) {
                long capacity =
                        cache.inner * table.map(pages -> pages.dimFromEnd(0)).orElse(1L);
                TokenCost cost = new TokenCost(queries, cache.heads, headDim, valueDim, isLatent, isCausal);
                keys = Math.max(queries.longest(), keysInUse(capacity, cost, cells, evidence));
            }
            kernel.put(AttentionOp.KV_LEN, keys);
        }
        kernel.put(AttentionOp.HEAD_DIM, headDim).put(AttentionOp.DTYPE, q.type());
        if (valueDim != headDim) {
            kernel.put(AttentionOp.V_HEAD_DIM, valueDim).put(AttentionOp.LATENT, isLatent);
        }
        if (k.type() != q.type()) {
            kernel.put(AttentionOp.DTYPE_KV, k.type());
        }
        if (table.isPresent()) {
            kernel.put(AttentionOp.PAGE_TOKENS, (int) Math.min(Integer.MAX_VALUE, cache.inner));
        }
        if (isCausal) {
            AttentionOperator.putMask(
                    kernel, keys >= (queries.isPacked && table.isEmpty() ? queries.tokens : queries.longest()));
        }
        return kernel.build();
    }

    private Queries queries() {
        Optional<Long> sequences = table.map(pages -> pages.dimFromEnd(1))
                .or(() -> TaskOperand.at(inputs, QUERY_LENGTHS).map(TaskOperand::elements));
        long first = q.dims().get(0);
        long last = q.dimFromEnd(0);
        long rows = q.elements() / last;
        if (q.dims().size() > 3) {
            // BNSD, unless only BSND gives the KV heads a whole number of heads each.
            boolean headsFirst = table.isPresent() ? q.dimFromEnd(2) >= q.dimFromEnd(1) : headsComeFirst();
            long heads = q.dimFromEnd(headsFirst ? 2 : 1);
            return new Queries(first, rows / heads, heads, last, false);
        }
        if (sequences.isPresent() && last <= WIDEST_HEAD && (q.dimFromEnd(1) > 1 || last <= USUAL_HEAD_DIM)) {
            return new Queries(Math.min(first, sequences.get()), first, q.dimFromEnd(1), last, true);
        }
        if (last % USUAL_HEAD_DIM != 0 || k.dimFromEnd(0) % USUAL_HEAD_DIM != 0) {
            throw Omitted.unsupported("its shapes do not tell the size of a head", q.toString());
        }
        kernel.guess("a head is taken to have " + USUAL_HEAD_DIM + " elements");
        return new Queries(first, rows, last / USUAL_HEAD_DIM, USUAL_HEAD_DIM, false);
    }

    /** Whether unpaged operands are BNSD, not BSND. Heads are a multiple of KV heads, and those are fewer than keys. */
    private boolean headsComeFirst() {
        boolean asBnsd = q.dimFromEnd(2) % k.dimFromEnd(2) == 0;
        boolean asBsnd = q.dimFromEnd(1) % k.dimFromEnd(1) == 0;
        return asBnsd && (!asBsnd || k.dimFromEnd(2) <= k.dimFromEnd(1));
    }

    /** Pages are [tokens, heads x D], [heads, tokens, D] or, in NZ, [heads, D / 16, tokens, 16]. */
    private Cache cache(Queries queries) {
        long rows = quotient(k.elements(), queries.width);
        if (queries.isPacked && table.isEmpty()) {
            return new Cache(1, k.dims().get(0), quotient(rows, k.dims().get(0)));
        }
        boolean tokensFirst =
                k.dims().size() == 4 && (table.isPresent() ? k.dimFromEnd(2) > k.dimFromEnd(1) : !headsComeFirst());
        long tokens = k.dimFromEnd(tokensFirst ? 2 : 1);
        return new Cache(k.dims().get(0), tokens, quotient(rows, k.dims().get(0) * tokens));
    }

    /** What one more token in the cache of every sequence costs. */
    private record TokenCost(
            Queries queries, long kvHeads, long headDim, long valueDim, boolean isLatent, boolean isCausal) {
        /** The heads that share a KV head are one matrix, whose rows Cube pads to a block. */
        double macs() {
            long rows = Ints.up(Ints.ceilDiv(queries.heads, kvHeads) * queries.longest(), Family.CUBE_BLOCK);
            return (double) queries.sequences * kvHeads * rows * (headDim + valueDim);
        }

        double bytes(DataType type) {
            return (double) queries.sequences * kvHeads * type.bytes(headDim + (isLatent ? 0 : valueDim));
        }

        /** The tokens that a causal mask spares the mean query. */
        double spared() {
            return isCausal ? queries.longest() / 2.0 : 0;
        }
    }

    private long keysInUse(long capacity, TokenCost cost, Cells cells, Evidence evidence) {
        Optional<Long> given = evidence.givenKvLen();
        if (given.isPresent()) {
            kernel.guess("each sequence has the tokens of --kv-len, or as many as it has room for");
            return Math.min(given.get(), capacity);
        }
        WorkBounds bounds = new WorkBounds(cells, evidence.chip());
        double byCube = bounds.macs(q.type()) / cost.macs() + cost.spared();
        double byLoads = bounds.hbmBytes(Column.MTE2) / cost.bytes(k.type());
        kernel.infer("the cache's shape is a capacity; kv_len is inferred, as the most that "
                + (bounds.has(Column.CUBE) || bounds.has(Column.MTE2)
                        ? "its pipes' times allow"
                        : "its duration allows")
                + ", unless --kv-len gives it");
        return Math.min(capacity, WorkBounds.coarsely(Math.min(byCube, byLoads)));
    }

    private long quotient(long whole, long part) {
        return AttentionOperator.quotient(whole, part, inputs);
    }
}
