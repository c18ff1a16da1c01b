package aicsim.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import aicsim.Scenarios;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OverridesTest {
    private static final String TENANTS = """
            streams:
              - name: prefill
                kernels: [{name: l0.up, m: 64, n: 64, k: 64}, {m: 32, n: 64, k: 64}]
              - name: decode
                arrivals: {process: fixed, period: 1ms, count: 3}
                sizes: {tokens: 4}
                kernels: [{m: tokens, n: 64, k: 64}]
            """;

    @Test
    void aNameNarrowsAKeyToOneStreamOrKernelAndTheLaterSettingWins() {
        assertThat(kernelKey("n", "n=16")).containsExactly("16", "16", "16");
        assertThat(kernelKey("n", "n=16", "prefill.n=32", "l0.up.n=48")).containsExactly("48", "32", "16");
        assertThat(kernelKey("n", "matmul-2.n=16")).containsExactly("64", "16", "64");
    }

    @Test
    void aKernelIsReachedThroughItsStreamByNameOrByPosition() {
        assertThat(kernelKey("n", "prefill.l0.up.n=16", "decode.matmul-1.n=32")).containsExactly("16", "64", "32");
        assertThat(kernelKey("n", "prefill.2.n=16", "2.1.n=32")).containsExactly("64", "16", "32");
    }

    @Test
    void aWholeNameWinsOverAPathAndOverAMapping() {
        String file = """
                streams:
                  - {name: a, kernels: [{name: b, m: 16, n: 16, k: 16}, {name: tensors, m: 16, n: 16, k: 16}]}
                  - {name: c, kernels: [{name: a.b, m: 16, n: 16, k: 16}]}
                """;

        assertThat(valuesOf("m", Scenarios.read(file, "a.b.m=32", "tensors.m=48")))
                .containsExactly("16", "48", "32");
    }

    @Test
    void aPrefixReachesItsKernelOrStreamAloneWhateverTheNames() {
        List<String> names =
                List.of("a", "b", "a.b", "b.a", "1", "2", "1.1", "a.2", "chip", "sizes", "x=y", "tensors", "m");
        Random random = new Random(1);
        for (int round = 0; round < 60; round++) {
            List<String> shuffled = new ArrayList<>(names);
            Collections.shuffle(shuffled, random);
            StringBuilder file = new StringBuilder("streams:\n");
            for (String stream : shuffled.subList(0, 1 + random.nextInt(3))) {
                file.append("  - name: '" + stream + "'\n    kernels:\n");
                random.ints(1 + random.nextInt(3), 0, names.size())
                        .forEach(name ->
                                file.append("      - {name: '" + names.get(name) + "', m: 16, n: 16, k: 16}\n"));
            }
            Scopes scopes = Scenarios.read(file.toString()).scopes();
            for (Address kernel : scopes.allKernels()) {
                Scenario changed = Scenarios.read(
                        file.toString(),
                        scopes.prefixOfKernel(kernel) + "m=32",
                        scopes.prefixOfStream(kernel.stream()) + "repeat=2");

                assertThat(valuesOf("m", changed))
                        .as("%s", file)
                        .isEqualTo(scopes.allKernels().stream()
                                .map(other -> other.equals(kernel) ? "32" : "16")
                                .toList());
                assertThat(changed.streams())
                        .filteredOn(stream -> stream.arrivals().count() == 2)
                        .containsExactly(changed.streams().get(kernel.stream()));
            }
        }
    }

    @Test
    void aPrefixIsTheShortestThatNamesTheKernel() {
        Scopes scopes = Scenarios.read(TENANTS).scopes();

        assertThat(List.of(
                        scopes.prefixOfKernel(new Address(0, 0)),
                        scopes.prefixOfKernel(new Address(1, 0)),
                        scopes.prefixOfStream(0)))
                .containsExactly("l0.up.", "decode.", "prefill.");
    }

    @Test
    void aKeyReachesInsideAKernelsMapping() {
        String file = """
                kernels:
                  - {name: p, op: program, tensors: {x: {m: 16, n: 16}, y: 512}, cube: [{load: x, m: 16, n: 16}, {load: y, bytes: 512}]}
                  - {name: q, op: program, tensors: {y: 512}, cube: [{load: y, bytes: 512}]}
                """;

        assertThat(Scenarios.read(file, "tensors.x.m=32", "tensors.x.dtype=fp32", "main.q.tensors.y=1024")
                        .streams()
                        .get(0)
                        .kernels())
                .map(kernel -> String.valueOf(kernel.toPlain().get("tensors")))
                .containsExactly("{x={m=32, n=16, dtype=fp32}, y=512}", "{y=1024}");
        assertThatThrownBy(() -> Scenarios.read(file, "q.tensors.x=1"))
                .hasMessageEndingWith("there is no 'x' in tensors; did you mean 'y'?");
    }

    @Test
    void streamKeysAreSetAndAreRecordedInTheResolvedScenario() {
        Scenario scenario = Scenarios.read(
                TENANTS,
                "decode.core_ids=0-3",
                "priority=2",
                "arrivals.rate=500/s",
                "arrivals.count=7",
                "sizes.tokens=9");
        StreamSpec decode = scenario.streams().get(1);

        assertThat(scenario.streams()).map(StreamSpec::priority).containsExactly(2, 2);
        assertThat(scenario.streams().get(0).coreIds().size())
                .isEqualTo(scenario.chip().cores());
        assertThat(decode.coreIds().toIntArray()).containsExactly(0, 1, 2, 3);
        assertThat(decode.arrivals()).isEqualTo(new Arrivals.Fixed(2e9, 7));
        assertThat(decode.toPlain().get("sizes")).hasToString("{tokens=9}");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "decod.m=1|no stream or kernel is named 'decod'; did you mean 'decode'?",
                "prefill.l0.upp.m=1|did you mean 'prefill.l0.up'?",
                "prefill.3.m=1|expected one of prefill.l0.up, prefill.matmul-2",
                "tensors.x=1|no kernel here has this key",
                "decode.priorty=1|did you mean 'decode.priority'?",
                "prefill.arrivals.count=1|no stream here has this key",
                "sizes.token=1|no stream here has this key",
                "decode.fn=relu|no kernel here has this key",
                "bw_l2=1|did you mean 'chip.bw_l2'?",
                "chip.bw_l3=1|did you mean 'chip.bw_l2'?"
            })
    void aSettingThatWouldDoNothingIsRefused(String setting, String cause) {
        assertThatThrownBy(() -> Scenarios.read(TENANTS, setting)).hasMessageEndingWith(cause);
    }

    private static List<String> kernelKey(String key, String... settings) {
        return valuesOf(key, Scenarios.read(TENANTS, settings));
    }

    private static List<String> valuesOf(String key, Scenario scenario) {
        return scenario.streams().stream()
                .flatMap(stream -> stream.kernels().stream())
                .map(kernel -> kernel.keys().require(key).asText())
                .toList();
    }
}
