package aicsim.validate;

/** A way to predict a kernel's time. */
public enum Predictor {
    SIMULATION,
    ROOFLINE,
    /** The closed form, which only matmuls have. */
    ANALYTIC,
    /** The user's own, from the column {@code predicted_us}. */
    PREDICTED
}
