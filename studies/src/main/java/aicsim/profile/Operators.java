package aicsim.profile;

import aicsim.input.Names;
import aicsim.kernel.TensorSize;
import aicsim.kernel.VectorFunction;
import aicsim.scenario.Ops;
import aicsim.table.Header;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Every operator of CANN that has a kernel here. A new one is added to {@link #table}. */
final class Operators {
    /** MatMulV2 and MatMulV3 take the same operands as MatMul. */
    private static final Pattern VERSION = Pattern.compile("v\\d$");

    private static final Map<String, Operator> BY_TYPE = table();

    private Operators() {}

    static TaskKernel read(Cells cells) {
        String core = Header.fold(cells.text(Column.CORE));
        String type = VERSION.matcher(Header.fold(cells.text(Column.TYPE))).replaceFirst("");
        if (core.equals("hccl") || core.equals("communication") || type.startsWith("hcom")) {
            throw Omitted.unsupported("the export gives no size for a collective", "");
        }
        if (core.equals("aicpu") || core.startsWith("dsa") || core.equals("dvpp")) {
            throw Omitted.unsupported("it does not run on the AI Cores", cells.text(Column.CORE));
        }
        Operator operator = BY_TYPE.get(type);
        if (operator == null) {
            throw Omitted.unsupported("the operator is not modelled", "");
        }
        return operator.read(TaskOperand.inputs(cells), TaskOperand.outputs(cells), cells);
    }

    private static Map<String, Operator> table() {
        Map<String, Operator> table = new HashMap<>();
        BiConsumer<Operator, String> add = (operator, types) ->
                Stream.of(types.split(" ", -1)).forEach(type -> table.put(Names.lower(type), operator));
        add.accept(MatmulOperator.DENSE, "MatMul BatchMatMul QuantBatchMatmul QuantMatmul WeightQuantBatchMatmul");
        add.accept(MatmulOperator.GROUPED, "GroupedMatmul");
        add.accept(new AttentionOperator(), "FlashAttentionScore");
        add.accept(VectorOperator.of(VectorFunction.ADD), "Add Adds Sub");
        add.accept(VectorOperator.of(VectorFunction.named("mul")), "Mul Muls");
        add.accept(VectorOperator.of(VectorFunction.named("relu")), "Relu");
        add.accept(VectorOperator.of(VectorFunction.CAST), "Cast");
        add.accept(VectorOperator.of(VectorFunction.named("gelu")), "Gelu");
        add.accept(VectorOperator.of(VectorFunction.named("sigmoid")), "Sigmoid");
        add.accept(VectorOperator.of(VectorFunction.SWIGLU), "SwiGlu");
        add.accept(VectorOperator.of(VectorFunction.RMS_NORM), "RmsNorm");
        add.accept(VectorOperator.of(VectorFunction.SOFTMAX), "Softmax");
        add.accept(VectorOperator.of(VectorFunction.QUANT), "DynamicQuant");
        add.accept(VectorOperator.of(VectorFunction.DEQUANT), "AscendDequant DequantBias");
        add.accept(VectorOperator.like(VectorFunction.named("sigmoid")), "FastGelu Swish Silu");
        add.accept(VectorOperator.like(VectorFunction.CAST), "AscendQuant");
        add.accept(Operators::copy, "TensorMove");
        return table;
    }

    private static TaskKernel copy(List<TaskOperand> inputs, List<TaskOperand> outputs, Cells cells) {
        TaskOperand source = inputs.get(0);
        return new TaskKernel.Builder(Ops.COPY)
                .put(TensorSize.M, source.elements() / source.dimFromEnd(0))
                .put(TensorSize.N, source.dimFromEnd(0))
                .put(TensorSize.DTYPE, source.type())
                .build();
    }
}
