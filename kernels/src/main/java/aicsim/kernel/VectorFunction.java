package aicsim.kernel;

import aicsim.hardware.aicore.VectorOp;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Family;
import aicsim.input.Names;
import aicsim.input.Value;

/** A function that the vector cores apply, as the steps that each output element takes. */
public enum VectorFunction {
    ADD(2, false, 1, 0),
    MUL(2, false, 1, 0),
    RELU(1, false, 1, 0),
    CAST(1, true, 0, 0),
    /** Times a scale per row and one per column. */
    DEQUANT(1, true, 2, 0),
    /** x / (1 + exp(-2u)), with u a cubic in x. */
    GELU(1, true, 5, 2),
    /** 1 / (1 + exp(-x)). */
    SIGMOID(1, true, 2, 2),
    /** a b / (1 + exp(-a)). */
    SWIGLU(2, true, 3, 2),
    /** Square, accumulate, and multiply by the row's factor and by the weight. */
    RMS_NORM(1, true, 4, 0),
    /** Running maximum, subtract, exp, accumulate, and multiply by the reciprocal. */
    SOFTMAX(1, true, 4, 1),
    /** Absolute value, running maximum, and multiply by the row's scale. */
    QUANT(1, true, 3, 0);

    private static final int WORKING_BITS = 32;

    private final int inputs;
    private final boolean inFp32;
    private final int arithmetic;
    private final int transcendental;

    VectorFunction(int inputs, boolean inFp32, int arithmetic, int transcendental) {
        this.inputs = inputs;
        this.inFp32 = inFp32;
        this.arithmetic = arithmetic;
        this.transcendental = transcendental;
    }

    /** The function by our name, or by one that the vendor's operators have. */
    public static VectorFunction read(Value name) {
        return switch (Names.lower(name.asText())) {
            case "quantisation", "quantization", "quantise", "quantize", "dynamic_quant" -> QUANT;
            case "swi_glu" -> SWIGLU;
            default -> name.asChoice(VectorFunction.class);
        };
    }

    public int inputs() {
        return inputs;
    }

    /** How many times it reduces each row to one number. A function that does needs whole rows. */
    public int rowReductions() {
        return switch (this) {
            case RMS_NORM, QUANT -> 1;
            case SOFTMAX -> 2;
            default -> 0;
        };
    }

    /** The width of the type in which it computes. */
    public int workingBits(DataType in, DataType out) {
        return inFp32 && this != CAST ? WORKING_BITS : Math.max(in.bits(), out.bits());
    }

    /**
     * Data-sheet cycles per output element on one vector core, with the casts to and from the working type. The steps
     * are fused, so they share the issue ports; but data passes through no faster than a register per cycle.
     */
    public double cyclesPerElement(Family family, DataType in, DataType out) {
        return Math.max(
                unfusedCyclesPerElement(family, in, out) / VectorOp.issuePorts(family),
                1.0 / VectorOp.lanes(workingBits(in, out)));
    }

    /** The same if each step is an instruction of its own, from UB to UB. */
    public double unfusedCyclesPerElement(Family family, DataType in, DataType out) {
        int bits = workingBits(in, out);
        int casts = this == CAST ? 1 : (in.bits() == bits ? 0 : inputs) + (out.bits() == bits ? 0 : 1);
        return arithmetic * VectorOp.ARITHMETIC.cyclesPerElement(family, bits)
                + transcendental * VectorOp.TRANSCENDENTAL.cyclesPerElement(family, bits)
                + casts * VectorOp.CAST.cyclesPerElement(family, bits);
    }
}
