package aicsim.kernel.program;

import aicsim.core.pipe.Instruction;
import aicsim.kernel.program.formula.Formula;
import java.util.List;

/** What a command does, for any values of the variables. */
interface Work {
    /** The formulas that decide how much it does. */
    List<Formula> sizes();

    /** The buffers on the chip that it uses. */
    List<Storage> storages();

    /** Adds it to the tally so many times, or refuses it if the core could not run it with these values. */
    void count(Tally tally, long[] values, double times);

    /** Its instruction, for the unit's values as they stand. */
    Instruction make(String name, UnitProgram unit);
}
