package aicsim.cli.options;

import aicsim.input.Documents;
import aicsim.input.InputException;
import aicsim.input.Names;
import aicsim.input.Place;
import aicsim.input.Value;
import aicsim.scenario.Overrides;
import aicsim.serve.ServeKeys;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of {@code serve} that are short for {@code --set serve.KEY}. */
public final class ServeOptions {
    @Option(names = "--requests", paramLabel = "FILE", description = "A trace of requests, as CSV or JSON Lines.")
    private @Nullable String file;

    @Option(names = "--count", paramLabel = "N", description = "Requests in all (default: all of the trace).")
    private @Nullable String count;

    @Option(
            names = "--input-tokens",
            paramLabel = "SIZE",
            description = "Without a trace: the length of a prompt, which may be drawn.")
    private @Nullable String inputTokens;

    @Option(names = "--output-tokens", paramLabel = "SIZE", description = "And that of an answer.")
    private @Nullable String outputTokens;

    @Option(
            names = "--rate",
            paramLabel = "RATE",
            description = "The mean rate of arrivals, such as 4/s (default: the trace's own).")
    private @Nullable String rate;

    @Option(names = "--concurrency", paramLabel = "N", description = "In place of a rate: keep N requests under way.")
    private @Nullable String concurrency;

    @Option(
            names = "--slo",
            paramLabel = "LIMITS",
            description = "What a good request meets, of ttft, tpot and e2e, such as ttft=2s,tpot=50ms.")
    private List<String> slo = new ArrayList<>();

    @Mixin
    private RankOptions rank;

    /** Each has its option as its place, so a message about it names what was typed. */
    public Overrides overrides() {
        if (rate != null && concurrency != null) {
            throw new InputException("--rate and --concurrency each set when requests are sent; give one");
        }
        List<Value> values = new ArrayList<>();
        add(values, "--requests", "requests.file", file);
        add(values, "--count", "requests.count", count);
        add(values, "--input-tokens", "requests.input_tokens", inputTokens);
        add(values, "--output-tokens", "requests.output_tokens", outputTokens);
        add(values, "--rate", "requests.rate", rate);
        add(values, "--concurrency", "requests.concurrency", concurrency);
        add(values, "--tp", "tp", rank.tensorRanks);
        add(values, "--ep", "ep", rank.expertRanks);
        add(values, "--dtype", "dtype", rank.type);
        add(values, "--weight-dtype", "weight_dtype", rank.weightType);
        add(values, "--kv-dtype", "kv_dtype", rank.cacheType);
        for (String limits : slo) {
            for (String limit : limits.split(",", -1)) {
                addLimit(values, limit);
            }
        }
        return new Overrides(values);
    }

    /**
     * Says in options what the overrides lack to describe the requests.
     *
     * @param findsRate a search needs no rate from the user
     */
    public static void requireRequests(Overrides all, boolean findsRate) {
        if (all.sets("serve.requests") || isSet(all, "file") || isSet(all, "rows")) {
            return;
        }
        if (!isSet(all, "count") || !isSet(all, "input_tokens") || !isSet(all, "output_tokens")) {
            throw new InputException("give --requests FILE, or all of --count, --input-tokens and --output-tokens");
        }
        if (!isSet(all, "rate") && !isSet(all, "concurrency") && !findsRate) {
            throw new InputException("give --rate, such as 4/s, or --concurrency, since no trace gives the times");
        }
    }

    private static boolean isSet(Overrides all, String key) {
        return all.sets("serve.requests." + key);
    }

    /** A colon is what {@code vllm bench serve --goodput} has. */
    private static void addLimit(List<Value> values, String limit) {
        String[] parts = limit.split("[=:]", 2);
        if (parts.length < 2) {
            throw Place.of("--slo").error("expected limits such as ttft=2s,tpot=50ms, not " + Names.quote(limit));
        }
        String metric = Names.lower(parts[0].strip());
        if (!ServeKeys.SLO_TABLE.names().contains(metric)) {
            throw Place.of("--slo")
                    .error("unknown metric " + Names.quote(metric) + "; "
                            + Names.hint(metric, ServeKeys.SLO_TABLE.names()));
        }
        add(values, "--slo", "slo." + metric, parts[1]);
    }

    private static void add(List<Value> values, String option, String key, @Nullable String text) {
        if (text == null) {
            return;
        }
        Value value = Value.text(Place.of(option), "serve." + key, text);
        if (value.isBlank()) {
            throw value.place().error("has no value");
        }
        values.add(key.endsWith("_tokens") ? Documents.structured(value) : value);
    }
}
