package aicsim.result.field;

/** Where a field appears. */
public enum Output {
    JSON,
    /** The data of a run's HTML page. */
    PAGE,
    /** A column of a sweep. A stream's is named {@code STREAM.field}; a kernel's is summed over the kernels. */
    SWEEP,
    /** A stream's column that a sweep has only if there are several streams. */
    CONTENTION_SWEEP
}
