package aicsim.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ops other than matmul, as the command line shows them. */
class OpsCommandTest {
    private static final String ALL_REDUCE = "op: all_reduce, bytes: 8e6, ranks: 4, link_bw: 150GB/s";

    private final Path file;

    OpsCommandTest(@TempDir Path folder) {
        file = folder.resolve("ops.yaml");
    }

    private Cli run(String keys, String... options) throws IOException {
        Files.writeString(file, "{timing: ideal, kernels: [{" + keys + "}]}");
        return Cli.run(Stream.concat(Stream.of("run", file), Stream.of(options)).toArray());
    }

    @Test
    void aCollectiveReportsAlgorithmAndBusBandwidth() throws IOException {
        Cli json = run(ALL_REDUCE, "--json");

        assertThat(json.number("streams.0.kernels.0.bw_bus")).isCloseTo(150e9, withinPercentage(0.01));
        assertThat(json.number("streams.0.kernels.0.bw_algorithm"))
                .isCloseTo(150e9 / (2 * 3 / 4.0), withinPercentage(0.01));
        assertThat(run(ALL_REDUCE).out()).contains("algorithm bandwidth 100 GB/s, bus bandwidth 150 GB/s");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ALL_REDUCE,
                "op: vector, fn: rms_norm, m: 512, n: 4096",
                "op: copy, bytes: 8MiB",
                "op: copy, bytes: 8MiB, rate: 100GB/s",
                "op: attention, batch: 4, heads: 128, kv_heads: 1, q_len: 1, kv_len: 2048, head_dim: 576, v_head_dim: 512",
                "op: program, time: 5us"
            })
    void theTextOfAnOpFitsAScreenAndGivesAReason(String keys) throws IOException {
        String text = run(keys).out();

        assertThat(text.lines()).hasSizeLessThan(24).allMatch(line -> line.length() <= 120);
        assertThat(text).containsPattern("Bound by|overlap too little");
    }

    @Test
    void aDeadlockExitsThreeAndNamesCorePipeInstructionAndFlag() throws IOException {
        Cli stuck = run("op: program, flags: {full: {from: mte1, to: cube, initial: 2}},"
                + " cube: [{loop: 3, do: [{wait: full}, {mmad: 16x16x16}]}]");

        assertThat(stuck.status()).isEqualTo(3);
        assertThat(stuck.out()).isEmpty();
        assertThat(stuck.err())
                .contains(
                        "core0.cubecore0, pipe cube",
                        "instruction 3 (mmad 16x16x16",
                        "flag 'full",
                        "too few sets: 2 for 3");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "op: vector, fn: add, m: 1e5, n: 1e5, tile_elements: 1",
                "op: vector, fn: softmax, axis: m, m: 1e13, n: 1",
                "op: copy, bytes: 1GiB, passes: 1e9",
                "op: attention, heads: 64, q_len: 1e7, head_dim: 128",
                "op: all_reduce, bytes: 1e13, ranks: 1e6, link_bw: 1GB/s, link_latency: 1e5s, fabric: packet",
                "op: program, cube: [{loop: 1e9, do: [{loop: 1e9, do: [{mmad: 16x16x16}]}]}]"
            })
    void hugeWorkIsRefused(String keys) throws IOException {
        Cli refused = run(keys);

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains("the limit of");
    }
}
