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
    private static final double REDUCE_CYCLES = 7;

    /** How many steps of one fused function can run at once. The 950 issues to two ports. */
    public static int issuePorts(Family family) {
        return family == Family.ASCEND950 ? 2 : 1;
    }

    /** The elements of this width that one register holds. */
    public static int lanes(int bits) {
        return (int) REGISTER_BITS / bits;
    }

    /** Cycles per element on one vector core, for elements of this width. */
    public double cyclesPerElement(Family family, int bits) {
        return switch (this) {
            case ARITHMETIC, CAST -> bits / REGISTER_BITS;
            case TRANSCENDENTAL -> family == Family.ASCEND950 ? 1 / 16.0 : 1 / 32.0;
            case REDUCE -> REDUCE_CYCLES * bits / REGISTER_BITS;
        };
    }
}
