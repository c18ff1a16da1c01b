package aicsim.kernel.matmul;

import static aicsim.kernel.matmul.LibraryTest.plan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import aicsim.input.InputException;
import aicsim.kernel.matmul.spec.Strategy;
import aicsim.replay.Replay;
import aicsim.scenario.Scenario;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TilingKeysTest {
    private static final List<String> CHOICES = List.of(
            "strategy plain full_load stream_k split_k iter_batch merge_batch grouped",
            "base_k 16 48 64 128 512",
            "l1_ka 64 192 512",
            "l1_kb 64 256 2048",
            "scale_l1_k 128 1024",
            "l1_batch 1 6",
            "l0_batch 1 3",
            "l1_buffers 1 3 4",
            "l0_buffers 1 2 4",
            "l0c_buffers 1 2",
            "unit_flag true false",
            "order row_major column_major swizzle sliding_window",
            "tail_split true false",
            "split_k 1 2 7",
            "full_load a b none",
            "store_via ub fixpipe",
            "nd2nz a b none",
            "bypass a c none");

    @Property(seed = "1", tries = 500)
    void aGivenValueIsKeptOrRefusedButNeverChanged(@ForAll Strategy suited, @ForAll long seed) {
        Random random = new Random(seed * 0x9E3779B97F4A7C15L);
        Map<String, String> given = new TreeMap<>();
        for (int i = random.nextInt(3); i >= 0; i--) {
            String[] choice = CHOICES.get(random.nextInt(CHOICES.size())).split(" ", -1);
            given.put(choice[0], choice[1 + random.nextInt(choice.length - 1)]);
        }
        if (random.nextBoolean()) {
            given.putAll(Map.of("base_m", "100", "base_n", "48"));
        }
        String keys = given.entrySet().stream()
                .map(key -> ", " + key.getKey() + ": " + key.getValue())
                .collect(Collectors.joining());
        Scenario scenario;
        try {
            scenario = new RaggedMatmul(suited, seed).scenario("ideal", keys);
        } catch (InputException refusal) {
            Assume.that(false);
            return;
        }
        Matmul matmul = (Matmul) Replay.run(scenario).firstKernel().spec().largest();

        assertThat(matmul.footprint().fits()).isTrue();
        given.forEach((key, value) ->
                assertThat(matmul.tiling().keys().toPlain().get(key)).as(keys).hasToString(value));
    }

    @Test
    void aGivenTileIsPlainAndItsDefaultsShrinkToFit() {
        assertThat(plan("Ascend950PR", "m: 4096, n: 4096, k: 4096, base_m: 128, base_n: 512")
                        .tiling()
                        .keys()
                        .toPlain())
                .containsAllEntriesOf(Map.of(
                        "strategy", "plain", "base_k", 32, "l1_ka", 192, "order", "row_major", "tail_split", false));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    base_m: 256, base_n: 128, base_k: 128                | L0A | 65536  | 32768
                    base_m: 128, base_n: 256, base_k: 256, l0_buffers: 1 | L0B | 131072 | 65536
                    base_m: 256, base_n: 512, base_k: 16                 | L0C | 524288 | 262144
                    base_m: 256, base_n: 256, l0c_buffers: 2             | L0C | 262144 | 131072
                    base_m: 256, base_n: 256, l1_ka: 512, l1_kb: 512     | L1  | 524288 | 262144
                    base_m: 64, base_n: 64, base_k: 64, l1_kb: 64, full_load: a | L1 | 540672 | 524288
                    """)
    void anOverflowIsRefusedWithTheBytesNeededAndAvailable(String keys, String buffer, long needed, long available) {
        assertThatThrownBy(() -> plan("Ascend950PR", "m: 4096, n: 4096, k: 4096, " + keys))
                .isInstanceOf(InputException.class)
                .hasMessageMatching(".*overflows " + buffer + ": it needs .*\\(" + needed + " bytes\\), and .*\\("
                        + available + " bytes\\) are available.*");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    Ascend950PR | base_m: 64                          | come together
                    Ascend950PR | base_k: 64, l1_ka: 96               | not a multiple of base_k
                    Ascend950PR | dtype: mxfp8, base_k: 32            | multiple of 64
                    Ascend950PR | scale_l1_k: 512                     | has no effect
                    Ascend950PR | split_k: 2, full_load: a            | no strategy has both
                    Ascend950PR | split_k: 100                        | fills only 86 of 100
                    Ascend950PR | strategy: grouped                   | needs a group_list
                    Ascend950PR | group_list: 100 300 512             | add 'group_list_type: totals'
                    Ascend950PR | group_list: 300 200 512, group_list_type: totals | cannot decrease
                    Ascend950PR | group_list: 512, batch: 2           | not both
                    Ascend950PR | dtype: int8, dtype_b: bf16          | narrower
                    Ascend950PR | dtype_b: int8, full_load: b         | B cannot stay in L1
                    Ascend950PR | epilogue: softmax                   | needs whole rows
                    Ascend950PR | epilogue: swiglu, base_m: 16, base_n: 17 | must be even
                    Ascend910B2 | store_via: ub                       | no path from L0C to UB
                    Ascend910B2 | dtype: fp8                          | has no fp8
                    """)
    void keysThatCannotHoldAreRefusedWithTheCause(String chip, String keys, String cause) {
        assertThatThrownBy(() -> plan(chip, "m: 512, n: 512, k: 512, " + keys))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }
}
