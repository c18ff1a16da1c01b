package aicsim.kernel.program;

import aicsim.input.Names;
import aicsim.input.Place;
import aicsim.input.Warnings;
import aicsim.kernel.Extents;
import aicsim.kernel.program.Statement.Command;
import aicsim.kernel.program.formula.Bounds;
import aicsim.kernel.program.formula.Formula;
import java.util.BitSet;
import java.util.List;

/** Warns of each {@code tile} that lies outside its tensor, on any core and in any turn. */
final class WrapCheck extends Survey {
    private final BitSet found = new BitSet();
    private Warnings warnings = Warnings.NONE;

    private WrapCheck(double effort) {
        super(effort);
    }

    static Warnings of(CoreKind side, Listing listing, int cores, double effort) {
        WrapCheck check = new WrapCheck(effort);
        for (Cores alike : check.alikeCores(List.of(listing), cores)) {
            for (int half = 0; half < side.unitsPerCore(); half++) {
                check.walk(listing.body(), alike.first(), half);
            }
        }
        check.unfinished()
                .ifPresent(loop -> check.warn(
                        loop.count().text().place(),
                        "loop: only its first turns were checked for tiles outside their tensors; "
                                + UserKernel.MORE_EFFORT));
        return check.warnings;
    }

    @Override
    boolean isSteady(Command command, long varying) {
        if (!(command.work() instanceof Move move) || move.tile().isEmpty() || found.get(command.number())) {
            return true;
        }
        Formula tile = move.tile().get();
        if (!tile.uses(varying) && !move.rows().uses(varying) && !move.columns().uses(varying)) {
            return true;
        }
        Bounds numbers = boundsOf(tile);
        return numbers.low() >= 0 && numbers.high() < move.tiles(largest(move.rows()), largest(move.columns()));
    }

    private long largest(Formula side) {
        return Math.max(1, Math.min(boundsOf(side).high(), Extents.MAX_ELEMENTS));
    }

    @Override
    void visit(Statement statement, double times) {
        if (statement instanceof Command command
                && command.work() instanceof Move move
                && move.tile().isPresent()
                && !found.get(command.number())) {
            Formula tile = move.tile().get();
            long number = tile.at(values);
            long tiles = move.tiles(move.rows().at(values), move.columns().at(values));
            if (number < 0 || number >= tiles) {
                found.set(command.number());
                warn(
                        tile.text().place(),
                        "tile: " + Names.quote(tile.text().asText()) + " is " + number + tile.where(values) + ", but "
                                + move.tensor().role() + " has tiles 0 to " + (tiles - 1)
                                + ", so it wraps round; if that is meant, write (...) % " + tiles);
            }
        }
    }

    private void warn(Place place, String text) {
        warnings = warnings.and(Warnings.remark(place, "tile on line " + place.line(), text));
    }
}
