package aicsim.validate;

import aicsim.input.Names;

/** A broken invariant, with the figures that show it. */
public record Violation(Invariant invariant, String detail) {
    @Override
    public String toString() {
        return Names.of(invariant) + ": " + detail;
    }
}
