package aicsim.profile;

import aicsim.kernel.VectorFunction;
import aicsim.kernel.vector.VectorFunctionOp;
import aicsim.scenario.Ops;
import java.util.List;

/**
 * An operator of the vector cores.
 *
 * @param standsIn the function is not the operator's own, but moves the same data and takes about as many steps
 */
record VectorOperator(VectorFunction function, boolean standsIn) implements Operator {
    static VectorOperator of(VectorFunction function) {
        return new VectorOperator(function, false);
    }

    static VectorOperator like(VectorFunction function) {
        return new VectorOperator(function, true);
    }

    @Override
    public TaskKernel read(List<TaskOperand> inputs, List<TaskOperand> outputs, Cells cells) {
        TaskOperand output = outputs.get(0);
        boolean isBinary = function == VectorFunction.ADD || function == VectorFunction.named("mul");
        long inputElements = output.elements() * (function == VectorFunction.SWIGLU ? 2 : 1);
        List<TaskOperand> fullSize = inputs.stream()
                .limit(isBinary ? 2 : 1)
                .filter(input -> input.elements() == inputElements)
                .toList();
        if (fullSize.isEmpty()) {
            String shapes = inputs + " to " + output;
            throw isBinary
                    ? Omitted.unsupported("both of its inputs are broadcast", shapes)
                    : Omitted.fault("its shapes contradict each other", shapes);
        }
        if (output.isNz() && function.rowReductions() > 0) {
            throw Omitted.unsupported("rows in NZ format are not modelled", "");
        }

        TaskKernel.Builder kernel = new TaskKernel.Builder(Ops.VECTOR).put(VectorFunctionOp.FN, function);
        if (isBinary && fullSize.size() == 1) {
            kernel.put(VectorFunctionOp.FN, VectorFunction.named("relu"))
                    .guess("one input is broadcast, so relu stands in: one input, one step");
        } else if (standsIn) {
            kernel.guess(function + " stands in for it");
        } else if (function == VectorFunction.SOFTMAX) {
            kernel.guess("the axis is taken to be the last");
        }
        return kernel.put(VectorFunctionOp.M, output.elements() / output.dimFromEnd(0))
                .put(VectorFunctionOp.N, output.dimFromEnd(0))
                .put(VectorFunctionOp.DTYPE, fullSize.get(0).type())
                .put(VectorFunctionOp.DTYPE_OUT, output.type())
                .build();
    }
}
