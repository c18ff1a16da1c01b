package aicsim.hardware.chip;

/** Which constants a run uses. Both timings run the same machinery. */
public enum Timing {
    /** Data-sheet rates only: every {@link Constant} is neutral. */
    IDEAL,
    /** The chip's own constants. */
    CALIBRATED
}
