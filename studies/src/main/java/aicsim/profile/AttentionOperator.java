package aicsim.profile;

import aicsim.kernel.EvenGroups;
import aicsim.kernel.attention.AttentionOp;
import aicsim.op.Ops;
import java.util.List;
import java.util.Optional;

/**
 * FlashAttentionScore and its gradient. The layout is an attribute, which an export lacks, but the softmax's maxima are
 * always [batch, heads, queries, 8] or, for packed sequences, [tokens, heads, 8], and the rest follows from that.
 */
enum AttentionOperator implements Operator {
    FORWARD,
    BACKWARD;

    private static final int MAXIMA_WIDTH = 8;

    /** The lengths of the sequences have to fit in a cell of a table. */
    private static final int MAX_UNEQUAL = 4096;

    @Override
    public TaskKernel read(Cells cells, Evidence evidence) {
        List<TaskOperand> inputs = TaskOperand.inputs(cells);
        TaskOperand maxima = maxima(inputs, cells)
                .filter(found -> inputs.size() >= 3 && inputs.get(0).dims().size() >= 3)
                .orElseThrow(() -> Omitted.unsupported("its shapes do not tell the heads from the tokens", ""));
        TaskOperand q = inputs.get(0);
        TaskOperand k = inputs.get(1);
        boolean isPacked = maxima.dims().size() == 3;
        long batch = maxima.dimFromEnd(3);
        long heads = maxima.dimFromEnd(isPacked ? 1 : 2);
        long queries = maxima.dimFromEnd(isPacked ? 2 : 1);
        long headDim = quotient(q.elements(), maxima.elements() / maxima.dimFromEnd(0), inputs);
        // BSH and SBH have three dimensions, the last being heads x headDim. BNSD has the heads third from the end, and
        // BSND and TND second.
        long kvHeads = q.dims().size() == 3 && !isPacked
                ? quotient(k.dimFromEnd(0), headDim, inputs)
                : k.dimFromEnd(!isPacked && q.dimFromEnd(2) == heads ? 2 : 1);
        long keys = quotient(quotient(k.elements(), kvHeads, inputs), batch * headDim, inputs);
        long valueDim = quotient(inputs.get(2).elements(), batch * kvHeads * keys, inputs);

        TaskKernel.Builder kernel = new TaskKernel.Builder(Ops.ATTENTION);
        if (!isPacked) {
            kernel.put(AttentionOp.BATCH, batch);
        }
        kernel.put(AttentionOp.HEADS, heads).put(AttentionOp.KV_HEADS, kvHeads);
        if (isPacked) {
            putPacked(kernel, sequences(inputs), queries, keys);
        } else {
            kernel.put(AttentionOp.Q_LEN, queries).put(AttentionOp.KV_LEN, keys);
        }
        kernel.put(AttentionOp.HEAD_DIM, headDim).put(AttentionOp.DTYPE, q.type());
        if (valueDim != headDim) {
            kernel.put(AttentionOp.V_HEAD_DIM, valueDim).put(AttentionOp.LATENT, false);
        }
        if (this == BACKWARD) {
            kernel.put(AttentionOp.BACKWARD, true);
        }
        if (inputs.stream().anyMatch(input -> input.isGiven() && input.isOfType("BOOL"))) {
            putMask(kernel, keys >= queries);
        }
        return kernel.build();
    }

    /** The gradient may drop its absent inputs, so there they are found by type and shape. */
    private Optional<TaskOperand> maxima(List<TaskOperand> inputs, Cells cells) {
        List<TaskOperand> candidates = this == FORWARD
                ? TaskOperand.outputs(cells).subList(0, 1)
                : inputs.stream()
                        .skip(4)
                        .filter(input -> input.isOfType("FLOAT") && input.dimFromEnd(0) == MAXIMA_WIDTH)
                        .toList();
        return candidates.stream()
                .filter(found -> found.dims().size() == 3 || found.dims().size() == 4)
                .findFirst();
    }

    private static long sequences(List<TaskOperand> inputs) {
        return inputs.stream()
                .filter(input -> input.dims().size() == 1 && input.isOfType("INT64"))
                .findFirst()
                .orElseThrow(() -> Omitted.unsupported("the export does not count its packed sequences", ""))
                .elements();
    }

    /** So many queries and keys in all. Equal lengths are the least work that these can be. */
    static void putPacked(TaskKernel.Builder kernel, long sequences, long queries, long keys) {
        long count = Math.min(sequences, queries);
        putQueries(kernel, count, queries);
        if (keys != queries) {
            kernel.put(AttentionOp.KV_LEN, (keys + count - 1) / count);
        }
    }

    /** Shares the queries evenly among the sequences, of which there are no more than queries. */
    static void putQueries(TaskKernel.Builder kernel, long sequences, long queries) {
        if (queries % sequences == 0 || sequences > MAX_UNEQUAL) {
            kernel.put(AttentionOp.BATCH, sequences).put(AttentionOp.Q_LEN, queries / sequences);
        } else {
            kernel.put(AttentionOp.Q_LENS, EvenGroups.of(queries, (int) sequences, (int) sequences));
        }
        if (sequences > 1 && queries > sequences) {
            kernel.guess("the sequences get equal shares of the tokens");
        }
    }

    static void putMask(TaskKernel.Builder kernel, boolean causal) {
        kernel.put(AttentionOp.CAUSAL, causal)
                .guess(causal ? "the mask is taken to be causal" : "the mask is left out");
    }

    static long quotient(long whole, long part, List<TaskOperand> inputs) {
        if (whole < 1 || part < 1 || whole % part != 0) {
            throw Omitted.fault(
                    "its shapes contradict each other", "Q, K and V " + inputs.subList(0, 3) + " are not whole heads");
        }
        return whole / part;
    }
}
