package aicsim.llm;

import aicsim.hardware.chip.DataType;

/**
 * The types in which a model runs.
 *
 * @param activations of everything but the layers' projections
 * @param inputs what the projections multiply in; their inputs are quantised first if it is below 16 bits
 * @param weights as the projections' weights are stored
 */
public record Precision(DataType activations, DataType inputs, DataType weights) {
    static Precision of(DataType type) {
        return new Precision(type, type, type);
    }

    /** With the projections in this type. One of 16 bits or more is that of the whole model. */
    Precision multiplyingIn(DataType type) {
        return type.bits() >= Short.SIZE
                ? new Precision(type == DataType.HF32 ? DataType.FP32 : type, type, type)
                : new Precision(activations, type, type);
    }

    Precision withWeights(DataType type) {
        return new Precision(activations, inputs, type);
    }

    boolean quantisesInputs() {
        return inputs.bits() < Short.SIZE;
    }
}
