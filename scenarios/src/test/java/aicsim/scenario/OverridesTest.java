package aicsim.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import aicsim.Scenarios;
import java.util.List;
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
        return Scenarios.read(TENANTS, settings).streams().stream()
                .flatMap(stream -> stream.kernels().stream())
                .map(kernel -> kernel.keys().require(key).asText())
                .toList();
    }
}
