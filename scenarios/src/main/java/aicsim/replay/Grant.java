package aicsim.replay;

import aicsim.hardware.aicore.Unit;
import aicsim.hardware.chip.Chip;
import aicsim.kernel.Kernel;
import it.unimi.dsi.fastutil.ints.IntList;

/**
 * A step has just got its cores.
 *
 * @param coreIds those that it got
 * @param waitPicos for so long it had waited for them
 * @param launchPicos what is left of its launch
 */
record Grant(Step step, IntList coreIds, long waitPicos, long launchPicos) {
    /** The fixed part of a launch needs no core, so it goes on while the kernel waits. Starting each core does not. */
    static Grant of(Step step, Chip chip, IntList coreIds, long waitPicos) {
        Kernel kernel = step.plan().kernel();
        long whole = kernel.launchPicos(chip);
        long fixed = Math.min(whole, kernel.engines().launchPicos(chip));
        return new Grant(step, coreIds, waitPicos, whole - Math.min(fixed, waitPicos));
    }

    /**
     * The unit that would have done this one's work on an empty chip. Accounts are kept under it, so that those of executions
     * which got different cores add up.
     */
    Unit onEmptyChip(Unit unit) {
        return unit.kind() == Unit.Kind.DMA || step.cores().limit().isEmpty()
                ? unit
                : new Unit(unit.stream(), step.cores().ids().getInt(coreIds.indexOf(unit.core())), unit.kind());
    }
}
