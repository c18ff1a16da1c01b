package aicsim.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import aicsim.Scenarios;
import aicsim.result.Result;
import aicsim.result.StreamResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IdleKeysTest {
    private static final String MATMUL = "m: 64, n: 64, k: 64";
    private static final String LINK = "op: all_reduce, bytes: 1MiB, ranks: 2, link_bw: 1GB/s";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            kernels: [{MATMUL, group_list_type: totals}] | group_list_type has no effect without a group_list
            kernels: [{MATMUL, broadcast: b}] | broadcast has no effect without a batch
            kernels: [{MATMUL, l2: warm, bypass: a b}] | l2 has no effect
            kernels: [{LINK, reconfigure: 1us}] | reconfigure has no effect without 'fabric: circuit'
            kernels: [{LINK, bypass: a b}] | 'b' in bypass has no effect
            kernels: [{op: copy, bytes: 4096, rate: 1GB/s, cores: 2, access: same}] | access, cores have no effect
            kernels: [{op: copy, bytes: 4096, dtype: fp32}] | dtype has no effect
            kernels: [{op: program, time: 1us, tensors: {w: 4096}}] | w has no effect as a tensor
            kernels: [{op: program, time: 1us, flags: {f: {from: mte2, to: cube}}}] | f has no effect as a flag
            timing: ideal, chip: {base: 950DT, launch_us: 3}, kernels: [{MATMUL}] | launch_us has no effect under 'timing: ideal'
            chip: {base: 950DT, l2_sharing: sliced, bw_core_port: 9GB/s}, kernels: [{MATMUL}] | bw_core_port has no effect
            chip: {base: 910B2, ub_bytes_per_cycle: 8}, kernels: [{MATMUL}] | ub_bytes_per_cycle has no effect
            seed: 7, kernels: [{MATMUL}] | seed has no effect
            streams: [{sizes: {t: [1, 2], u: [3]}, kernels: [{m: t, n: 8, k: 8}]}] | u has no effect as a size
            streams: [{priority: 1, kernels: [{MATMUL}]}] | priority has no effect
            streams: [{priority: 1, core_ids: 0, kernels: [{MATMUL}]}, {core_ids: 1, kernels: [{MATMUL}]}] | priority has no effect
            streams: [{core_ids: 0-3, kernels: [{LINK}]}] | core_ids has no effect
            """)
    void anIdleKeyWarnsOnceWithItsReason(String scenario, String warning) {
        assertThat(warnings("{" + scenario + "}")).singleElement().asString().startsWith("test.yaml:1: " + warning);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            seed: 7, kernels: [{m: {distribution: uniform, min: 1, max: 9}, n: 8, k: 8, group_list: {experts: 2, skew: 1}}]
            seed: 7, streams: [{name: s, arrivals: {process: poisson, rate: 10/s, count: 2}, kernels: [{MATMUL}]}]
            streams: [{priority: 1, kernels: [{MATMUL}]}, {kernels: [{MATMUL}]}]
            chip: {base: 950DT, launch_us: 3}, kernels: [{MATMUL, tiling: {baseM: 32, baseN: 32, usedCoreNum: 2}}]
            """)
    void keysThatActDoNot(String scenario) {
        assertThat(warnings("{" + scenario + "}")).isEmpty();
    }

    @Test
    void aSettingHasToActOnOneKernelButAKeyOfAFileOnItsOwn() {
        String two = "kernels:\n- {name: x, LINK, fabric: circuit, reconfigure: 1us}\n- {name: y, LINK%s}";

        assertThat(warnings(two.formatted(""), "reconfigure=2us")).isEmpty();
        assertThat(warnings(two.formatted(""), "x.reconfigure=2us", "y.reconfigure=2us"))
                .containsExactly("--set: y.reconfigure has no effect without 'fabric: circuit'");
        assertThat(warnings(two.formatted(", reconfigure: 1us")))
                .containsExactly("test.yaml:3: reconfigure has no effect without 'fabric: circuit'");
    }

    @Test
    void anIdleKeyWithAMalformedValueIsStillRefused() {
        assertThatThrownBy(() -> warnings("kernels: [{LINK, reconfigure: soon}]"))
                .hasMessageContaining("reconfigure: expected");
    }

    @Test
    void aConstantInAChipFileWarnsAtItsLine(@TempDir Path folder) throws IOException {
        Path chip = Files.writeString(folder.resolve("chip.yaml"), "base: 950DT\nlaunch_us: 3\n");

        assertThat(warnings("kernels: [{MATMUL}]", "chip=" + chip, "timing=ideal"))
                .singleElement()
                .asString()
                .startsWith(chip + ":2: launch_us has no effect");
    }

    @Test
    void operandsWarnFromOneByteBeyondHbm() {
        // Three matrices of 1024 x 1024 x 2 bytes.
        String kernel = "kernels: [{m: 1024, n: 1024, k: 1024, base_m: 128, base_n: 128}]";

        assertThat(warnings(kernel, "chip.hbm_size=" + (6 << 20))).isEmpty();
        assertThat(warnings(kernel, "chip.hbm_size=" + ((6 << 20) - 1)))
                .singleElement()
                .asString()
                .contains("hbm_size");
    }

    @Test
    void namedInputsAddUpAndOtherOperandsDoNot() {
        String copies = "kernels: [{op: copy, bytes: 2MiB, to: l2, %1$s: v}, {op: copy, bytes: 2MiB, to: l2, %1$s: w}]";

        assertThat(warnings(copies.formatted("name"), "chip.hbm_size=3MiB")).isEmpty();
        assertThat(warnings(copies.formatted("tensor_a"), "chip.hbm_size=3MiB"))
                .singleElement()
                .asString()
                .contains("take 4 MiB");
    }

    @Test
    void streamsThatStartTogetherGoInTheOrderOfTheFile() {
        Result result = Scenarios.run("""
                timing: ideal
                streams:
                  - {name: z, kernels: [{op: program, time: 3us}]}
                  - {name: a, kernels: [{op: program, time: 1us}]}
                  - {name: m, kernels: [{op: program, time: 2us}]}
                """);

        assertThat(result.streams()).extracting(StreamResult::timeUs).containsExactly(3.0, 4.0, 6.0);
    }

    @Test
    void theExamplesHaveNone() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("examples"))) {
            assertThat(files.filter(file -> file.toString().endsWith(".yaml")).toList())
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(new ScenarioReader(Overrides.NONE)
                                    .read(file)
                                    .warnings()
                                    .messages())
                            .isEmpty());
        }
    }

    private static List<String> warnings(String yaml, String... settings) {
        return Scenarios.read(yaml.replace("MATMUL", MATMUL).replace("LINK", LINK), settings)
                .warnings()
                .messages();
    }
}
