package aicsim.profile;

import aicsim.hardware.chip.DataType;
import aicsim.input.Place;
import aicsim.input.Value;
import aicsim.kernel.VectorFunction;
import aicsim.kernel.vector.VectorFunctionOp;
import aicsim.op.Ops;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An operator of the vector cores that the table lacks. It becomes a function without arithmetic, whose equal operands add
 * up to the bytes that it reads and to those that it writes.
 */
final class UnknownOperator {
    private static final List<String> INPUTS = List.of("a", "b", "d", "e", "f", "g", "h", "i");
    private static final List<String> OUTPUTS = List.of("c", "j", "k", "l", "m", "n", "o", "p");

    /** Of all the bytes, the share that may be lost in cutting them into equal operands. */
    private static final double TOLERANCE = 0.04;

    private UnknownOperator() {}

    static TaskKernel read(Cells cells, Evidence evidence) {
        List<TaskOperand> inputs = TaskOperand.inputs(cells);
        // An operator that works in place has no outputs.
        List<TaskOperand> outputs = TaskOperand.hasOutputs(cells) ? TaskOperand.outputs(cells) : inputs.subList(0, 1);
        double read = bytes(inputs);
        double written = bytes(outputs);
        TaskKernel.Builder kernel = new TaskKernel.Builder(Ops.VECTOR)
                .restOn(TaskKernel.Basis.TRAFFIC, "the operator is unknown, so only its traffic is simulated");
        double larger = Math.max(read, written);
        int parts = parts(Math.min(read, written) / larger);
        VectorFunction function = function(Math.round(parts * read / larger), Math.round(parts * written / larger));
        DataType type = Stream.concat(inputs.stream(), outputs.stream())
                .filter(TaskOperand::isGiven)
                .max(Comparator.comparingLong(TaskOperand::elements))
                .map(TaskOperand::wordType)
                .orElse(DataType.FP32);
        double elements = Math.ceil(larger / parts * Byte.SIZE / type.bits());

        WorkBounds bounds = new WorkBounds(cells, evidence.chip());
        if (read + written > bounds.bytes()) {
            double moved = bounds.hbmBytes(bounds.has(Column.VECTOR_MTE2) ? Column.VECTOR_MTE2 : Column.DURATION);
            elements = (double) WorkBounds.coarsely(elements * Math.min(1, moved / (read + written)));
            kernel.infer("no memory moves its operands in its time, so they are capacities; its traffic is inferred"
                    + " from its times");
        }
        return kernel.put(VectorFunctionOp.FN, function)
                .put(VectorFunctionOp.M, 1L)
                .put(VectorFunctionOp.N, (long) elements)
                .put(VectorFunctionOp.DTYPE, type)
                .put(VectorFunctionOp.DTYPE_OUT, type)
                .build();
    }

    /** A scalar cannot be told from an absent operand, so there is at least one. */
    private static double bytes(List<TaskOperand> operands) {
        return Math.max(
                Float.BYTES,
                operands.stream()
                        .filter(TaskOperand::isGiven)
                        .mapToDouble(TaskOperand::bytes)
                        .sum());
    }

    /** The fewest parts of the larger side, of which the smaller side is about a whole number. */
    private static int parts(double ratio) {
        return IntStream.rangeClosed(1, INPUTS.size())
                .filter(parts -> Math.abs(ratio - Math.rint(ratio * parts) / parts) <= TOLERANCE * (1 + ratio))
                .findFirst()
                .orElse(INPUTS.size());
    }

    private static VectorFunction function(long inputs, long outputs) {
        Map<String, Object> definition = new LinkedHashMap<>();
        definition.put("name", "traffic");
        definition.put("inputs", whole(INPUTS, inputs));
        definition.put("outputs", outputs == 0 ? Map.of(OUTPUTS.get(0), "scalar") : whole(OUTPUTS, outputs));
        definition.put("fp32", false);
        return VectorFunction.read(Value.ofPlain(Place.of("traffic"), "fn", definition));
    }

    private static Map<String, String> whole(List<String> roles, long count) {
        Map<String, String> operands = new LinkedHashMap<>();
        roles.stream().limit(count).forEach(role -> operands.put(role, "whole"));
        return operands;
    }
}
