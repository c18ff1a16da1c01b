package aicsim.scenario;

/** How much of a run is simulated. */
public enum Fidelity {
    /** Every instruction. */
    DETAILED,
    /** A part, from which the rest is projected. */
    SAMPLED
}
