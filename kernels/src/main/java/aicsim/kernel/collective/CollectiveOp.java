package aicsim.kernel.collective;

import static aicsim.kernel.KernelKeys.BYPASS;
import static aicsim.kernel.KernelKeys.L2;
import static aicsim.kernel.KernelKeys.TENSOR_A;
import static aicsim.kernel.KernelKeys.TENSOR_C;

import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.input.Names;
import aicsim.input.Type;
import aicsim.kernel.Kernel;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.Op;
import aicsim.kernel.Operands;
import aicsim.kernel.Target;
import java.util.List;
import java.util.Set;

/** {@code op: all_reduce}, {@code all_gather}, {@code reduce_scatter} or {@code all_to_all}. */
public final class CollectiveOp implements Op {
    private static final List<String> ROLES = List.of("a", "c");

    private static final KeyTable TABLE = new KeyTable("collective");
    public static final Key<Long> BYTES = TABLE.required(
            "bytes",
            KernelKeys.BYTES.asSize(),
            "The whole buffer: the output of `all_gather`, and the input of the others");
    public static final Key<Integer> RANKS = TABLE.required("ranks", Type.whole(2, 1 << 20), "The size of the group");
    public static final Key<Double> LINK_BW = TABLE.required(
            "link_bw",
            KernelKeys.RATE,
            "What one rank can send over all its links together, and at the same time receive");
    public static final Key<Long> LINK_LATENCY =
            TABLE.withDefault("link_latency", Type.TIME, 0L, "Paid once in each step");
    public static final Key<Fabric> FABRIC = TABLE.withDefault(
            "fabric",
            Type.choice(Fabric.class),
            Fabric.DIRECT,
            "`direct`: a link to every peer. `packet`: a switch. `circuit`: a switch that is set up for each new peer, as optical ones are.");
    public static final Key<Long> RECONFIGURE =
            TABLE.optional("reconfigure", Type.TIME, "required for `circuit`", "The time to set up a circuit");

    static {
        TABLE.including(List.of(L2, BYPASS, TENSOR_A, TENSOR_C));
    }

    /** How a rank reaches the others. */
    public enum Fabric {
        /** Over a link to each. */
        DIRECT,
        /** Through a switch, to one after another. */
        PACKET,
        /** Through a switch that has to be set up for each new peer. */
        CIRCUIT
    }

    private final Exchange exchange;

    public CollectiveOp(Exchange exchange) {
        this.exchange = exchange;
    }

    @Override
    public String name() {
        return Names.of(exchange);
    }

    @Override
    public KeyTable keys() {
        return TABLE;
    }

    @Override
    public Kernel plan(Fields keys, Target target) {
        Set<String> bypass = Operands.readBypassAmong(keys, ROLES).orElse(Set.copyOf(ROLES));
        long bytes = keys.read(BYTES);
        return new Collective(exchange, Interconnect.read(keys), bytes, bypass, new Operands(keys, bypass));
    }
}
