package aicsim.kernel.copy;

import aicsim.hardware.memory.Layout;
import aicsim.input.Fields;
import aicsim.input.Names;
import aicsim.input.Quantity;
import aicsim.kernel.Extents;
import aicsim.kernel.Kernel;
import aicsim.kernel.Op;
import aicsim.kernel.Operands;
import aicsim.kernel.Target;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** {@code op: copy}. */
public final class CopyOp implements Op {
    private static final List<String> ROLES = List.of("a", "c");
    private static final List<String> KEYS = Stream.of(
                    List.of("bytes", "m", "n", "dtype", "first_bytes", "to", "engine", "rate", "cores", "vector_cores"),
                    List.of("tile_elements", "tile_rows", "tile_columns", "ub_buffers", "access", "passes", "slices"),
                    Operands.keys(ROLES))
            .flatMap(List::stream)
            .toList();

    @Override
    public String name() {
        return "copy";
    }

    @Override
    public List<String> keys() {
        return KEYS;
    }

    @Override
    public List<String> sizeKeys() {
        return List.of("bytes", "m", "n");
    }

    @Override
    public Kernel plan(Fields keys, Target target) {
        Route route = Route.read(keys, target.chip());
        if (keys.has("tensor_c") && !route.writes()) {
            throw keys.error("tensor_c", "a copy to " + Names.of(route.to()) + " writes nothing; it reads tensor_a");
        }
        int units =
                switch (route.engines()) {
                    case NONE -> 1;
                    case CUBE -> target.narrowedBy(keys).cores();
                    case VECTOR, BOTH -> target.narrowedBy(keys).vectorCores(keys);
                };
        int slots = keys.integer("ub_buffers", 1, Extents.MAX_SLOTS).orElse(2);
        Layout tensor = Extents.bytesOrMatrix(keys);
        Walk walk =
                Walk.read(keys, CopyTiling.read(keys, tensor, route, target.chip(), units, route.writes() ? slots : 1));

        Set<String> bypass = Operands.readBypassAmong(keys, ROLES).orElse(Set.of());
        if (bypass.contains("a") && route.to() == Route.Destination.L2) {
            throw keys.error("bypass", "a prefetch that bypasses L2 would leave nothing there");
        }
        String size = keys.has("bytes")
                ? Quantity.CAPACITY.format((double) tensor.bytes())
                : tensor.rows() + "x" + tensor.columns() + " " + Extents.type(keys);
        String part = keys.text("first_bytes")
                .map(first -> "the first " + first + " of ")
                .orElse("");
        String summary = part + size + " to " + route.to();
        return new Copy(summary, route, walk, walk.busyUnits(units), slots, bypass, new Operands(keys, bypass));
    }
}
