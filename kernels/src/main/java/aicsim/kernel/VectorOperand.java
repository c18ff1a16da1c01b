package aicsim.kernel;

import aicsim.hardware.chip.DataType;
import aicsim.input.Names;
import aicsim.input.Value;
import java.util.List;
import java.util.Optional;

/**
 * An input or output of a vector function.
 *
 * @param type empty if it is the kernel's input type or, for the result, its {@code dtype_out}
 */
public record VectorOperand(String role, Shape shape, Optional<DataType> type) {
    /** An operand's size, where the function works on m rows of n elements. */
    public enum Shape {
        /** m x n. */
        WHOLE,
        /** m x 2n, whose left and right halves are two operands. */
        HALVES,
        /** 1 x n. */
        ROW,
        /** m x 1. */
        COLUMN,
        /** m x head_dim, which serves every head of a row. */
        HEAD,
        SCALAR;

        /** The elements that it has for each of the m x n; 0 if it is broadcast or reduced. */
        public int streams() {
            return switch (this) {
                case WHOLE -> 1;
                case HALVES -> 2;
                case ROW, COLUMN, HEAD, SCALAR -> 0;
            };
        }
    }

    /** Reads a shape, which a type may follow. */
    public static VectorOperand read(String role, Value written) {
        List<Value> words = written.asList();
        if (words.isEmpty() || words.size() > 2) {
            throw written.error("expected a shape and perhaps a type, such as 'whole' or 'row fp32'");
        }
        return new VectorOperand(
                role,
                words.get(0).asChoice(Shape.class),
                words.stream().skip(1).findFirst().map(DataType::read));
    }

    public static VectorOperand whole(String role) {
        return new VectorOperand(role, Shape.WHOLE, Optional.empty());
    }

    public int streams() {
        return shape.streams();
    }

    /** As {@link #read} takes it. */
    @Override
    public String toString() {
        return Names.of(shape) + type.map(own -> " " + own).orElse("");
    }
}
