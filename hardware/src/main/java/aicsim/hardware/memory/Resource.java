package aicsim.hardware.memory;

/** What streams on one chip can take from each other. */
public enum Resource {
    CORES,
    L2_CONTENTS,
    L2_READ,
    L2_WRITE,
    HBM,
    /** The links to other ranks. */
    LINK
}
