package aicsim.kernel.program;

import aicsim.input.Fields;
import aicsim.input.Names;
import aicsim.kernel.Kernel;
import aicsim.kernel.Op;
import aicsim.kernel.Operands;
import aicsim.kernel.Target;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** {@code op: program}. */
public final class ProgramOp implements Op {
    private static final List<String> KEYS = Stream.concat(
                    Stream.of("cube", "vector", "flags", "tensors", "time", "cores"),
                    Operands.keys(DeclaredTensors.USUAL_ROLES).stream())
            .toList();

    @Override
    public String name() {
        return "program";
    }

    @Override
    public List<String> keys() {
        return KEYS;
    }

    @Override
    public List<String> sizeKeys() {
        return List.of();
    }

    @Override
    public Kernel plan(Fields keys, Target target) {
        if (keys.has("time") == (keys.has("cube") || keys.has("vector"))) {
            throw keys.error("time", "a program has either a time, or instructions under 'cube', 'vector' or both");
        }
        Target narrowed = target.narrowedBy(keys);
        DeclaredTensors tensors = new DeclaredTensors(keys);
        Flags flags = new Flags(keys);
        Map<CoreKind, Listing> listings = new EnumMap<>(CoreKind.class);
        keys.get("time").ifPresent(time -> listings.put(CoreKind.CUBE, Listing.ofTime(time)));
        for (CoreKind side : CoreKind.values()) {
            keys.get(Names.of(side))
                    .ifPresent(
                            list -> listings.put(side, new ListingReader(side, narrowed, tensors, flags).read(list)));
        }
        flags.requireSetsTaken();
        return new UserKernel(keys.place(), narrowed, listings, tensors.uses(), flags.all());
    }
}
