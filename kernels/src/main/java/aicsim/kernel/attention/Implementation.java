package aicsim.kernel.attention;

import aicsim.hardware.chip.AttentionConstants;

/** Whose attention runs. Both have the same stages. */
enum Implementation {
    /** The vendor's, with its family's blocks and with the costs of {@link AttentionConstants}. */
    LIBRARY,
    /** One written for the shape, whose operands lie as Cube wants them and whose scalar work is hidden. */
    TUNED
}
