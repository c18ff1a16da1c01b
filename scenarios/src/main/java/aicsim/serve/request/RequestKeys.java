package aicsim.serve.request;

import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.input.Names;
import aicsim.input.Quantity;
import aicsim.input.Type;
import aicsim.input.Value;
import aicsim.kernel.SizeDistribution;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The keys of a serving scenario's {@code requests}. */
final class RequestKeys {
    /** Of a run, whose result keeps about 300 bytes of each, and of the rows that are read from a trace. */
    static final int MAX_COUNT = 2_000_000;

    static final Map<String, Long> NANOS_PER_UNIT =
            new TreeMap<>(Map.of("ns", 1L, "us", 1_000L, "ms", 1_000_000L, "s", 1_000_000_000L));

    /** As vLLM, YAML and JSON write it. */
    private static final Set<String> INFINITE = Set.of("inf", ".inf", "infinity");

    private static final Type<Double> PER_SECOND = Type.<Double>of(
                    value -> INFINITE.contains(Names.lower(value.asText()))
                            ? Double.POSITIVE_INFINITY
                            : value.as(Quantity.RATE, 1e-6, 1e9),
                    "a rate such as `4/s`, or `inf`",
                    Type.json("number", "string"))
            .speltBy(rate -> rate.isInfinite() ? "inf" : rate.toString().replaceFirst("\\.0$", "") + "/s");
    private static final Type<Value> TOKENS = Type.asWritten(
                    "a size, which may be drawn", SizeDistribution.SIZE.schema())
            .asSize();

    static final KeyTable TABLE = new KeyTable("requests");
    static final Key<Value> FILE = TABLE.optional(
            "file", Type.asWritten("a path", Type.TEXT.schema()), "", "A trace, as CSV, .xlsx or JSON Lines");
    static final Key<Integer> COUNT = TABLE.optional(
            "count", Type.whole(1, MAX_COUNT), "all of a trace", "Requests in all; of a trace, its first usable rows");
    static final Key<Double> RATE = TABLE.optional(
            "rate",
            PER_SECOND,
            "the trace's own",
            "The mean rate of arrivals. It rescales a trace's times; without times, arrivals are Poisson."
                    + " `inf` sends all at once.");
    static final Key<Integer> CONCURRENCY = TABLE.optional(
            "concurrency",
            Type.whole(1, 1_000_000),
            "",
            "In place of `rate`: so many requests are under way, and each that ends lets the next in");
    static final Key<Value> INPUT_TOKENS =
            TABLE.optional("input_tokens", TOKENS, "", "Without a trace: the length of a prompt");
    static final Key<Value> OUTPUT_TOKENS =
            TABLE.optional("output_tokens", TOKENS, "", "Without a trace: the length of an answer");
    static final Key<Long> UNIT = TABLE.optional(
            "unit",
            Type.choice(NANOS_PER_UNIT),
            "that of the column's name, or of the format",
            "The unit of the file's times, if they are bare numbers");
    static final Key<Value> ROWS = TABLE.optional(
            "rows",
            Type.asWritten("text, or a list of texts", Type.json("array", "string")),
            "",
            "In place of `file`: the trace itself, as a result records it");

    private RequestKeys() {}

    /**
     * Without the loser of two keys that exclude each other. One that was laid over the mapping, as by {@code --set},
     * displaces one that was written in it. Otherwise both together are an error.
     */
    static Fields either(Fields keys, Key<?> one, Key<?> other, String why) {
        if (!keys.has(one) || !keys.has(other)) {
            return keys;
        }
        boolean oneWins = isOverride(keys, one);
        if (oneWins == isOverride(keys, other)) {
            throw keys.error(other, "cannot go with " + one + ", since " + why + "; remove one");
        }
        Key<?> loser = oneWins ? other : one;
        keys.setAside(loser, "with " + (oneWins ? one : other));
        return keys.without(loser);
    }

    private static boolean isOverride(Fields keys, Key<?> key) {
        String source = keys.untracked().written(key).orElseThrow().place().source();
        return !source.equals(keys.place().source());
    }
}
