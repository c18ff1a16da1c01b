package aicsim.kernel.collective;

import aicsim.input.Fields;
import aicsim.input.Names;
import aicsim.kernel.Extents;
import aicsim.kernel.Kernel;
import aicsim.kernel.Op;
import aicsim.kernel.Operands;
import aicsim.kernel.Target;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** {@code op: all_reduce}, {@code all_gather}, {@code reduce_scatter} or {@code all_to_all}. */
public final class CollectiveOp implements Op {
    private static final List<String> ROLES = List.of("a", "c");
    private static final List<String> KEYS = Stream.concat(
                    Stream.of("bytes", "ranks", "link_bw", "link_latency", "fabric", "reconfigure"),
                    Operands.keys(ROLES).stream())
            .toList();

    private final Exchange exchange;

    private CollectiveOp(Exchange exchange) {
        this.exchange = exchange;
    }

    public static List<Op> all() {
        return Stream.of(Exchange.values()).<Op>map(CollectiveOp::new).toList();
    }

    @Override
    public String name() {
        return Names.of(exchange);
    }

    @Override
    public List<String> keys() {
        return KEYS;
    }

    @Override
    public List<String> sizeKeys() {
        return List.of("bytes");
    }

    @Override
    public Kernel plan(Fields keys, Target target) {
        Set<String> bypass = Operands.readBypassAmong(keys, ROLES).orElse(Set.copyOf(ROLES));
        long bytes = Extents.bytes(keys.require("bytes"), 1);
        return new Collective(exchange, Interconnect.read(keys), bytes, bypass, new Operands(keys, bypass));
    }
}
