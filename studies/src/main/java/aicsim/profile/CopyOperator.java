package aicsim.profile;

import aicsim.kernel.TensorSize;
import aicsim.op.Ops;
import java.util.Optional;

/** An operator that only moves data, and reads as much as it writes. */
record CopyOperator(Optional<String> guess) implements Operator {
    @Override
    public TaskKernel read(Cells cells, Evidence evidence) {
        TaskOperand output = TaskOperand.outputs(cells).get(0);
        TaskKernel.Builder kernel = new TaskKernel.Builder(Ops.COPY)
                .put(TensorSize.M, output.elements() / output.dimFromEnd(0))
                .put(TensorSize.N, output.dimFromEnd(0) * output.words())
                .put(TensorSize.DTYPE, output.wordType());
        guess.ifPresent(kernel::guess);
        return kernel.build();
    }
}
