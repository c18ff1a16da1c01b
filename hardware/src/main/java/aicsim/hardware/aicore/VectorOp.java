package aicsim.hardware.aicore;

import aicsim.hardware.chip.Family;

/** The steps from which vector functions are made, with their data-sheet rates. */
public enum VectorOp {
    /** Add, subtract, multiply, maximum and the like: one 256-byte register per cycle. */
    ARITHMETIC,
    /** A conversion, at the rate of the wider type. */
    CAST,
    /** Exp, ln, sqrt and divide. */
    TRANSCENDENTAL,
    /** The sum or maximum of one register's lanes. */
    REDUCE;

    private static final double REGISTER_BITS = 2048;

    /** How many steps of one fused function can run at once. */
    public static int issuePorts(Family family) {
        return family.vectorRates().issuePorts();
    }

    /** The elements of this width that one register holds. */
    public static int lanes(int bits) {
        return (int) REGISTER_BITS / bits;
    }

    /** Cycles per element on one vector core, for elements of this width. */
    public double cyclesPerElement(Family family, int bits) {
        return switch (this) {
            case ARITHMETIC, CAST -> bits / REGISTER_BITS;
            case TRANSCENDENTAL -> 1.0 / family.vectorRates().transcendentalsPerCycle();
            case REDUCE -> family.vectorRates().reduceCycles() * (double) bits / REGISTER_BITS;
        };
    }
}
