package aicsim.op;

import static java.util.Objects.requireNonNull;

import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.input.Names;
import aicsim.input.Type;
import aicsim.input.Value;
import aicsim.kernel.Op;
import aicsim.kernel.attention.AttentionOp;
import aicsim.kernel.collective.CollectiveOp;
import aicsim.kernel.collective.Exchange;
import aicsim.kernel.collective.MoeExchangeOp;
import aicsim.kernel.copy.CopyOp;
import aicsim.kernel.matmul.MatmulOp;
import aicsim.kernel.program.ProgramOp;
import aicsim.kernel.vector.VectorFunctionOp;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Every op that a scenario can name. A new one is added here. */
public final class Ops {
    public static final Op MATMUL = new MatmulOp();
    public static final Op VECTOR = new VectorFunctionOp();
    public static final Op COPY = new CopyOp();
    public static final Op ATTENTION = new AttentionOp();

    public static final List<Op> ALL = Stream.of(
                    Stream.of(MATMUL, VECTOR, COPY, new ProgramOp(), ATTENTION),
                    Stream.of(Exchange.values()).<Op>map(CollectiveOp::new),
                    Stream.of(MoeExchangeOp.DISPATCH, MoeExchangeOp.COMBINE))
            .flatMap(ops -> ops)
            .toList();

    /** The keys that every kernel has, beside those of its op. */
    public static final KeyTable TABLE = new KeyTable("kernel");

    public static final Key<Op> OP = TABLE.withDefault("op", Type.choice(byName()), MATMUL, "The kind of kernel");
    public static final Key<String> NAME =
            TABLE.optional("name", Type.TEXT, "its op and position", "The name in results");

    public static final Key<List<Value>> WAITS_FOR = TABLE.optional(
            "waits_for",
            Type.NAMES.describedAs("`STREAM.KERNEL`, or a list"),
            "",
            "It starts only when those kernels have ended, in the request with the same number; see [Ties](remedies.md#ties)");

    private Ops() {}

    /** The op of a kernel; matmul unless it names another. */
    public static Op of(Fields kernel) {
        return kernel.read(OP);
    }

    public static Op collective(Exchange exchange) {
        return requireNonNull(byName().get(Names.of(exchange)));
    }

    /** The keys that a kernel of this op may have. */
    public static List<String> keysOf(Op op) {
        return Stream.concat(TABLE.names().stream(), op.keys().names().stream()).toList();
    }

    private static Map<String, Op> byName() {
        Map<String, Op> byName = new LinkedHashMap<>();
        ALL.forEach(op -> byName.put(op.name(), op));
        return byName;
    }

    /** The keys of all ops together. */
    public static List<String> allKeys() {
        return ALL.stream().flatMap(op -> keysOf(op).stream()).distinct().toList();
    }
}
