package aicsim.kernel.vector;

import static aicsim.kernel.vector.VectorFunctionOp.DTYPE;
import static aicsim.kernel.vector.VectorFunctionOp.DTYPE_OUT;
import static aicsim.kernel.vector.VectorFunctionOp.FN;
import static aicsim.kernel.vector.VectorFunctionOp.HEAD_DIM;
import static aicsim.kernel.vector.VectorFunctionOp.INPUT_B;

import aicsim.hardware.chip.DataType;
import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.VectorFunction;
import aicsim.kernel.VectorOperand;
import aicsim.kernel.VectorOperand.Shape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A function's operands as one kernel has them, each with its type.
 *
 * @param outputs the first is the result; one with the role of an input overwrites it
 */
record VectorOperands(List<Typed> inputs, List<Typed> outputs, DataType in, long headDim) {
    /**
     * One operand.
     *
     * @param isScale it is broadcast or reduced, and has a type of its own
     */
    record Typed(String role, Shape shape, DataType type, boolean isScale) {
        static Typed of(VectorOperand operand, DataType usual) {
            return new Typed(
                    operand.role(),
                    operand.shape(),
                    operand.type().orElse(usual),
                    operand.streams() == 0 && operand.type().isPresent());
        }

        boolean overwrites(Typed input) {
            return shape == input.shape && type.bits() == input.type.bits();
        }
    }

    static VectorOperands read(Fields keys, VectorFunction function, long n) {
        DataType in = keys.get(DTYPE).orElse(function.usualInput());
        List<Typed> inputs = inputs(keys, function).stream()
                .map(input -> Typed.of(input, in))
                .toList();
        List<Typed> outputs = new ArrayList<>();
        for (VectorOperand output : function.writes()) {
            Typed typed = outputs.isEmpty() ? result(keys, function, in, inputs) : Typed.of(output, in);
            if (find(inputs, typed.role)
                            .filter(input -> !typed.overwrites(input))
                            .isPresent()
                    || find(outputs, typed.role).isPresent()) {
                throw keys.error(
                        FN, "output " + typed.role + " has the name of another operand, but cannot take its place");
            }
            outputs.add(typed);
        }

        VectorOperands operands = new VectorOperands(inputs, List.copyOf(outputs), in, 0);
        for (Key<String> name : List.of(KernelKeys.TENSOR_A, KernelKeys.TENSOR_B, KernelKeys.TENSOR_C)) {
            if (keys.has(name)
                    && operands.all().noneMatch(operand -> name.name().equals(KernelKeys.tensorKey(operand.role)))) {
                throw keys.error(name, function + " has " + operands);
            }
        }
        if (!operands.has(Shape.HEAD)) {
            keys.setAside(HEAD_DIM, "on " + function + ", which has no heads");
            return operands;
        }
        return new VectorOperands(inputs, operands.outputs, in, headDim(keys, n));
    }

    /** Naming b parts the halves of a, and {@code input_b} gives b another shape or type. */
    private static List<VectorOperand> inputs(Fields keys, VectorFunction function) {
        List<VectorOperand> inputs = new ArrayList<>(function.reads());
        int halves = inputs.indexOf(new VectorOperand("a", Shape.HALVES, Optional.empty()));
        if (halves >= 0
                && keys.has(KernelKeys.TENSOR_B)
                && inputs.stream().noneMatch(input -> input.role().equals("b"))) {
            inputs.set(halves, VectorOperand.whole("a"));
            inputs.add(halves + 1, VectorOperand.whole("b"));
        }
        if (inputs.containsAll(List.of(VectorOperand.whole("a"), VectorOperand.whole("b")))) {
            keys.get(INPUT_B).ifPresent(b -> inputs.set(inputs.indexOf(VectorOperand.whole("b")), b));
        } else {
            keys.setAside(INPUT_B, "on " + function + ", which has no whole inputs a and b");
        }
        return inputs;
    }

    /** A result that would overwrite an input goes to c instead if that is named, or if it does not fit the input. */
    private static Typed result(Fields keys, VectorFunction function, DataType in, List<Typed> inputs) {
        VectorOperand declared = function.writes().get(0);
        DataType type = keys.get(DTYPE_OUT).or(declared::type).orElse(function.usualOutput(in));
        Typed result = new Typed(declared.role(), declared.shape(), type, false);
        boolean moves = find(inputs, result.role)
                .filter(input -> keys.has(KernelKeys.TENSOR_C) || !result.overwrites(input))
                .isPresent();
        return moves ? new Typed("c", result.shape, type, false) : result;
    }

    private static long headDim(Fields keys, long n) {
        long headDim = keys.get(HEAD_DIM).orElse(Math.min(n, VectorFunctionOp.USUAL_HEAD_DIM));
        if (keys.has(HEAD_DIM) && n % headDim != 0) {
            throw keys.error(HEAD_DIM, "n is whole heads, but " + n + " is no multiple of " + headDim);
        }
        return headDim;
    }

    private static Optional<Typed> find(List<Typed> operands, String role) {
        return operands.stream().filter(operand -> operand.role.equals(role)).findFirst();
    }

    /** The result's type. */
    DataType out() {
        return outputs.get(0).type;
    }

    Stream<Typed> all() {
        return Stream.concat(inputs.stream(), outputs.stream());
    }

    boolean has(Shape shape) {
        return all().anyMatch(operand -> operand.shape == shape);
    }

    /** The type of each element that is read or written for one of the m x n. */
    List<DataType> streams() {
        return all().flatMap(operand -> Collections.nCopies(operand.shape.streams(), operand.type).stream())
                .toList();
    }

    @Override
    public String toString() {
        String read =
                switch (inputs.size()) {
                    case 0 -> "no input";
                    case 1 -> "one input, " + inputs.get(0).role;
                    default -> "the inputs " + inputs.stream().map(Typed::role).collect(Collectors.joining(", "));
                };
        return read + "; its output is " + outputs.get(0).role;
    }
}
