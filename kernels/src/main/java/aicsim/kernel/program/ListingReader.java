package aicsim.kernel.program;

import static aicsim.kernel.program.InstructionKeys.AS;
import static aicsim.kernel.program.InstructionKeys.BUSY;
import static aicsim.kernel.program.InstructionKeys.COPY;
import static aicsim.kernel.program.InstructionKeys.DO;
import static aicsim.kernel.program.InstructionKeys.UNIT_FLAG;
import static aicsim.kernel.program.InstructionKeys.WITH;

import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.Chip;
import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.Names;
import aicsim.input.Place;
import aicsim.input.Value;
import aicsim.kernel.Kernel;
import aicsim.kernel.program.formula.Formula;
import aicsim.kernel.program.formula.Scope;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads the instructions of one side, and refuses any that are not its core's. Their sizes are the {@link Census}'s to judge. */
final class ListingReader {
    /** With calls written out, which could double them at each level. */
    private static final int MOST_STATEMENTS = 250_000;

    private static final int MOST_LEVELS = 32;

    private record Call(String name, Place place) {}

    private final CoreKind side;
    private final Chip chip;
    private final Declarations declared;
    private final Set<PipeKind> pipes = EnumSet.noneOf(PipeKind.class);

    /** The innermost first. */
    private final Deque<Call> calls = new ArrayDeque<>();

    private int loops;
    private int levels;
    private int statements;
    private int commands;

    ListingReader(CoreKind side, Chip chip, Declarations declared) {
        this.side = side;
        this.chip = chip;
        this.declared = declared;
    }

    Listing read(Value list) {
        return new Listing(block(list, declared.parameters.scope), pipes, commands, Optional.empty());
    }

    private List<Statement> block(Value list, Scope scope) {
        if (!list.isList() || list.asList().isEmpty()) {
            throw list.error("expected a list of instructions; start each with '- '");
        }
        if (++levels > MOST_LEVELS) {
            throw list.error("loops and calls are nested past the limit of " + MOST_LEVELS + " levels");
        }
        List<Statement> body = new ArrayList<>();
        for (Value instruction : list.asList()) {
            if (++statements > MOST_STATEMENTS) {
                throw instruction.error("with its calls written out, the list is past the limit of " + MOST_STATEMENTS
                        + " instructions");
            }
            body.addAll(statements(Verb.of(instruction), instruction.asFields(), scope));
        }
        levels--;
        return List.copyOf(body);
    }

    private List<Statement> statements(Verb verb, Fields written, Scope scope) {
        Place place = written.require(Names.of(verb)).place();
        Fields keys = written;
        for (Key<?> key : InstructionKeys.NAMING) {
            keys = written.written(key).map(scope::passed).map(keys::with).orElse(keys);
        }
        Value argument = keys.require(Names.of(verb));
        return switch (verb) {
            case LOAD, STORE, COPY, MMAD, COMPUTE, BUSY -> List.of(command(verb, argument, place, keys, scope));
            case SET, WAIT -> List.of(sync(argument, verb == Verb.SET, place));
            case BARRIER -> {
                keys.read(InstructionKeys.BARRIER);
                yield List.of(new Statement.Meeting("barrier at " + line(place), place));
            }
            case LOOP -> List.of(loop(scope.whole(argument, 0, Kernel.MAX_SIZE), keys, scope));
            case WHEN -> when(scope.whole(argument).truth(), keys, scope);
            case CALL -> call(argument, keys, scope);
        };
    }

    private Statement loop(Formula count, Fields keys, Scope scope) {
        int variable = Statement.FIRST_COUNTER + loops++;
        Scope inside = keys.get(AS)
                .map(name -> scope.withVariable(Identifiers.newVariable(name.asText(), name, scope), variable))
                .orElse(scope);
        Statement loop = new Statement.Loop(count, variable, block(keys.read(DO), inside));
        loops--;
        return loop;
    }

    /** One that the parameters decide leaves no trace. It is read all the same, so that a slip in it shows at once. */
    private List<Statement> when(Formula truth, Fields keys, Scope scope) {
        if (truth.constant().isEmpty()) {
            return List.of(loop(truth, keys, scope));
        }
        Set<PipeKind> before = Set.copyOf(pipes);
        List<Statement> body = block(keys.read(DO), scope);
        if (truth.constant().getAsLong() == 1) {
            return body;
        }
        pipes.retainAll(before);
        return List.of();
    }

    /** The list sees its arguments, and none of the caller's counters. */
    private List<Statement> call(Value name, Fields keys, Scope caller) {
        Value list = declared.lists.find(name);
        if (calls.stream().anyMatch(call -> call.name().equals(name.asText()))) {
            throw name.error(name.asText() + " would call itself");
        }
        Optional<Fields> arguments = keys.get(WITH);
        Scope inside = declared.parameters.scope;
        for (Value argument : arguments.map(Fields::values).orElse(List.of())) {
            inside = inside.withArgument(Identifiers.newVariable(argument.key(), argument, inside), argument, caller);
        }
        calls.push(new Call(name.asText(), name.place()));
        List<Statement> body = block(list, inside);
        calls.pop();
        for (String argument : arguments.map(Fields::keys).orElse(Set.of())) {
            if (!inside.isUsed(argument)) {
                arguments.get().setAside(argument, "as an argument that " + name.asText() + " does not use");
            }
        }
        return body;
    }

    private Statement sync(Value flag, boolean isSet, Place place) {
        Flags.Spec spec = isSet ? declared.flags.set(flag, side) : declared.flags.await(flag, side, line(place));
        pipes.add(isSet ? spec.from() : spec.to());
        return new Statement.Sync(spec.number(), isSet);
    }

    private Statement command(Verb verb, Value argument, Place place, Fields keys, Scope scope) {
        PipeKind pipe = pipeOf(verb, argument, keys);
        pipes.add(pipe);
        List<Buffers.Access> accesses = declared.buffers.accesses(keys, pipe, scope);
        WorkReader reader = new WorkReader(keys, scope, new Room(chip, keys, accesses));
        Work work =
                switch (verb) {
                    case COPY -> reader.copy();
                    case MMAD -> reader.mmad();
                    case COMPUTE -> reader.compute(declared.parameters.constants);
                    case BUSY -> reader.busy(pipe);
                    default -> {
                        boolean isStore = verb == Verb.STORE;
                        Storage onChip = Storage.reachedBy(pipe, !isStore).get(0);
                        yield reader.move(declared.tensors.section.find(argument), argument, isStore, onChip);
                    }
                };
        if (keys.has(UNIT_FLAG) && pipe != PipeKind.CUBE && pipe != PipeKind.FIXPIPE) {
            throw keys.error(UNIT_FLAG, "only cube and fixpipe have one, and this runs on " + Names.of(pipe));
        }
        Optional<Formula> unitFlag =
                keys.get(UNIT_FLAG).map(text -> scope.whole(text).truth());
        String what = argument.isText()
                ? argument.asText()
                : ((OnChipWork.Compute) work).function().toString();
        String name = Names.of(verb) + " " + what + " at " + line(place);
        boolean isFixed = work instanceof OnChipWork
                && work.sizes().stream().allMatch(size -> size.constant().isPresent());
        return new Statement.Command(commands++, name, place, pipe, work, accesses, unitFlag, isFixed);
    }

    private PipeKind pipeOf(Verb verb, Value argument, Fields keys) {
        boolean isCube = side == CoreKind.CUBE;
        return switch (verb) {
            case LOAD -> isCube ? PipeKind.MTE2 : PipeKind.VECTOR_MTE2;
            case STORE -> isCube ? PipeKind.FIXPIPE : PipeKind.MTE3;
            case COPY -> side.requirePipe(keys.read(COPY).pipe, argument, "a copy to " + keys.read(COPY) + " runs on");
            case MMAD -> side.requirePipe(PipeKind.CUBE, argument, "it runs on");
            case COMPUTE -> side.requirePipe(PipeKind.VECTOR, argument, "it runs on");
            default ->
                keys.read(BUSY) == PipeKind.SCALAR
                        ? side.scalar()
                        : side.requirePipe(keys.read(BUSY), argument, "it names");
        };
    }

    /** The line of an instruction, and those of the calls that lead to it. */
    private String line(Place place) {
        return Identifiers.line(place)
                + calls.stream()
                        .map(call -> " via " + Identifiers.line(call.place()))
                        .collect(Collectors.joining());
    }
}
