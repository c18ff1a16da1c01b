package aicsim.hardware.chip;

/** How the cores share each of L2's two ports. */
public enum L2Sharing {
    /** Each AI Core owns an equal slice, for which its cube and vector engines contend. */
    SLICED,
    /** All cores draw on the whole port. */
    POOLED
}
