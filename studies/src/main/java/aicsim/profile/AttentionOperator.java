package aicsim.profile;

import aicsim.kernel.attention.AttentionOp;
import aicsim.scenario.Ops;
import java.util.List;

/**
 * FlashAttentionScore. Its layout is an attribute, which an export lacks, but its first output is always [batch, heads,
 * queries, 8], and the rest follows from that.
 */
final class AttentionOperator implements Operator {
    @Override
    public TaskKernel read(List<TaskOperand> inputs, List<TaskOperand> outputs, Cells cells) {
        TaskOperand maxima = outputs.get(0);
        if (inputs.size() < 3
                || maxima.dims().size() != 4
                || inputs.get(0).dims().size() < 3) {
            throw Omitted.unsupported("its shapes do not tell the heads from the tokens", "");
        }
        TaskOperand q = inputs.get(0);
        TaskOperand k = inputs.get(1);
        long batch = maxima.dimFromEnd(3);
        long heads = maxima.dimFromEnd(2);
        long queries = maxima.dimFromEnd(1);
        long headDim = quotient(q.elements(), maxima.elements() / maxima.dimFromEnd(0), inputs);
        // BSH and SBH have three dimensions, the last being heads x headDim. Of the layouts with four, BNSD has the
        // heads third from the end and BSND second.
        long kvHeads = q.dims().size() == 3
                ? quotient(k.dimFromEnd(0), headDim, inputs)
                : k.dimFromEnd(q.dimFromEnd(2) == heads ? 2 : 1);
        long keys = quotient(quotient(k.elements(), kvHeads, inputs), batch * headDim, inputs);
        long valueDim = quotient(inputs.get(2).elements(), batch * kvHeads * keys, inputs);
        if (valueDim != headDim) {
            throw Omitted.unsupported("its keys and values differ in width", headDim + " and " + valueDim);
        }

        TaskKernel.Builder kernel = new TaskKernel.Builder(Ops.ATTENTION)
                .put(AttentionOp.BATCH, batch)
                .put(AttentionOp.HEADS, heads)
                .put(AttentionOp.KV_HEADS, kvHeads)
                .put(AttentionOp.Q_LEN, queries)
                .put(AttentionOp.KV_LEN, keys)
                .put(AttentionOp.HEAD_DIM, headDim)
                .put(AttentionOp.DTYPE, q.type());
        boolean isMasked = inputs.stream()
                .anyMatch(input -> input.isGiven() && input.typeName().equalsIgnoreCase("BOOL"));
        if (isMasked) {
            boolean causal = keys >= queries;
            kernel.put(AttentionOp.CAUSAL, causal)
                    .guess(causal ? "the mask is taken to be causal" : "the mask is left out");
        }
        return kernel.build();
    }

    private static long quotient(long whole, long part, List<TaskOperand> inputs) {
        if (whole < 1 || part < 1 || whole % part != 0) {
            throw Omitted.fault(
                    "its shapes contradict each other", "Q, K and V " + inputs.subList(0, 3) + " are not whole heads");
        }
        return whole / part;
    }
}
