package aicsim.profile;

import aicsim.kernel.Op;
import aicsim.kernel.collective.Interconnect;
import aicsim.kernel.collective.MoeExchangeOp;
import java.util.List;

/**
 * The dispatch of tokens to their experts, and the combine that brings them back. The size of the group is not exported,
 * but the buffer has room for every token of every rank, once for each local expert that a token can choose.
 */
enum ExchangeOperator implements Operator {
    /** From tokens and their choices, to the buffer. Output 3 has a count for each local expert. */
    DISPATCH {
        @Override
        public TaskKernel read(Cells cells, Evidence evidence) {
            List<TaskOperand> inputs = TaskOperand.inputs(cells);
            List<TaskOperand> outputs = TaskOperand.outputs(cells);
            TaskOperand choices = choices(inputs, outputs.get(0));
            long rows = outputs.get(0).dimFromEnd(1);
            long experts = TaskOperand.at(outputs, 3).map(TaskOperand::elements).orElse(choices.dimFromEnd(0));
            long ranks = ranks(rows, choices, experts);
            evidence.dispatched(
                    new Evidence.Dispatch(new Evidence.Buffer(rows, Math.min(rows, choices.elements())), ranks));
            return kernel(MoeExchangeOp.DISPATCH, outputs.get(0), choices, ranks);
        }
    },

    /** From the buffer and the choices, to tokens. */
    COMBINE {
        @Override
        public TaskKernel read(Cells cells, Evidence evidence) {
            List<TaskOperand> inputs = TaskOperand.inputs(cells);
            TaskOperand choices = choices(inputs, inputs.get(0));
            long rows = inputs.get(0).dimFromEnd(1);
            long ranks = evidence.dispatchInto(rows)
                    .map(Evidence.Dispatch::ranks)
                    .orElseGet(() -> ranks(rows, choices, choices.dimFromEnd(0)));
            return kernel(MoeExchangeOp.COMBINE, inputs.get(0), choices, ranks);
        }
    };

    private static TaskOperand choices(List<TaskOperand> inputs, TaskOperand buffer) {
        return TaskOperand.at(inputs, 1)
                .filter(choices -> choices.dims().size() == 2 && buffer.dims().size() == 2)
                .filter(choices -> choices.elements() > 0 && buffer.elements() > 0)
                .orElseThrow(() -> Omitted.collective("the export does not give its buffer and its choices"));
    }

    private static long ranks(long bufferRows, TaskOperand choices, long localExperts) {
        return Math.max(2, bufferRows / (choices.dimFromEnd(1) * Math.min(localExperts, choices.dimFromEnd(0))));
    }

    /** Tokens travel in the buffer's type. */
    private static TaskKernel kernel(Op op, TaskOperand buffer, TaskOperand choices, long ranks) {
        return new TaskKernel.Builder(op)
                .put(MoeExchangeOp.TOKENS, choices.dimFromEnd(1))
                .put(MoeExchangeOp.HIDDEN, buffer.dimFromEnd(0))
                .put(MoeExchangeOp.TOP_K, (int) Math.min(Integer.MAX_VALUE, choices.dimFromEnd(0)))
                .put(MoeExchangeOp.DTYPE, buffer.type())
                .put(Interconnect.RANKS, (int) Math.min(Integer.MAX_VALUE, ranks))
                .guess("the ranks are those that the buffer has room for, and routing is even")
                .build();
    }
}
