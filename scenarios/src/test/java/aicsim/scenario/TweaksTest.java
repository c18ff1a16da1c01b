package aicsim.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import aicsim.Scenarios;
import aicsim.kernel.Kernel;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TweaksTest {
    private static final String ATTENTION = "op: attention, heads: 4, q_len: 512, head_dim: 128";

    private static String file(String keys) {
        return "kernels: [{name: other, m: 16, n: 16, k: 16}, {name: it, " + keys + "}]";
    }

    private static Kernel second(Scenario scenario) {
        return scenario.streams().get(0).kernels().get(1).largest();
    }

    private static List<Tweak> turn(String keys, String key, String... held) {
        Scenario scenario = Scenarios.read(file(keys));
        Tweaks tweaks = new Tweaks(scenario, new Address(0, 1), Set.of(held));
        return second(scenario).knobs().stream()
                .filter(knob -> knob.key().equals(key))
                .flatMap(knob -> tweaks.turn(second(scenario), knob))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "m: 600, n: 700, k: 2048",
                "m: [8, 64], n: 512, k: 4096, dtype_b: int8",
                "batch: 80, m: 32, n: 32, k: 64",
                "m: 512, n: 512, k: 512, tiling: {base_m: 128, base_n: 128, order: swizzle, swizzle_width: 2}",
                ATTENTION,
                "op: attention, heads: 8, kv_heads: 1, q_len: 1, kv_len: 4096, head_dim: 64, lookahead: 1",
                "op: vector, fn: softmax, m: 512, n: 1024",
                "op: copy, bytes: 4MiB",
                "op: copy, m: 512, n: 512, tile_rows: 16, to: l1",
                "op: all_reduce, bytes: 1MiB, ranks: 4, link_bw: 100GB/s",
                "op: moe_dispatch, tokens: 48, hidden: 512, top_k: 4, ranks: 4, link_bw: 100GB/s"
            })
    void everyTweakIsWhatItsSettingsGiveAndDoesTheSameWork(String keys) {
        for (String chip : List.of("chip=Ascend950DT", "chip=Ascend910B2")) {
            Scenario scenario = Scenarios.read(file(keys), chip);
            Kernel given = second(scenario);
            Tweaks tweaks = new Tweaks(scenario, new Address(0, 1), Set.of());

            assertThat(given.knobs().stream().flatMap(knob -> tweaks.turn(given, knob)))
                    .hasSizeGreaterThan(2)
                    .allSatisfy(tweak -> {
                        Scenario changed = Scenarios.read(
                                file(keys),
                                Stream.concat(Stream.of(chip), tweak.set().stream())
                                        .toArray(String[]::new));
                        assertThat(Tweaks.choicesOf(second(changed)))
                                .isEqualTo(Tweaks.choicesOf(tweak.kernel()))
                                .isNotEqualTo(Tweaks.choicesOf(given));
                        assertThat(second(changed).description().cubeFlops())
                                .isEqualTo(given.description().cubeFlops());
                        assertThat(changed.warnings().messages()).isEmpty();
                    });
        }
    }

    @Test
    void oneKnobOfTheLibrarysAttentionLeavesItTheLibrarys() {
        assertThat(turn(ATTENTION, "lookahead"))
                .map(Tweak::set)
                .contains(List.of("it.implementation=library", "it.lookahead=0"));
    }

    @Test
    void aKeyThatNoLongerFitsIsChosenAnewUnlessItIsHeld() {
        // L1 has 512 KiB, and each of the two slots takes 2 * 256 * 256 * 2 bytes.
        String full = "m: 512, n: 512, k: 4096, base_m: 256, base_n: 256, l1_ka: 256, l1_kb: 256";

        assertThat(turn(full, "l1_buffers"))
                .map(Tweak::set)
                .contains(List.of("it.l1_buffers=4", "it.l1_ka=", "it.l1_kb="));
        assertThat(turn(full, "l1_buffers", "l1_ka", "l1_kb"))
                .map(Tweak::set)
                .containsExactly(List.of("it.l1_buffers=1"));
        assertThat(turn(full, "l1_buffers", "l1_buffers")).isEmpty();
    }
}
