package aicsim.kernel.program;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Figure;
import aicsim.input.Fields;
import aicsim.input.Names;
import aicsim.input.Value;
import aicsim.kernel.Extents;
import aicsim.kernel.Kernel;
import aicsim.kernel.Target;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the instructions of one side, and refuses any that its core could not run. */
final class ListingReader {
    /** What an instruction does; its key holds the main argument. */
    private enum Verb {
        LOAD("bytes m n tile"),
        STORE("bytes m n tile"),
        COPY("bytes"),
        MMAD("dtype"),
        COMPUTE("elements dtype dtype_out"),
        BUSY("cycles time"),
        SET(""),
        WAIT(""),
        LOOP("as do");

        private final String otherKeys;

        Verb(String otherKeys) {
            this.otherKeys = otherKeys;
        }

        static Verb of(Fields instruction) {
            for (Verb verb : values()) {
                if (instruction.keys().contains(Names.of(verb))) {
                    instruction.allowOnly(List.of(
                            (Names.of(verb) + " " + verb.otherKeys).strip().split(" ", -1)));
                    return verb;
                }
            }
            String first = instruction.keys().stream().findFirst().orElse("");
            throw instruction
                    .place()
                    .error("unknown instruction " + Names.quote(first) + "; "
                            + Names.hint(first, Names.ofAll(values())));
        }
    }

    private final CoreKind side;
    private final Chip chip;
    private final DeclaredTensors tensors;
    private final Flags flags;
    private final OnChipReader onChip;
    private final Map<String, Integer> variables = new LinkedHashMap<>();
    private int depth;
    private int deepest;
    private double steps;

    ListingReader(CoreKind side, Target target, DeclaredTensors tensors, Flags flags) {
        this.side = side;
        this.chip = target.chip();
        this.tensors = tensors;
        this.flags = flags;
        this.onChip = new OnChipReader(side, chip);
        UnitState.FIXED_VARIABLES.forEach(name -> variables.put(name, variables.size()));
    }

    Listing read(Value list) {
        Statement root = loop(1, Optional.empty(), list, 1);
        return new Listing(root, deepest, steps, onChip.flops(), onChip.cubeSecondsAtPeak());
    }

    private Statement loop(long count, Optional<Value> counter, Value list, double times) {
        if (!list.isList() || list.asList().isEmpty()) {
            throw list.error("expected a list of instructions; start each with '- '");
        }
        int place = UnitState.FIXED_VARIABLES.size() + depth;
        counter.ifPresent(name -> {
            if (variables.putIfAbsent(Identifiers.name(name.asText(), name), place) != null) {
                throw name.error(Names.quote(name.asText()) + " is a variable already");
            }
        });
        deepest = Math.max(deepest, ++depth);
        List<Statement> body = new ArrayList<>();
        for (Value instruction : list.asList()) {
            body.add(statement(instruction.asFields(), times * (double) count));
        }
        depth--;
        counter.ifPresent(name -> variables.remove(name.asText()));
        return new Statement.Loop(count, place, List.copyOf(body));
    }

    private Statement statement(Fields keys, double times) {
        Verb verb = Verb.of(keys);
        Value argument = keys.require(Names.of(verb));
        String name = Names.of(verb) + " " + argument.asText() + " at " + Identifiers.line(argument.place());
        steps += Math.max(1, times);
        return switch (verb) {
            case LOAD, STORE -> move(name, verb == Verb.STORE, argument, keys);
            case COPY -> new Statement.Work(name, times, onChip.copy(argument, keys));
            case MMAD -> new Statement.Work(name, times, onChip.mmad(argument, keys, times));
            case COMPUTE -> new Statement.Work(name, times, onChip.compute(argument, keys));
            case BUSY -> new Statement.Work(name, times, onChip.busy(argument, keys));
            case SET -> new Statement.Sync(flags.set(argument, side, times), BoundedFlag::set);
            case WAIT -> new Statement.Sync(flags.await(argument, side, times), BoundedFlag::await);
            case LOOP -> loop(argument.asInt(0, Kernel.MAX_SIZE), keys.get("as"), keys.require("do"), times);
        };
    }

    private Statement move(String name, boolean isStore, Value role, Fields keys) {
        DeclaredTensors.Tiles tiles = tensors.tiles(role, keys);
        Figure cubeBuffer = isStore ? Figure.L0C_SIZE : Figure.L1_SIZE;
        Extents.requireRoom(
                keys,
                role.key(),
                "this tile",
                tiles.bytes(),
                chip,
                side == CoreKind.CUBE ? cubeBuffer : Figure.UB_SIZE);
        return new Statement.Move(name, isStore, tiles, keys.get("tile").map(tile -> Formula.read(tile, variables)));
    }
}
