package aicsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import aicsim.input.Fields;
import aicsim.input.Value;
import aicsim.replay.Replay;
import aicsim.result.KernelResult;
import aicsim.result.Measure;
import aicsim.result.Result;
import aicsim.scenario.Overrides;
import aicsim.scenario.ScenarioReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TuneCommandTest {
    private static final String NEIGHBOURS = """
            streams:
              - name: a
                core_ids: 0-1
                kernels:
                  - {name: mm, m: 128, n: 256, k: 512, tensor_c: x}
                  - {name: soft max, op: vector, fn: softmax, m: 128, n: 256, tensor_a: x}
                  - {name: attend, op: attention, heads: 2, q_len: 128, kv_len: 512, head_dim: 64}
                  - {op: copy, bytes: 256KiB}
              - name: b
                core_ids: 2-3
                repeat: 2
                kernels:
                  - {name: mm, m: [8, 48], n: 512, k: 512}
                  - {op: all_reduce, bytes: 1MiB, ranks: 4, link_bw: 100GB/s, engine: cores}
            """;

    private static Cli tune(String option) {
        return Cli.run("tune", "300x520x700", "--chip", "Ascend910B2", "--max-instructions", "3e5", option);
    }

    @Test
    void eachPrintedTilingPastesIntoAScenarioAndGivesItsTime(@TempDir Path folder) throws IOException {
        Cli json = tune("--json");
        List<String> lines = tune("--threads=2")
                .out()
                .lines()
                .filter(line -> line.startsWith("  strategy: "))
                .toList();

        assertThat(lines).hasSize(6);
        for (int row = 0; row < lines.size(); row++) {
            Path file = Files.writeString(
                    folder.resolve(row + ".yaml"),
                    "{chip: Ascend910B2, kernels: [{m: 300, n: 520, k: 700," + lines.get(row) + "}]}");
            assertThat(Cli.run("run", file, "--json").number("time_us"))
                    .isEqualTo(json.number(row < 5 ? "best." + row + ".time_us" : "library.time_us"));
        }
    }

    @Test
    void jsonHasBufferUseAndNearTies() {
        Cli json = tune("--json");

        assertThat(json.number("library.buffers.l0c.available_bytes")).isEqualTo(128 * 1024);
        assertThat(json.number("library.buffers.l0c.used_bytes"))
                .isEqualTo(4
                        * json.number("library.tiling.l0c_buffers")
                        * json.number("library.tiling.base_m")
                        * json.number("library.tiling.base_n"));
        assertThat(json.json("library.near_tie").asBoolean()).isEqualTo(json.number("best.0.speedup") <= 1.02);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.mm", "b.mm", "soft max", "attend", "copy-4", "b.2"})
    void eachRowsSettingsGiveItsTimesAndItsNeighbours(String kernel, @TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("s.yaml"), NEIGHBOURS);
        Cli tuned = Cli.run("tune", file, kernel, "--json", "--max-instructions", "6e4");
        int stream = tuned.json("stream").asText().equals("a") ? 0 : 1;

        assertThat(rows(tuned)).hasSizeGreaterThan(1);
        assertThat(tuned.number("best.0.latency_us")).isLessThanOrEqualTo(tuned.number("library.latency_us"));
        for (Fields row : rows(tuned)) {
            Result result = replay(file, row);
            assertThat(result.streams().get(stream).kernels())
                    .filteredOn(
                            found -> found.name().equals(tuned.json("kernel").asText()))
                    .map(KernelResult::timeUs)
                    .containsExactly(number(row, "time_us"));
            assertThat(List.of(stream, 1 - stream))
                    .map(at -> result.streams().get(at).latency(Measure.REQUEST).meanMicros())
                    .containsExactly(
                            number(row, "latency_us"),
                            number(row.require("neighbours").asList().get(0).asFields(), "latency_us"));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "m: 200, n: 300, k: 512, base_m: 16, base_n: 16, order: swizzle, swizzle_width: 2, l1_buffers: 1",
                "op: attention, heads: 2, q_len: 256, kv_len: 1024, head_dim: 64, lookahead: 0",
                "op: vector, fn: gelu, m: 256, n: 4096, cores: 2, ub_buffers: 1"
            })
    void aLoneKernelNeedsNoNameAndWhatItsFileWroteIsSearched(String keys, @TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("s.yaml"), "kernels: [{" + keys + "}]");
        Cli tuned = Cli.run("tune", file, "--json", "--max-instructions", "1e5");

        assertThat(tuned.number("best.0.speedup")).isGreaterThan(1.02);
        for (Fields row : rows(tuned)) {
            List<Object> line = new ArrayList<>(List.of("run", file, "--json"));
            row.require("set").asList().forEach(set -> line.addAll(List.of("--set", set.asText())));
            assertThat(Cli.run(line.toArray()).number("time_us"))
                    .isEqualTo(number(row, "time_us"))
                    .isEqualTo(number(row, "latency_us"));
        }
    }

    @Test
    void aMatmulInAFileIsSearchedAsItsShapeIs(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("s.yaml"), "kernels: [{m: 300, n: 520, k: 700}]");

        assertThat(Cli.run("tune", file, "--chip", "Ascend910B2", "--max-instructions", "3e5")
                        .out())
                .isEqualTo(tune("--threads=1").out());
    }

    @Test
    void aKeyThatIsSetIsHeldAndTheThreadsChangeNothing(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("s.yaml"), NEIGHBOURS);
        Function<String, Cli> tune = threads -> Cli.run(
                "tune", file, "attend", "--json", "--max-instructions", "6e4", "--set", "a.lookahead=0", threads);
        Cli tuned = tune.apply("--threads=1");

        assertThat(tuned.number("search.skipped")).isPositive();
        assertThat(rows(tuned)).allMatch(row -> row.require("tiling")
                .asFields()
                .require("lookahead")
                .asText()
                .equals("0"));
        assertThat(tune.apply("--threads=3").out()).isEqualTo(tuned.out());
    }

    @Test
    void rowsReplayBesideOtherSettingsThoughTheyRenameTheKernel(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("s.yaml"), NEIGHBOURS);
        List<Object> options = List.of("--json", "--set=attend.name=other", "--set=chip.bw_l2=1.2345678TB/s");
        List<Object> line = new ArrayList<>(List.of("tune", file, "attend", "--max-instructions=6e4"));
        line.addAll(options);
        Cli tuned = Cli.run(line.toArray());

        List<Object> replay = new ArrayList<>(List.of("run", file));
        replay.addAll(options);
        tuned.json("best.0.set").asList().forEach(set -> replay.add("--set=" + set.asText()));
        assertThat(tuned.number("best.0.speedup")).isGreaterThan(1);
        assertThat(Cli.run(replay.toArray()).number("streams.0.kernels.2.time_us"))
                .isEqualTo(tuned.number("best.0.time_us"));
    }

    @Test
    void theTextQuotesSettingsForAShell(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("s.yaml"), NEIGHBOURS);

        assertThat(Cli.run("tune", file, "soft max", "--max-instructions", "6e4")
                        .out())
                .contains("--set 'soft max.", "mean latency of stream 'a'");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"dtype: fp16|library", "l1_ka: 64|given", "order: column_major|given", "bypass: b|given"})
    void theLastRowIsTheLibrarysOnlyIfItChoseAll(String key, String name, @TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("s.yaml"), "kernels: [{m: 64, n: 64, k: 256, " + key + "}]");

        assertThat(Cli.run("tune", file, "--max-instructions", "1e4").out()).contains("# " + name + "\n");
    }

    @Test
    void theTextSaysIfNothingIsFasterAndIfSizesAreDrawn(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("s.yaml"), NEIGHBOURS);
        Path best = Files.writeString(folder.resolve("b.yaml"), "kernels: [{op: all_gather, bytes: 1MiB, ranks: 8}]");

        assertThat(Cli.run("tune", file, "b.mm", "--max-instructions", "6e4").out())
                .startsWith("mm: up to 48x512x512")
                .doesNotContain("Nothing that was tried");
        assertThat(Cli.run("tune", best, "--set", "engine=dma", "--set", "bypass=none")
                        .out())
                .contains("Nothing that was tried beats")
                .containsPattern("\n  1 .* none\n");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "@|the scenario has 6 kernels; name one of a.mm, soft max, attend",
                "@ mm|'mm' stands for 2 kernels; name one of a.mm, b.mm",
                "@ atend|did you mean 'attend'?",
                "@ attend --report @|s.yaml",
                "absent.yaml|absent.yaml: no such file",
                "attend @|attend: no such file",
                "64x64|expected MxNxK"
            })
    void whatIsNotOneKernelIsRefused(String line, String cause, @TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("s.yaml"), NEIGHBOURS);
        Cli cli = Cli.run(Stream.of(("tune " + line).split(" "))
                .map(word -> word.equals("@") ? file : word)
                .toArray());

        assertThat(cli.status()).isEqualTo(2);
        assertThat(cli.err()).contains(cause);
        assertThat(file).hasContent(NEIGHBOURS);
    }

    private static List<Fields> rows(Cli tuned) {
        return tuned.json("best").asList().stream().map(Value::asFields).toList();
    }

    private static double number(Fields row, String field) {
        return Double.parseDouble(row.require(field).asText());
    }

    private static Result replay(Path file, Fields row) {
        List<String> settings = new ArrayList<>();
        row.require("set").asList().forEach(set -> settings.add(set.asText()));
        return Replay.run(new ScenarioReader(Overrides.parse(settings)).read(file));
    }

    @Test
    void aKernelWithNothingToChangeIsRefused(@TempDir Path folder) throws IOException {
        Cli cli = Cli.run("tune", Files.writeString(folder.resolve("s.yaml"), "kernels: [{op: program, time: 5us}]"));

        assertThat(cli.status()).isEqualTo(2);
        assertThat(cli.err()).contains("'program-1' has no key that tune may change");
    }

    @Test
    void aHugeShapeIsRefused() {
        Cli cli = Cli.run("tune", "1e9x1e9x1e9");

        assertThat(cli.status()).isEqualTo(2);
        assertThat(cli.err()).contains("past the limit");
    }
}
