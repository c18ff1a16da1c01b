package aicsim.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import aicsim.Scenarios;
import aicsim.input.Fields;
import aicsim.input.InputException;
import aicsim.input.Key;
import aicsim.input.Place;
import aicsim.input.Value;
import aicsim.kernel.Kernel;
import aicsim.kernel.Op;
import aicsim.op.Ops;
import aicsim.replay.Replay;
import aicsim.result.Result;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every key of every op, given another value than it had, changes the plan or the result, is refused, or warns. */
class NoSilentKeyTest {
    private static final int KERNELS_PER_OP = 6;

    /** Upper limits, which rightly do nothing to a kernel that stays below them. */
    private static final Set<String> LIMITS =
            Set.of("cores", "vector_cores", "first_bytes", "tile_elements", "tile_rows", "tile_columns");

    /** Tried on every key; its type picks those that are legal. */
    private static final List<String> VALUES = List.of(
            "0", "1", "2", "3", "32", "64", "128", "true", "false", "7us", "50GB/s", "a", "b", "c", "fp16", "int8",
            "fp32", "add", "gelu", "softmax", "16 48");

    /** For values with a structure, which {@link IdleKeysTest} and the programs' own tests cover. */
    private static final Set<String> STRUCTURED =
            Set.of("cube", "vector", "flags", "tensors", "params", "tune", "define", "buffers");

    private static final String LOADS = "tensors: {a: 64KiB}, vector: [{load: a, bytes: 4096}]";
    private static final List<String> ROUTED = List.of("tokens: 48, hidden: 512, top_k: 4, ranks: 4");
    private static final Map<String, List<String>> STARTS = Map.of(
            "matmul",
            List.of(
                    "m: 64, n: 256, k: 512",
                    "m: 300, n: 300, k: 256, base_m: 128, base_n: 128",
                    "batch: 4, m: 32, n: 32, k: 64"),
            "vector",
            List.of(
                    "fn: add, m: 64, n: 512",
                    "fn: softmax, m: 64, n: 512",
                    "fn: gelu, m: 8, n: 4096",
                    "fn: cast, m: 8, n: 4096"),
            "copy",
            List.of(
                    "bytes: 1000000, tile_elements: 30000, cores: 3",
                    "bytes: 4MiB, engine: dma",
                    "m: 256, n: 512, to: l1",
                    "m: 256, n: 512, to: ub",
                    "bytes: 1MiB, to: l2"),
            "attention",
            List.of(
                    "heads: 2, q_len: 128, head_dim: 64",
                    "heads: 4, kv_heads: 1, q_len: 1, kv_len: 1024, head_dim: 64"),
            "program",
            List.of("time: 5us", LOADS),
            "moe_dispatch",
            ROUTED,
            "moe_combine",
            ROUTED);
    private static final List<String> COLLECTIVE = List.of(
            "bytes: 1MiB, ranks: 4, link_bw: 100GB/s",
            "bytes: 1MiB, ranks: 4, link_bw: 100GB/s, fabric: circuit, reconfigure: 1us");

    private record Outcome(List<Object> effects, List<String> warnings) {}

    static List<String> ops() {
        return Ops.ALL.stream().map(Op::name).toList();
    }

    @ParameterizedTest
    @MethodSource("ops")
    void noKeyIsIgnoredInSilence(String name) {
        Op op = Ops.of(Fields.of(Place.of("test"), Map.of("op", name)));
        List<String> starts = STARTS.getOrDefault(name, COLLECTIVE);
        Random random = new Random(name.hashCode());
        Set<String> tried = new TreeSet<>(STRUCTURED);
        List<String> silent = new ArrayList<>();
        for (int round = 0; round < KERNELS_PER_OP; round++) {
            String kernel = "op: " + name + ", " + starts.get(round % starts.size());
            String chip = "chip=" + (random.nextBoolean() ? "Ascend950DT" : "Ascend910B2");
            Outcome before = outcome(kernel, chip).orElseThrow();
            assertThat(before.warnings).as(kernel).isEmpty();
            for (Key<?> key : op.keys().keys()) {
                List<String> values = legalValues(key);
                if (STRUCTURED.contains(key.name()) || values.isEmpty()) {
                    continue;
                }
                tried.add(key.name());
                // Of two different values, at most one can be the default or what the library would have chosen.
                Collections.shuffle(values, random);
                List<String> settings =
                        values.stream().limit(2).map(value -> key + "=" + value).toList();
                List<Optional<Outcome>> after = settings.stream()
                        .map(setting -> outcome(kernel, chip, setting))
                        .toList();
                if (!LIMITS.contains(key.name()) && after.stream().allMatch(Optional.of(before)::equals)) {
                    silent.add(kernel + " " + chip + " " + settings);
                }
                for (int i = 0; i < after.size(); i++) {
                    Outcome warned = after.get(i).orElse(before);
                    if (warned.warnings.stream()
                            .anyMatch(warning -> warning.startsWith("--set: " + key + " has no effect"))) {
                        assertThat(warned.effects.get(0))
                                .as("the time of %s with %s", kernel, settings.get(i))
                                .isEqualTo(before.effects.get(0));
                    }
                    assertThat(warned.warnings)
                            .as("each has a reason")
                            .noneMatch(warning -> warning.endsWith("no effect here"));
                }
            }
        }
        assertThat(silent).isEmpty();
        assertThat(tried).containsAll(op.keys().names());
    }

    /** One spelling of each value. The manual's words for a type have the names of its choices. */
    private static List<String> legalValues(Key<?> key) {
        Stream<String> choices = Pattern.compile("`(\\w+)`")
                .matcher(key.type().inWords())
                .results()
                .map(match -> match.group(1));
        Map<Object, String> byMeaning = new LinkedHashMap<>();
        Stream.concat(choices, VALUES.stream())
                .forEach(text -> meaning(key, text).ifPresent(meaning -> byMeaning.putIfAbsent(meaning, text)));
        return new ArrayList<>(byMeaning.values());
    }

    private static Optional<Object> meaning(Key<?> key, String text) {
        try {
            return Optional.of(key.type().read(Value.ofOption("test", text)));
        } catch (InputException illegal) {
            return Optional.empty();
        }
    }

    /** Empty if the kernel is refused. */
    private static Optional<Outcome> outcome(String keys, String... settings) {
        try {
            Scenario scenario = Scenarios.read("{kernels: [{" + keys + "}]}", settings);
            Kernel kernel = scenario.streams().get(0).kernels().get(0).largest();
            Result result = Replay.run(scenario);
            return Optional.of(new Outcome(
                    List.of(
                            result.timeUs(),
                            result.instructions(),
                            kernel.description(),
                            kernel.operands(),
                            kernel.cores()),
                    scenario.warnings().messages()));
        } catch (InputException refused) {
            return Optional.empty();
        }
    }
}
