package aicsim.scenario;

import aicsim.input.Fields;
import aicsim.kernel.Op;
import aicsim.kernel.attention.AttentionOp;
import aicsim.kernel.collective.CollectiveOp;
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
    private static final List<Op> ALL = Stream.concat(
                    Stream.of(new MatmulOp(), new VectorFunctionOp(), new CopyOp(), new ProgramOp(), new AttentionOp()),
                    CollectiveOp.all().stream())
            .toList();

    private Ops() {}

    /** The op of a kernel; matmul unless it names another. */
    public static Op of(Fields kernel) {
        Map<String, Op> byName = new LinkedHashMap<>();
        ALL.forEach(op -> byName.put(op.name(), op));
        return kernel.get("op").map(name -> name.asChoice(byName)).orElse(ALL.get(0));
    }

    /** The keys that a kernel of this op may have. */
    public static List<String> keysOf(Op op) {
        return Stream.concat(Stream.of("op", "name"), op.keys().stream()).toList();
    }

    /** The keys of all ops together. */
    static List<String> allKeys() {
        return ALL.stream().flatMap(op -> keysOf(op).stream()).distinct().toList();
    }
}
