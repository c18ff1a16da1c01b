package aicsim.cli.options;

import aicsim.hardware.chip.DataType;
import aicsim.input.Key;
import aicsim.input.KeyValues;
import aicsim.input.Value;
import aicsim.kernel.collective.Interconnect;
import aicsim.llm.Deployment;
import aicsim.llm.Precision;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of {@code import} for a model's {@code config.json}. */
public final class ModelOptions {
    private static final int MAX_RANKS = 1 << 16;
    private static final int MAX_TOKENS = 1 << 24;
    private static final int DEFAULT_LENGTH = 4096;

    private enum Phase {
        DECODE,
        PREFILL
    }

    @Option(names = "--phase", paramLabel = "PHASE", description = "Of a model: decode (the default) or prefill.")
    private @Nullable String phase;

    @Option(
            names = "--tokens",
            paramLabel = "N",
            description = "New tokens in the step (default: 1 in decode, the context in prefill).")
    private @Nullable String tokens;

    @Option(
            names = "--context",
            paramLabel = "N",
            description = "Tokens in each sequence (default: 4096, or in prefill --tokens).")
    private @Nullable String context;

    @Mixin
    private RankOptions rank;

    @Option(
            names = "--link-bw",
            paramLabel = "RATE",
            description = "What a rank can send, such as 200GB/s (default: the chip's own links).")
    private @Nullable String linkBandwidth;

    @Option(names = "--link-latency", paramLabel = "TIME", description = "Of each step of a collective, such as 2us.")
    private @Nullable String linkLatency;

    @Option(names = "--fabric", paramLabel = "KIND", description = "direct (the default), packet or circuit.")
    private @Nullable String fabric;

    @Option(names = "--reconfigure", paramLabel = "TIME", description = "The time to set up a circuit.")
    private @Nullable String reconfigure;

    @Option(names = "--json", description = "Print a model's times as JSON.")
    private boolean json;

    public boolean json() {
        return json;
    }

    public Deployment deployment() {
        boolean isDecode = given("--phase", phase)
                        .map(value -> value.asChoice(Phase.class))
                        .orElse(Phase.DECODE)
                == Phase.DECODE;
        Optional<Integer> newTokens = count("--tokens", tokens, MAX_TOKENS);
        int length = count("--context", context, MAX_TOKENS)
                .or(() -> newTokens.filter(prompt -> !isDecode))
                .orElse(DEFAULT_LENGTH);
        return Deployment.of(
                count("--tp", rank.tensorRanks, MAX_RANKS).orElse(1),
                count("--ep", rank.expertRanks, MAX_RANKS).orElse(1),
                isDecode,
                newTokens.orElse(isDecode ? 1 : length),
                length,
                link());
    }

    public Precision.Given types() {
        return new Precision.Given(
                given("--dtype", rank.type).map(DataType::read),
                given("--weight-dtype", rank.weightType).map(DataType::read),
                given("--kv-dtype", rank.cacheType).map(DataType::read));
    }

    private KeyValues link() {
        return linkKey(Interconnect.LINK_BW, linkBandwidth)
                .and(linkKey(Interconnect.LINK_LATENCY, linkLatency))
                .and(linkKey(Interconnect.FABRIC, fabric))
                .and(linkKey(Interconnect.RECONFIGURE, reconfigure));
    }

    private static KeyValues linkKey(Key<?> key, @Nullable String text) {
        if (text == null) {
            return KeyValues.NONE;
        }
        Value given = Value.ofOption("--" + key.name().replace('_', '-'), text);

        return KeyValues.NONE.withWritten(key, given);
    }

    private static Optional<Integer> count(String option, @Nullable String text, int max) {
        return given(option, text).map(value -> value.asInt(1, max));
    }

    private static Optional<Value> given(String option, @Nullable String text) {
        return Optional.ofNullable(text).map(written -> Value.ofOption(option, written));
    }
}
