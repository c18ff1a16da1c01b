package aicsim.profile;

import static aicsim.kernel.vector.VectorFunctionOp.DTYPE;
import static aicsim.kernel.vector.VectorFunctionOp.DTYPE_OUT;
import static aicsim.kernel.vector.VectorFunctionOp.FN;
import static aicsim.kernel.vector.VectorFunctionOp.HEAD_DIM;
import static aicsim.kernel.vector.VectorFunctionOp.INPUT_B;
import static aicsim.kernel.vector.VectorFunctionOp.M;
import static aicsim.kernel.vector.VectorFunctionOp.N;

import aicsim.hardware.Ints;
import aicsim.hardware.chip.DataType;
import aicsim.input.Fields;
import aicsim.kernel.VectorFunction;
import aicsim.kernel.VectorOperand;
import aicsim.kernel.VectorOperand.Shape;
import aicsim.op.Ops;
import java.util.List;
import java.util.Optional;

/** An operator that is a vector function. {@code operators.yaml} explains the components. */
record VectorOperator(
        VectorFunction function,
        Optional<Integer> size,
        Optional<Integer> row,
        Optional<Integer> counts,
        boolean followsMatmul,
        Optional<String> guess)
        implements Operator {
    private static final int MAX_POSITION = 63;

    /** A tensor that is reduced to one number is first reduced in pieces, which the cores share. */
    private static final long PIECE = 8192;

    private static final List<VectorOperand> TWO_INPUTS = List.of(VectorOperand.whole("a"), VectorOperand.whole("b"));

    private record Matrix(long m, long n) {
        static Matrix of(TaskOperand tensor, long n) {
            if (tensor.elements() % n != 0) {
                throw Omitted.fault("its shapes contradict each other", tensor + " has no rows of " + n);
            }
            return new Matrix(tensor.elements() / n, n);
        }
    }

    static VectorOperator of(Fields row) {
        row.allowOnly(List.of("fn", "size", "row", "counts", "follows", "guess"));
        return new VectorOperator(
                VectorFunction.read(row.require("fn")),
                row.integer("size", 0, MAX_POSITION),
                row.integer("row", 0, MAX_POSITION),
                row.integer("counts", 0, MAX_POSITION),
                row.has("follows"),
                row.text("guess"));
    }

    @Override
    public TaskKernel read(Cells cells, Evidence evidence) {
        TaskKernel.Builder kernel = new TaskKernel.Builder(Ops.VECTOR).put(FN, function);
        guess.ifPresent(kernel::guess);
        if (followsMatmul) {
            TaskOperand product = evidence.product()
                    .orElseThrow(() -> Omitted.unsupported("it has no shapes, and follows no matmul", ""));
            kernel.guess("it is taken to work on the whole output of the matmul before it");
            return finish(kernel, Matrix.of(product, product.dimFromEnd(0)), product, product);
        }
        List<TaskOperand> inputs = TaskOperand.inputs(cells);
        // An operator that works in place has no outputs.
        TaskOperand output = size.isPresent() && !TaskOperand.hasOutputs(cells)
                ? inputs.get(0)
                : TaskOperand.outputs(cells).get(0);
        if (size.isEmpty() && function.reads().equals(TWO_INPUTS)) {
            return binary(kernel, inputs, output).orElseGet(() -> UnknownOperator.read(cells, evidence));
        }
        TaskOperand input = function.reads().isEmpty() ? output : inputs.get(0);
        Matrix matrix = matrix(kernel, inputs, output);
        if (counts.flatMap(position -> TaskOperand.at(inputs, position)).isPresent()) {
            ExpertRows rows = new ExpertRows(matrix.m, kernel, cells, evidence);
            matrix = new Matrix(rows.of(function, matrix.n, input.wordType(), output.wordType()), matrix.n);
        }
        return finish(kernel, matrix, input, output);
    }

    private Matrix matrix(TaskKernel.Builder kernel, List<TaskOperand> inputs, TaskOperand output) {
        TaskOperand sized = size.filter(position -> position < inputs.size())
                .map(inputs::get)
                .orElse(output);
        if (!function.reads().isEmpty()
                && inputs.get(0).elements()
                        != sized.elements() * function.reads().get(0).streams()) {
            throw Omitted.fault("its shapes contradict each other", inputs + " to " + output);
        }
        if (sized.isNz() && function.rowReductions() > 0) {
            throw Omitted.unsupported("rows in NZ format are not modelled", "");
        }
        if (function.writes().get(0).shape() == Shape.COLUMN) {
            long rows = output.elements() == 1 ? Ints.ceilDiv(sized.elements(), PIECE) : output.elements();
            return new Matrix(rows, Ints.ceilDiv(sized.elements(), rows));
        }
        if (function.reads().stream().anyMatch(input -> input.shape() == Shape.HEAD)) {
            return heads(kernel, sized, inputs);
        }
        return Matrix.of(
                sized,
                row.flatMap(position -> TaskOperand.at(inputs, position))
                        .map(TaskOperand::elements)
                        .orElse(sized.dimFromEnd(0)));
    }

    /** A row is all the heads that share a row of the cosines, which are input 1. */
    private static Matrix heads(TaskKernel.Builder kernel, TaskOperand tensor, List<TaskOperand> inputs) {
        TaskOperand cosines = TaskOperand.at(inputs, 1)
                .filter(table -> table.dimFromEnd(0) == tensor.dimFromEnd(0))
                .filter(table -> tensor.elements() % table.elements() == 0)
                .orElseThrow(() -> Omitted.unsupported("its cosines do not fit its heads", inputs.toString()));
        kernel.put(HEAD_DIM, tensor.dimFromEnd(0));
        return Matrix.of(tensor, tensor.elements() / cosines.elements() * tensor.dimFromEnd(0));
    }

    /** Input a is the first that is not broadcast; empty if both are. */
    private static Optional<TaskKernel> binary(
            TaskKernel.Builder kernel, List<TaskOperand> inputs, TaskOperand output) {
        TaskOperand first = inputs.get(0);
        TaskOperand second = inputs.size() > 1 ? inputs.get(1) : new TaskOperand(List.of(), first.typeName(), false);
        boolean inOrder = first.elements() == output.elements();
        TaskOperand a = inOrder ? first : second;
        TaskOperand b = inOrder ? second : first;
        if (a.elements() != output.elements() || a.elements() % b.elements() != 0) {
            return Optional.empty();
        }
        Shape shape = shapeOf(b, output);
        boolean hasOwnType = shape != Shape.SCALAR && b.wordType() != a.wordType();
        if (shape != Shape.WHOLE || hasOwnType) {
            kernel.put(
                    INPUT_B, new VectorOperand("b", shape, hasOwnType ? Optional.of(b.wordType()) : Optional.empty()));
        }
        long n =
                switch (shape) {
                    case ROW -> b.elements();
                    case COLUMN -> a.elements() / b.elements();
                    default -> output.dimFromEnd(0);
                };
        return Optional.of(finish(kernel, Matrix.of(output, n), a, output));
    }

    /** An input that is broadcast along an inner dimension moves as many bytes as a row or a column of its size. */
    private static Shape shapeOf(TaskOperand input, TaskOperand output) {
        if (input.elements() == output.elements()) {
            return Shape.WHOLE;
        }
        if (input.elements() == 1) {
            return Shape.SCALAR;
        }
        return input.dimFromEnd(0) < output.dimFromEnd(0) ? Shape.COLUMN : Shape.ROW;
    }

    private static TaskKernel finish(TaskKernel.Builder kernel, Matrix matrix, TaskOperand input, TaskOperand output) {
        return kernel.put(M, matrix.m)
                .put(N, matrix.n * (output.elements() < input.elements() ? input : output).words())
                .put(DTYPE, typeOf(input, kernel))
                .put(DTYPE_OUT, output.wordType())
                .build();
    }

    private static DataType typeOf(TaskOperand input, TaskKernel.Builder kernel) {
        if (DataType.named(input.typeName()).isEmpty()) {
            kernel.guess(input.wordType() + " stands in for " + input.typeName());
        }
        return input.wordType();
    }
}
