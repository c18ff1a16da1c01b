package aicsim.kernel;

import aicsim.hardware.Ints;
import aicsim.hardware.aicore.VectorOp;
import aicsim.hardware.chip.Family;

/**
 * What each element goes through on one family's Vector.
 *
 * @param bits the width of the type in which it is computed
 * @param casts to and from that type
 */
public record VectorSteps(Family family, int bits, int arithmetic, int transcendental, int casts) {
    public int count() {
        return arithmetic + transcendental + casts;
    }

    /** The elements that a register holds. */
    public int lanes() {
        return VectorOp.lanes(bits);
    }

    /**
     * Cycles on one vector core. Fused steps share the issue ports, but data passes through no faster than a register
     * per cycle.
     *
     * @param conflictCycles added to each register of an arithmetic step; 0 gives the data sheet's rate
     */
    public double cyclesPerElement(boolean fused, double conflictCycles) {
        double inTurn = arithmetic * (1 + conflictCycles) * VectorOp.ARITHMETIC.cyclesPerElement(family, bits)
                + transcendental * VectorOp.TRANSCENDENTAL.cyclesPerElement(family, bits)
                + casts * VectorOp.CAST.cyclesPerElement(family, bits);
        return Math.max(inTurn / (fused ? VectorOp.issuePorts(family) : 1), 1.0 / lanes());
    }

    /** A row takes whole registers at this rate, and so many reductions across their lanes. */
    public double cyclesPerRow(long length, double perElement, int reductions) {
        return (double) Ints.up(length, lanes()) * perElement
                + reductions * lanes() * VectorOp.REDUCE.cyclesPerElement(family, bits);
    }
}
