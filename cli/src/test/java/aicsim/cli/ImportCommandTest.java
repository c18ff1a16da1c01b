package aicsim.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportCommandTest {
    private static final String EXPORT = """
            Step Id,Stream ID,Name,Type,Start Time(us),Duration(us),Input Shapes,Input Data Types,Output Shapes,Output Data Types,aic_mac_time(us)
            1,2,second,Gelu,"1700000000000200.5\t",900,\"""64,256\""",DT_BF16,\"""64,256\""",DT_BF16,N/A
            1,2,first: it's #1,MatMulV3,1700000000000100.5,500,\"""64,128;256,128\""",DT_BF16;DT_BF16,\"""64,256\""",DT_BF16,1.5
            1,N/A,reduce,hcom_allReduce_,1700000000000150,40,N/A,N/A,N/A,N/A,N/A
            2,7,=other,MatMulV3,1700000000000300,700,\"""64,128;256,128\""",DT_BF16;DT_BF16,\"""64,256\""",DT_BF16,2.5
            """;
    private static final String CONFIG = """
            {"model_type": "llama", "num_hidden_layers": 10, "hidden_size": 1024, "intermediate_size": 4096,
             "num_attention_heads": 8, "vocab_size": 1000}
            """;

    @TempDir
    private Path folder;

    @Test
    void casesFeedASweepAndSkippedRowsAreListed() throws IOException {
        Path cases = folder.resolve("cases.csv");
        Cli imported = Cli.run("import", export(), "--chip", "Ascend910B2", "--out", cases);
        Cli sweep = Cli.run("sweep", cases);

        assertThat(imported.out()).contains("4 rows: 3 imported");
        assertThat(folder.resolve("cases.skipped.csv"))
                .content()
                .contains("4,reduce,hcom_allReduce_,40,the export gives no size");
        assertThat(sweep.status()).isZero();
        assertThat(sweep.err()).isEmpty();
        assertThat(sweep.out().lines()).hasSize(4).last().asString().contains(",'=other,Ascend910B2,matmul,", ",700,");
    }

    @Test
    void distinctCasesHaveMeanTimes() throws IOException {
        assertThat(Cli.run("import", export(), "--distinct").out().lines())
                .hasSize(3)
                .last()
                .asString()
                .contains(",600,,,2,,,,,,,2,MatMulV3,");
    }

    @Test
    void aScenarioKeepsStreamsAndStartOrder() throws IOException {
        Path step = folder.resolve("step.yaml");
        Cli.run("import", export(), "--chip", "Ascend910B2", "--set", "chip.cores=4", "--out", step);
        Cli run = Cli.run("run", step, "--json");

        assertThat(run.number("chip.cores")).isEqualTo(4);
        assertThat(run.json("streams").asList()).hasSize(2);
        assertThat(run.json("streams.0.kernels.0.name").asText()).isEqualTo("first: it's #1");
        assertThat(run.json("scenario.streams.0.kernels.1.tensor_a").asText()).isEqualTo("line-3");
        assertThat(run.json("streams.1.name").asText()).isEqualTo("stream-7");
        assertThat(step).content().contains("line 4: left out hcom_allReduce_");
    }

    @Test
    void triageRanksByTheTimeOverAllCalls() throws IOException {
        Cli triage = Cli.run("triage", export(), "--chip", "Ascend950DT", "--set", "timing=ideal", "--json");
        double aloneUs = Cli.run(
                        "matmul",
                        "64x256x128",
                        "--chip",
                        "Ascend950DT",
                        "--set",
                        "timing=ideal",
                        "--set",
                        "trans_b=true",
                        "--json")
                .number("time_us");

        assertThat(triage.number("kernels.0.count")).isEqualTo(2);
        assertThat(triage.number("kernels.0.recoverable_us")).isCloseTo(500 + 700 - 2 * aloneUs, within(1e-6));
        assertThat(triage.number("kernels.0.pipes.cube.measured_us")).isEqualTo(2);
        assertThat(triage.json("kernels.1.pipes.vector").asFields().keys()).containsExactly("simulated_us");
        assertThat(triage.number("skipped.0.first_lines.0")).isEqualTo(4);
    }

    @Test
    void aDirtyL2DoublesTheTrafficOfAKernelThatReads() throws IOException {
        // Each of the 64 MiB of weights that is read evicts as much, which is written to HBM.
        Path file = Files.writeString(
                folder.resolve("decode.csv"),
                EXPORT.replace("64,128;256,128", "16,4096;8192,4096")
                        .replace("\"\"\"64,256\"\"\",DT_BF16,1.5", "\"16,8192\",DT_BF16,1.5"));
        Cli triage = Cli.run(
                "triage",
                file,
                "--chip",
                "Ascend950PR",
                "--set",
                "timing=ideal",
                "--set",
                "bypass=none",
                "--step",
                1,
                "--json");
        double readUs = 8192 * 4096 * 2 / 1.6e6;

        assertThat(triage.number("unselected_rows")).isEqualTo(1);
        assertThat(triage.number("kernels.1.simulated_us")).isBetween(readUs, 1.1 * readUs);
        assertThat(triage.number("kernels.1.simulated_dirty_us")).isBetween(1.9 * readUs, 2.2 * readUs);
        assertThat(triage.number("kernels.1.simulated_warm_us")).isLessThan(0.5 * readUs);
    }

    @Test
    void aKernelThatTheChipCannotRunIsListedAndFailsTheCommand() throws IOException {
        Path file =
                Files.writeString(folder.resolve("fp8.csv"), EXPORT.replace("DT_BF16;DT_BF16", "HIFLOAT8;HIFLOAT8"));
        Cli triage = Cli.run("triage", file, "--chip", "Ascend910B2");

        assertThat(triage.status()).isEqualTo(1);
        assertThat(triage.out()).contains("4 rows: 1 simulated", "3 skipped", "has no hif8");
    }

    @Test
    void aLayersScenarioTakesTheTimeThatTheModelIsMadeOf() throws IOException {
        Files.writeString(folder.resolve("config.json"), CONFIG);
        Path layer = folder.resolve("layer.yaml");
        Cli model = Cli.run(
                "import", folder, "--tp", 2, "--link-bw", "50GB/s", "--set", "timing=ideal", "--out", layer, "--json");
        Cli run = Cli.run("run", layer, "--json");

        assertThat(model.number("time_us"))
                .isCloseTo(10 * run.number("time_us") + model.number("blocks.1.time_us"), within(1e-6));
        // Weights are cold: half of 4 attention and 3 MLP matrices, at two bytes.
        assertThat(run.number("traffic.hbm_read_bytes")).isGreaterThan(4 * 1024 * 1024 + 3 * 1024 * 4096);
    }

    @Test
    void aModelCanBeSampledAndSoIsItsLayer() throws IOException {
        Files.writeString(folder.resolve("config.json"), CONFIG);
        Path layer = folder.resolve("layer.yaml");
        Cli.run("import", folder, "--set", "fidelity=sampled", "--out", layer);

        assertThat(Cli.run("run", layer, "--json").json("fidelity").asText()).isEqualTo("sampled");
    }

    @Test
    void aStepsRangeIsThatOfAllItsKernels() throws IOException {
        Path config = Files.writeString(folder.resolve("config.json"), CONFIG);
        Path chip = Files.writeString(folder.resolve("chip.yaml"), """
                base: Ascend950PR
                ranges:
                - {op: matmul, length: short, low: 0.5, high: 2}
                - {op: matmul, length: long, low: 0.5, high: 2}
                - {op: vector, length: short, low: 0.5, high: 2}
                - {op: copy, length: short, low: 0.5, high: 2}
                - {op: attention, length: short, low: 0.5, high: 2}
                - {op: attention, length: long, low: 0.5, high: 2}
                """);
        Cli step = Cli.run("import", config, "--chip", chip, "--json");
        Cli ideal = Cli.run("import", config, "--set", "timing=ideal", "--json");

        assertThat(step.number("time_low_us")).isCloseTo(step.number("time_us") / 2, within(1e-6));
        assertThat(step.number("time_high_us")).isCloseTo(step.number("time_us") * 2, within(1e-6));
        assertThat(ideal.json("time_range").asText()).isEqualTo("unchecked");
    }

    @Test
    void aStepKeepsItsRangeOnlyIfLittleOfItIsUnchecked() throws IOException {
        Path config = Files.writeString(folder.resolve("config.json"), CONFIG);
        String matmulsOnly = """
                base: Ascend950PR
                ranges:
                - {op: matmul, length: short, low: 0.5, high: 2}
                - {op: matmul, length: long, low: 0.5, high: 2}
                """;
        Path few = Files.writeString(folder.resolve("few.yaml"), matmulsOnly);
        Path allButCopies = Files.writeString(folder.resolve("most.yaml"), matmulsOnly + """
                - {op: vector, length: short, low: 0.5, high: 2}
                - {op: attention, length: short, low: 0.5, high: 2}
                - {op: attention, length: long, low: 0.5, high: 2}
                """);
        Cli step = Cli.run("import", config, "--chip", allButCopies, "--tokens", "16", "--json");

        // With u unchecked and c checked, the time is u + c, and the range from u + c / 2 to u + 2c.
        double checked = step.number("time_high_us") - step.number("time_us");
        assertThat(checked).isStrictlyBetween(0.95 * step.number("time_us"), step.number("time_us"));
        assertThat(step.number("time_low_us")).isCloseTo(step.number("time_us") - checked / 2, within(1e-6));
        assertThat(Cli.run("import", config, "--chip", few, "--json")
                        .json("time_range")
                        .asText())
                .isEqualTo("unchecked");
    }

    @Test
    void aTypeThatCannotRunIsBlamedOnItsOption() throws IOException {
        Path config = Files.writeString(folder.resolve("config.json"), CONFIG);

        assertThat(Cli.run("import", config, "--kv-dtype", "fp32", "--phase", "prefill")
                        .err())
                .contains("KV cache in fp32", "--kv-dtype");
        assertThat(Cli.run("import", config, "--kv-dtype", "mxfp8").err()).contains("KV cache in mxfp8", "--kv-dtype");
        assertThat(Cli.run("import", config, "--weight-dtype", "fp32").err()).contains("--weight-dtype: must be");
    }

    @Test
    void aCacheOfTheModelsWidthTakesTheSameTime() throws IOException {
        Path config = Files.writeString(folder.resolve("config.json"), CONFIG);

        assertThat(Cli.run("import", config, "--dtype", "bf16", "--kv-dtype", "fp16", "--json")
                        .number("time_us"))
                .isEqualTo(
                        Cli.run("import", config, "--dtype", "bf16", "--json").number("time_us"));
    }

    @Test
    void theWeightsFormatAndTheCachesTypeReachTheWrittenLayer() throws IOException {
        Path config = Files.writeString(folder.resolve("config.json"), CONFIG);
        Path layer = folder.resolve("layer.yaml");
        Cli plain = Cli.run("import", config, "--json");
        Cli given = Cli.run("import", config, "--set", "format_b=nz", "--kv-dtype", "int8", "--out", layer, "--json");

        assertThat(given.number("kv_cache_bytes")).isEqualTo(plain.number("kv_cache_bytes") / 2);
        assertThat(Files.readString(layer)).contains("format_b: nz", "dtype_kv: int8");
        assertThat(Cli.run("run", layer, "--json").number("time_us"))
                .isCloseTo(given.number("blocks.0.time_us"), within(1e-6));
    }

    @Test
    void aModelWarnsOfWhatDoesNotFitAndOfAGroupBeyondTheLinks() throws IOException {
        Path config = Files.writeString(folder.resolve("config.json"), CONFIG);
        Cli cli = Cli.run("import", config, "--tp", 2, "--context", 16, "--set", "chip.hbm_size=64MiB");

        assertThat(cli.status()).isZero();
        assertThat(cli.err())
                .contains("weights (162 MiB) do not fit in the 64 MiB")
                .doesNotContain("--link-bw");
        assertThat(Cli.run("import", config, "--tp", 8, "--set", "chip.link_ranks=4")
                        .err())
                .contains("join only 4 ranks", "give --link-bw");
    }

    @Test
    void badInputIsRefusedAndWritesNothing() throws IOException {
        Path out = folder.resolve("out.csv");
        Path empty = Files.writeString(
                folder.resolve("empty.csv"), EXPORT.lines().findFirst().orElseThrow());

        assertRefused("no rows under the header", "import", empty, "--out", out);
        assertRefused("no such file", "import", folder.resolve("none.csv"), "--out", out);
        assertRefused("no row is of step '9'", "import", export(), "--step", 9, "--out", out);
        assertRefused("already reads", "import", export(), "--out", export());
        assertRefused("--tp is for a model", "import", export(), "--tp", 2);
        assertRefused("does not take this key", "import", export(), "--set", "l2=warm");
        assertRefused("give --chip", "triage", export());
        assertThat(folder).isDirectoryNotContaining("glob:**/out*");
    }

    private static void assertRefused(String message, Object... args) {
        Cli cli = Cli.run(args);

        assertThat(cli.status()).isEqualTo(2);
        assertThat(cli.err()).contains(message);
    }

    private Path export() throws IOException {
        return Files.writeString(folder.resolve("kernel_details.csv"), EXPORT);
    }

    @Test
    void anExportThatIsRefusedPrintsNoTable() throws IOException {
        String header = "Name,Type,Duration(us),Input Shapes,Input Data Types,Output Shapes,Output Data Types\n";
        String row = "mm,MatMulV3,5,\"16,16;16,16\",DT_BF16;DT_BF16,\"16,16\",DT_BF16\n";
        for (String text : List.of(header, header + row + "mm,\"" + "x".repeat(100_000))) {
            Cli refused = Cli.run("import", Files.writeString(folder.resolve("broken.csv"), text));

            assertThat(refused.status()).as(refused.err()).isEqualTo(2);
            assertThat(refused.out()).isEmpty();
        }
    }
}
