package aicsim.replay;

import aicsim.hardware.chip.Chip;
import aicsim.kernel.Kernel;
import it.unimi.dsi.fastutil.ints.IntList;

/**
 * A step has just got its cores.
 *
 * @param waitPicos for so long it had waited for them
 * @param launchPicos what is left of its launch
 */
record Grant(IntList coreIds, long waitPicos, long launchPicos) {
    /** The fixed part of a launch needs no core, so it goes on while the kernel waits. Starting each core does not. */
    static Grant of(Kernel kernel, Chip chip, IntList coreIds, long waitPicos) {
        long whole = kernel.launchPicos(chip);
        long fixed = Math.min(whole, kernel.engines().launchPicos(chip));
        return new Grant(coreIds, waitPicos, whole - Math.min(fixed, waitPicos));
    }
}
