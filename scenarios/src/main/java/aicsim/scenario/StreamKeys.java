package aicsim.scenario;

import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.input.Type;
import aicsim.input.Value;
import aicsim.kernel.AllowanceKeys;
import aicsim.kernel.SizeDistribution;
import aicsim.op.Ops;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The keys of a stream. */
final class StreamKeys {
    static final KeyTable TABLE = new KeyTable("stream");
    static final Key<String> NAME =
            TABLE.optional("name", Type.TEXT, "`main`, or `stream-N`", "Unique in the scenario");
    static final Key<Value> CORE_IDS = TABLE.optional(
            "core_ids",
            Type.asWritten("cores and ranges", Type.json("string", "integer", "array")),
            "all",
            "Such as `0-23` or `0-7, 16`. A kernel that needs fewer takes the first ones.");
    static final Key<Optional<Integer>> CORE_LIMIT = AllowanceKeys.limit(
            TABLE,
            "core_limit",
            Type.whole(1, Integer.MAX_VALUE),
            "A kernel takes at most so many of those, [whichever are free](remedies.md#cores)");
    static final Key<Integer> PRIORITY = TABLE.withDefault(
            "priority",
            Type.whole(Integer.MIN_VALUE, Integer.MAX_VALUE),
            0,
            "The higher goes first where streams name the same cores.");

    static {
        TABLE.including(AllowanceKeys.TABLE.keys());
    }

    static final Key<Long> START = TABLE.withDefault("start", Type.TIME, 0L, "The earliest start");
    static final Key<List<Value>> AFTER = TABLE.optional("after", Type.NAMES, "", "The streams that must end first");
    static final Key<Integer> REPEAT =
            TABLE.withDefault("repeat", ArrivalKeys.COUNT.type(), 1, "Requests, back to back");
    static final Key<Fields> ARRIVALS = TABLE.optional(
            "arrivals",
            Type.mapping("a mapping", ArrivalKeys.TABLE.schema()),
            "",
            "In place of `repeat`; see [Arrivals](#arrivals)");
    static final Key<Integer> WARMUP = TABLE.withDefault(
            "warmup",
            Type.whole(0, Integer.MAX_VALUE),
            0,
            "So many first requests run, but are left out of the statistics.");
    static final Key<Fields> SIZES = TABLE.optional(
            "sizes",
            Type.mapping("a mapping", Map.of("type", "object", "additionalProperties", SizeDistribution.SCHEMA)),
            "",
            "Named sizes, drawn once for each request; see [Drawn sizes](#drawn-sizes)");
    static final Key<Value> KERNELS = TABLE.required(
            "kernels",
            Type.asWritten("a list", Map.of("type", "array", "minItems", 1, "items", Ops.TABLE)),
            "See [Kernels](#kernels)");

    private StreamKeys() {}
}
