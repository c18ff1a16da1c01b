package aicsim.kernel.program;

import aicsim.hardware.aicore.PipeKind;
import aicsim.input.Place;
import aicsim.kernel.program.formula.Formula;
import java.util.List;
import java.util.Optional;

/** One entry of a user's list of instructions, with calls written out. */
sealed interface Statement {
    /** The places of the variables that every formula has. Each level of loops has a place after them. */
    int CORE = 0;

    int HALF = 1;
    int FIRST_COUNTER = 2;

    /** Runs its body so many times, and counts them in a variable. A {@code when} is a loop of one turn or none. */
    record Loop(Formula count, int variable, List<Statement> body) implements Statement {}

    /**
     * Work for one pipe.
     *
     * @param number counts the commands of its listing
     * @param name for traces and messages; it has the line
     * @param unitFlag 1 where it is a tile's last MMAD, or the Fixpipe instruction that trails one
     * @param isFixed it is the same instruction whenever and wherever it runs
     */
    record Command(
            int number,
            String name,
            Place place,
            PipeKind pipe,
            Work work,
            List<Buffers.Access> accesses,
            Optional<Formula> unitFlag,
            boolean isFixed)
            implements Statement {
        boolean hasUnitFlag(long[] values) {
            return unitFlag.isPresent() && unitFlag.get().at(values) != 0;
        }
    }

    /** A set or a wait. */
    record Sync(int flag, boolean isSet) implements Statement {}

    /** A barrier of all cores. */
    record Meeting(String name, Place place) implements Statement {}

    /**
     * Heads the body of a loop that is inside no other. Its turns from {@code from} and below {@code to} are rounds.
     *
     * @param turn what each of them comes to
     */
    record Round(long from, long to, Tally turn) implements Statement {}
}
