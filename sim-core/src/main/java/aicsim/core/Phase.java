package aicsim.core;

/** The order of events within one instant. Each phase sees everything that the earlier ones did. */
public enum Phase {
    /** Flows deliver their last byte. */
    DELIVER,
    /** Programs end and requests arrive. */
    ADVANCE,
    /** Free resources are handed out. */
    DISPATCH,
    /** Transfers begin. */
    BEGIN,
    /** Observers read the state. */
    OBSERVE
}
