package aicsim.kernel.program;

import aicsim.hardware.aicore.PipeKind;
import aicsim.kernel.program.formula.Formula;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The instructions of one side.
 *
 * @param pipes those that they name, in the order of their numbers
 * @param commands how many there are, in all its loops
 * @param round the head of the loop whose turns a sampled run may leave out
 */
record Listing(List<Statement> body, Set<PipeKind> pipes, int commands, Optional<Statement.Round> round) {
    /** Keeps Cube busy for the given time. */
    static Listing ofTime(Formula picos) {
        Work work = new OnChipWork.Busy(PipeKind.CUBE, picos, 1);
        Statement busy = new Statement.Command(
                0, "busy", picos.text().place(), PipeKind.CUBE, work, List.of(), Optional.empty(), false);
        return new Listing(List.of(busy), Set.of(PipeKind.CUBE), 1, Optional.empty());
    }
}
