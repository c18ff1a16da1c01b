package aicsim.kernel.program;

import aicsim.hardware.aicore.PipeKind;
import aicsim.input.Value;

/**
 * The instructions of one side, and what one run of them comes to.
 *
 * @param depth of its loops, the list itself counting as one
 * @param steps statements run, with flags and turns of loops
 * @param flops Cube's work
 * @param cubeSecondsAtPeak the time in which the whole chip could do that
 */
record Listing(Statement root, int depth, double steps, double flops, double cubeSecondsAtPeak) {
    Listing withRoot(Statement other) {
        return new Listing(other, depth, steps, flops, cubeSecondsAtPeak);
    }

    /** Keeps Cube busy for the given time. */
    static Listing ofTime(Value time) {
        long picos = Math.max(1, time.asPicos());
        return new Listing(
                new Statement.Work("busy", 1, unit -> unit.engine.hold(PipeKind.CUBE, "busy", picos)), 0, 1, 0, 0);
    }
}
