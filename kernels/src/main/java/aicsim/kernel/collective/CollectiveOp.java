package aicsim.kernel.collective;

import aicsim.hardware.Ints;
import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.input.KeyValues;
import aicsim.input.Names;
import aicsim.input.Quantity;
import aicsim.input.Type;
import aicsim.kernel.Carrier;
import aicsim.kernel.Kernel;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.Op;
import aicsim.kernel.Operands;
import aicsim.kernel.Target;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** {@code op: all_reduce}, {@code all_gather}, {@code reduce_scatter} or {@code all_to_all}. */
public final class CollectiveOp implements Op {
    static final List<String> ROLES = List.of("a", "c");

    private static final KeyTable TABLE = new KeyTable("collective");
    public static final Key<Long> BYTES = TABLE.required(
            "bytes",
            KernelKeys.BYTES.asSize(),
            "The whole buffer: the output of `all_gather`, and the input of the others");
    static final Key<Carrier> ENGINE = TABLE.withDefault(
            "engine",
            Type.choice(Carrier.class),
            Carrier.DMA,
            "`cores`: vector cores send, one for each rank unless `vector_cores` is given, and other kernels compete for them");
    static final Key<Algorithm> ALGORITHM = TABLE.optional(
            "algorithm",
            Type.choice(Algorithm.class),
            "[by size](#calibrated-timing); `low_latency` on the cores",
            "`bulk` starts slowly and fills the link; it needs the DMA engine");

    static {
        TABLE.including(Interconnect.TABLE.keys())
                .including(KernelKeys.TABLE.keys().stream()
                        .filter(key -> !key.equals(KernelKeys.TENSOR_B))
                        .toList());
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
        Interconnect network = Interconnect.read(keys, target.chip());
        long chunk = Ints.ceilDiv(bytes, network.ranks());
        Message message = new Message(
                name() + " " + Quantity.CAPACITY.format((double) bytes),
                exchange,
                bytes,
                exchange == Exchange.ALL_GATHER ? chunk : bytes,
                exchange == Exchange.REDUCE_SCATTER ? chunk : bytes,
                0);

        Carrier carrier = keys.read(ENGINE);
        int cores = carrier == Carrier.CORES ? vectorCores(keys, target, network.ranks()) : 0;
        if (carrier == Carrier.DMA) {
            Stream.of(KernelKeys.CORES, KernelKeys.VECTOR_CORES)
                    .forEach(key -> keys.setAside(key, "without 'engine: cores'"));
        }
        Algorithm algorithm = keys.get(ALGORITHM)
                .orElse(cores > 0 ? Algorithm.LOW_LATENCY : Algorithm.usual(exchange, chunk, network.ranks()));
        if (cores > 0 && algorithm == Algorithm.BULK) {
            throw keys.error(ALGORITHM, "bulk runs on the DMA engine, not on the cores");
        }

        KeyValues chosen = KeyValues.of(Interconnect.FABRIC, network.fabric())
                .with(KernelKeys.BYPASS, bypass)
                .with(ENGINE, carrier)
                .with(ALGORITHM, algorithm);
        return new Collective(
                new Protocol(message, network, algorithm, cores),
                target.chip(),
                cores > 0 ? chosen.with(KernelKeys.VECTOR_CORES, cores) : chosen,
                new Operands(keys, bypass));
    }

    private static int vectorCores(Fields keys, Target target, int ranks) {
        int allowed = target.narrowedBy(keys).vectorCores(keys);
        return keys.has(KernelKeys.VECTOR_CORES) ? allowed : Math.min(allowed, ranks);
    }
}
