package aicsim.kernel.collective;

import aicsim.hardware.chip.DataType;
import aicsim.hardware.memory.Layout;
import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.input.KeyValues;
import aicsim.input.Type;
import aicsim.kernel.Extents;
import aicsim.kernel.Kernel;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.Op;
import aicsim.kernel.Operands;
import aicsim.kernel.Target;
import java.util.Set;

/** {@code op: moe_dispatch}, which sends tokens to their experts, or {@code moe_combine}, which brings them back. */
public final class MoeExchangeOp implements Op {
    public static final Op DISPATCH = new MoeExchangeOp("moe_dispatch", true);
    public static final Op COMBINE = new MoeExchangeOp("moe_combine", false);

    private static final KeyTable TABLE = new KeyTable("moe_exchange");
    public static final Key<Long> TOKENS = TABLE.required("tokens", KernelKeys.SIZE, "The rank's own tokens");
    public static final Key<Long> HIDDEN = TABLE.required("hidden", KernelKeys.SIDE, "The elements of one token");
    public static final Key<Integer> TOP_K =
            TABLE.required("top_k", Type.whole(1, 1024), "To how many experts each token goes");
    public static final Key<DataType> DTYPE =
            TABLE.withDefault("dtype", KernelKeys.DATA_TYPE, DataType.BF16, "The type in which tokens travel");

    static {
        TABLE.including(Interconnect.TABLE.keys())
                .including(KernelKeys.TABLE.keys().stream()
                        .filter(key -> !key.equals(KernelKeys.TENSOR_B))
                        .toList());
    }

    private final String name;
    private final boolean isDispatch;

    private MoeExchangeOp(String name, boolean isDispatch) {
        this.name = name;
        this.isDispatch = isDispatch;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public KeyTable keys() {
        return TABLE;
    }

    /** Routing is taken to be even, so the rank receives as many copies as it sends. */
    @Override
    public Kernel plan(Fields keys, Target target) {
        DataType type = keys.read(DTYPE);
        int copies = keys.read(TOP_K);
        Layout tokens = Extents.matrix(keys, TOKENS, HIDDEN, type);
        long all = copies * tokens.bytes();
        String summary = name + " " + tokens.rows() + "x" + tokens.columns() + " " + type + ", top " + copies + ",";
        Message message = new Message(
                summary,
                Exchange.ALL_TO_ALL,
                all,
                isDispatch ? tokens.bytes() : all,
                isDispatch ? all : tokens.bytes(),
                tokens.pitch());
        int cores = (int) Math.min(target.narrowedBy(keys).vectorCores(keys), copies * tokens.rows());
        Protocol protocol = new Protocol(message, Interconnect.read(keys, target.chip()), Algorithm.LOW_LATENCY, cores);
        Set<String> bypass = Operands.readBypassAmong(keys, CollectiveOp.ROLES).orElse(Set.of());
        KeyValues chosen = KeyValues.of(Interconnect.FABRIC, protocol.network().fabric())
                .with(KernelKeys.VECTOR_CORES, cores)
                .with(KernelKeys.BYPASS, bypass);
        return new Collective(protocol, target.chip(), chosen, new Operands(keys, bypass));
    }
}
