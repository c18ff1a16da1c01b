package aicsim.kernel.program;

import aicsim.input.Place;
import aicsim.input.Warnings;
import aicsim.kernel.program.Statement.Command;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Refuses a program that has a race on any core. Of the cores that use the same slots in the same order, one is run. */
final class RaceCheck extends Survey {
    private RaceCheck() {
        super(Double.POSITIVE_INFINITY);
    }

    /** Warns of what it cannot check: instructions that name no slot, and all that lies beyond so many statements. */
    static Warnings of(Place place, Map<CoreKind, Listing> listings, List<Flags.Spec> flags, int cores, double effort) {
        List<Command> commands = listings.values().stream()
                .flatMap(listing -> commands(listing.body()))
                .toList();
        Set<Storage> checked = commands.stream().flatMap(RaceCheck::named).collect(Collectors.toSet());
        if (checked.isEmpty()) {
            return Warnings.NONE;
        }
        Warnings gaps = commands.stream().map(command -> gap(command, checked)).reduce(Warnings.NONE, Warnings::and);
        double left = effort;
        for (Cores alike : new RaceCheck().alikeCores(listings.values(), cores)) {
            SlotHistory history = new SlotHistory(alike.first());
            left -= (double) new HappensBefore(listings, flags, alike.first(), history).run(left);
            history.requireFilled();
            if (left <= 0) {
                return gaps.and(Warnings.remark(
                        place,
                        "races",
                        "buffers: the check for races stopped part of the way through core " + alike.first() + "; "
                                + UserKernel.MORE_EFFORT));
            }
        }
        return gaps;
    }

    private static Stream<Command> commands(List<Statement> body) {
        return body.stream()
                .flatMap(statement ->
                        statement instanceof Statement.Loop loop ? commands(loop.body()) : Stream.of(statement))
                .filter(Command.class::isInstance)
                .map(Command.class::cast);
    }

    private static Stream<Storage> named(Command command) {
        return command.accesses().stream().map(access -> access.buffer().storage());
    }

    /** A forgotten {@code reads} would hide a race. */
    private static Warnings gap(Command command, Set<Storage> checked) {
        return command.work().storages().stream()
                .filter(storage -> checked.contains(storage) && named(command).noneMatch(storage::equals))
                .map(storage -> Warnings.remark(
                        command.place(),
                        "slots of " + storage,
                        command.name() + " names no slot in " + storage
                                + ", so its races there go unseen; give it 'reads' or 'writes'"))
                .reduce(Warnings.NONE, Warnings::and);
    }

    @Override
    boolean isSteady(Command command, long varying) {
        return command.unitFlag().stream().allMatch(flag -> isSteady(flag, varying))
                && command.accesses().stream().allMatch(access -> isSteady(access.slot(), varying));
    }
}
