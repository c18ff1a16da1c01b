package aicsim.profile;

import aicsim.hardware.Ints;
import aicsim.hardware.chip.DataType;
import aicsim.input.Names;
import aicsim.kernel.VectorFunction;
import aicsim.kernel.matmul.MatmulOp;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.TilingKeys;
import aicsim.op.Ops;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The matmuls. All take A and B first, and then biases, scales and the like, which an export does not tell apart. */
enum MatmulOperator implements Operator {
    /** Plain, batched or quantised. */
    DENSE,

    /** Batched, with the batch perhaps the middle dimension of A or C. */
    PERMUTED,

    /** The experts share out the rows of A or, for the gradient of their weights, K. */
    GROUPED;

    /** The experts' group_list has to fit in a cell of a table. */
    private static final int MAX_EXPERTS = 4096;

    /** How many matrices each operand has. */
    private record MatrixCounts(long a, long b, long c, List<TaskOperand> operands) {
        Omitted contradiction() {
            return Omitted.fault(
                    "its shapes contradict each other",
                    operands.get(0) + " x " + operands.get(1) + " cannot give " + operands.get(2));
        }
    }

    @Override
    public TaskKernel read(Cells cells, Evidence evidence) {
        List<TaskOperand> inputs = TaskOperand.inputs(cells);
        List<TaskOperand> outputs = TaskOperand.outputs(cells);
        if (outputs.size() > 1 && this == GROUPED && outputs.get(1).isGiven()) {
            throw Omitted.unsupported("its experts are separate tensors", "");
        }
        if (inputs.size() < 2
                || Stream.of(inputs.get(0), inputs.get(1), outputs.get(0))
                        .anyMatch(operand -> operand.dims().size() < 2)) {
            throw Omitted.unsupported("the export does not give it three matrices", inputs + " to " + outputs);
        }
        TaskOperand b = inputs.get(1).unpacked();
        TaskOperand a = batchFirst(inputs.get(0).unpacked(), b);
        TaskOperand c = batchFirst(outputs.get(0), b);
        MatrixCounts counts = new MatrixCounts(
                a.matrices().count(), b.matrices().count(), c.matrices().count(), List.of(a, b, c));
        List<Product> readings = Product.readings(a.matrices(), b.matrices(), c.matrices());
        Product product = readings.stream().findFirst().orElseThrow(counts::contradiction);

        TaskKernel.Builder kernel = new TaskKernel.Builder(Ops.MATMUL)
                .put(MatmulOp.M, product.m().most())
                .put(MatmulOp.N, product.n().most())
                .put(MatmulOp.K, product.k().most());
        if (this == GROUPED) {
            putGroups(kernel, product, counts, cells, evidence);
        } else {
            putBatch(kernel, counts);
        }
        List<TaskOperand> extras =
                inputs.stream().skip(2).filter(TaskOperand::isGiven).toList();
        putTypes(kernel, counts.operands, extras, cells);
        putLayout(kernel, readings, counts.operands);
        // A pass that rewrites operands as NZ runs on the vector cores, and so shows in the kind of core.
        if (cells.ranOnCubeCoresAlone() || a.isNz()) {
            kernel.put(TilingKeys.ND2NZ, Set.of());
        }
        evidence.produced(c);
        if (this != GROUPED && !extras.isEmpty() && b.type().bits() >= Short.SIZE) {
            kernel.guess("the bias is left out");
        }
        return kernel.build();
    }

    private TaskOperand batchFirst(TaskOperand operand, TaskOperand weights) {
        long batch = weights.matrices().count();
        boolean isPermuted = this == PERMUTED && operand.dims().size() == 3 && operand.dimFromEnd(2) != batch;
        return isPermuted ? operand.permuted() : operand;
    }

    private static void putBatch(TaskKernel.Builder kernel, MatrixCounts counts) {
        if (counts.c % counts.a != 0 || counts.c % counts.b != 0 || counts.c / counts.a > counts.b) {
            throw counts.contradiction();
        }
        if (counts.c > 1) {
            kernel.put(MatmulOp.BATCH, counts.c);
        }
        if (counts.c > 1 && Math.min(counts.a, counts.b) == 1) {
            kernel.put(MatmulOp.BROADCAST, Optional.of(counts.a == 1 ? Side.A : Side.B));
        } else if (Math.min(counts.a, counts.b) < counts.c) {
            kernel.guess("an operand that some batches share is taken to be separate in each");
        }
    }

    private static void putGroups(
            TaskKernel.Builder kernel, Product product, MatrixCounts counts, Cells cells, Evidence evidence) {
        long experts = Math.max(counts.b, counts.c);
        if (counts.a > 1 || Math.min(counts.b, counts.c) > 1) {
            throw counts.contradiction();
        }
        if (experts > MAX_EXPERTS) {
            throw Omitted.unsupported("it has more than " + MAX_EXPERTS + " experts", Long.toString(experts));
        }
        if (counts.c > 1) {
            kernel.put(MatmulOp.BATCH, experts)
                    .put(MatmulOp.K, Ints.ceilDiv(product.k().most(), experts));
        } else {
            List<Integer> groups = new ExpertRows(product.m().most(), kernel, cells, evidence)
                    .groups(
                            (int) experts,
                            (double) product.n().most() * (double) product.k().most(),
                            counts.operands.get(0).type(),
                            counts.operands.get(1).type());
            kernel.put(MatmulOp.M, groups.stream().mapToLong(rows -> rows).sum());
            if (experts > 1) {
                kernel.put(MatmulOp.GROUP_LIST, groups);
            }
        }
        if (experts > 1) {
            kernel.guess("the export lacks group_list, so the experts get equal shares");
        }
    }

    private static void putTypes(
            TaskKernel.Builder kernel, List<TaskOperand> operands, List<TaskOperand> extras, Cells cells) {
        boolean hasMxScales =
                extras.stream().anyMatch(extra -> Names.lower(extra.typeName()).endsWith("e8m0"));
        boolean allowsHf32 = List.of("yes", "true").contains(Names.lower(cells.text(Column.HF32)));
        UnaryOperator<DataType> onCube = stored -> switch (stored) {
            case FP8 -> hasMxScales ? DataType.MXFP8 : stored;
            case FP32 -> allowsHf32 ? DataType.HF32 : stored;
            default -> stored;
        };
        DataType a = onCube.apply(operands.get(0).type());
        DataType b = onCube.apply(operands.get(1).type());
        DataType c = operands.get(2).type();
        if (b != a && b.bits() >= a.bits()) {
            throw Omitted.unsupported("its pair of types is not modelled", a + " x " + b);
        }
        kernel.put(MatmulOp.DTYPE, a);
        if (b != a) {
            kernel.put(MatmulOp.DTYPE_B, b);
        }
        kernel.put(MatmulOp.DTYPE_OUT, c);
        boolean isInteger = a == DataType.INT8 || a == DataType.INT4;
        if (isInteger && c != DataType.INT32 && cells.core().startsWith("mix")) {
            kernel.put(MatmulOp.EPILOGUE, Optional.of(VectorFunction.DEQUANT))
                    .guess("it ran on both kinds of core, so the vector cores apply the scales");
        }
    }

    private static void putLayout(TaskKernel.Builder kernel, List<Product> readings, List<TaskOperand> operands) {
        Product product = readings.get(0);
        kernel.put(MatmulOp.TRANS_A, product.transA()).put(MatmulOp.TRANS_B, product.transB());
        if (readings.stream().anyMatch(other -> other.transA() != product.transA())) {
            kernel.guess("the shapes leave trans_a open");
        }
        if (readings.stream().anyMatch(other -> other.transB() != product.transB())) {
            kernel.guess("the shapes leave trans_b open");
        }
        if (operands.get(1).isNz()) {
            kernel.put(MatmulOp.FORMAT_B, true);
        }
        if (operands.get(0).isNz() || operands.get(2).isNz()) {
            kernel.guess("A and C are taken to be ND, not NZ");
        }
        if (product.isPadded()) {
            kernel.guess("sizes include the padding of NZ");
        }
    }
}
