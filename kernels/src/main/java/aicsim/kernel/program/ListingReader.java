package aicsim.kernel.program;

import static aicsim.kernel.program.InstructionKeys.AS;
import static aicsim.kernel.program.InstructionKeys.BYTES;
import static aicsim.kernel.program.InstructionKeys.CYCLES;
import static aicsim.kernel.program.InstructionKeys.DO;
import static aicsim.kernel.program.InstructionKeys.DTYPE;
import static aicsim.kernel.program.InstructionKeys.DTYPE_OUT;
import static aicsim.kernel.program.InstructionKeys.ELEMENTS;
import static aicsim.kernel.program.InstructionKeys.M;
import static aicsim.kernel.program.InstructionKeys.N;
import static aicsim.kernel.program.InstructionKeys.TILE;
import static aicsim.kernel.program.InstructionKeys.TIME;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Figure;
import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.Names;
import aicsim.input.Value;
import aicsim.kernel.Extents;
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
        LOAD(InstructionKeys.LOAD, BYTES, M, N, TILE),
        STORE(InstructionKeys.STORE, BYTES, M, N, TILE),
        COPY(InstructionKeys.COPY, BYTES),
        MMAD(InstructionKeys.MMAD, DTYPE),
        COMPUTE(InstructionKeys.COMPUTE, ELEMENTS, DTYPE, DTYPE_OUT),
        BUSY(InstructionKeys.BUSY, CYCLES, TIME),
        SET(InstructionKeys.SET),
        WAIT(InstructionKeys.WAIT),
        LOOP(InstructionKeys.LOOP, AS, DO);

        @SuppressWarnings("ImmutableEnumChecker") // Never written.
        private final Key<?>[] keys;

        Verb(Key<?>... keys) {
            this.keys = keys;
        }

        static Verb of(Fields instruction) {
            for (Verb verb : values()) {
                if (instruction.keys().contains(Names.of(verb))) {
                    instruction.allowOnly(verb.keys);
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
            case SET -> new Statement.Sync(flags.set(argument, side, times), true);
            case WAIT -> new Statement.Sync(flags.await(argument, side, times), false);
            case LOOP -> loop(keys.read(InstructionKeys.LOOP), keys.get(AS), keys.read(DO), times);
        };
    }

    private Statement move(String name, boolean isStore, Value role, Fields keys) {
        DeclaredTensors.Tiles tiles = tensors.tiles(role, keys);
        Figure cubeBuffer = isStore ? Figure.L0C_SIZE : Figure.L1_SIZE;
        Extents.requireRoom(
                keys,
                isStore ? InstructionKeys.STORE : InstructionKeys.LOAD,
                "this tile",
                tiles.bytes(),
                chip,
                side == CoreKind.CUBE ? cubeBuffer : Figure.UB_SIZE);
        return new Statement.Move(name, isStore, tiles, keys.get(TILE).map(tile -> Formula.read(tile, variables)));
    }
}
