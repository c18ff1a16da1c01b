package aicsim.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TriageCommandTest {
    private static final String HEADER = "Type,Accelerator Core,Duration(us),Block Dim,Input Shapes,Input Data Types,"
            + "Output Shapes,Output Data Types,aic_mac_time(us),aic_mte2_time(us)\n";

    private static final String PADDED =
            "GroupedMatmul,MIX_AIC,52.2,20,\"9216,7168;1,7168,4096\",INT8;INT8,\"9216,4096\",INT32,2.9,\n";

    private static final String CORES = """
            block_id,sub_block_id,aic_time(us),aic_total_cycles,aic_cube_time(us),aic_mte2_time(us),aiv_time(us),aiv_vec_time(us),
            0,cube0,10,16500,6,8,NA,NA,
            1,cube0,12,19800,2,9,NA,NA,
            """;

    @TempDir
    private Path folder;

    @Test
    void aKernelFindsInL2WhatTheOneBeforeItWrote() throws IOException {
        Cli triage = triage(unary("Relu", 900, 2048) + unary("Gelu", 800, 2048) + unary("Sigmoid", 700, 2000));

        assertThat(triage.number("kernels.0.simulated_in_step_us")).isEqualTo(triage.number("kernels.0.simulated_us"));
        assertThat(triage.number("kernels.1.simulated_in_step_us"))
                .isEqualTo(triage.number("kernels.1.simulated_warm_us"))
                .isLessThan(triage.number("kernels.1.simulated_us"));
        assertThat(triage.number("kernels.2.simulated_in_step_us")).isEqualTo(triage.number("kernels.2.simulated_us"));
    }

    @Test
    void aKernelPaysForWritingBackWhatItEvicts() throws IOException {
        // 256 MiB of zeros fill L2. The next kernel reads 8 MiB, and evicts 16, all through HBM at 800 GB/s.
        String fill = "ZerosLike,AI_VECTOR_CORE,9000,40,\"65536,1024\",FLOAT,\"65536,1024\",FLOAT\n";
        Cli triage = triage(fill + unary("Relu", 30, 2048));

        assertThat(triage.number("kernels.1.simulated_in_step_us")).isCloseTo(3 * (8 << 20) / 8e5, withinPercentage(5));
        assertThat(triage.number("kernels.1.recoverable_us")).isPositive();
        assertThat(triage.number("kernels.1.above_range_us")).isZero();
        assertThat(triage.number("simulated_in_step_us"))
                .isCloseTo(
                        triage.number("kernels.0.simulated_in_step_us")
                                + triage.number("kernels.1.simulated_in_step_us"),
                        within(1e-3));
    }

    @Test
    void anExcessIsOwedToWhatTheRowShows() throws IOException {
        // Cube needs 4 us for this on 20 cores, and HBM 6.
        String matmul = "MatMulV3,AI_CORE,%d,%d,\"512,1024;1536,1024\",DT_BF16;DT_BF16,\"512,1536\",DT_BF16,%s\n";

        assertThat(cause(matmul.formatted(100, 20, "6,95"))).isEqualTo("mte2");
        assertThat(cause(matmul.formatted(100, 20, "6,20"))).isEqualTo("overlap");
        assertThat(cause(matmul.formatted(100, 1, "95,20"))).isEqualTo("cores");
        assertThat(cause(matmul.formatted(100, 20, ","))).isEqualTo("unknown");
        assertThat(cause(matmul.formatted(100, 20, ",") + matmul.formatted(7, 20, ",")))
                .isEqualTo("some_calls");
        assertThat(cause(unary("Relu", 1, 2048))).isEqualTo("impossible");
        assertThat(cause(unary("Relu", 25, 2048))).isEqualTo("l2");
        assertThat(cause(unary("Tril", 25, 2048))).isEqualTo("arithmetic");
    }

    @Test
    void aRowThatIsFasterThanTheChipIsNotSaidToHaveNothingToRecover() throws IOException {
        Cli triage = Cli.run(
                "triage",
                export(PADDED.replace("GroupedMatmul", "BatchMatMul")
                        .replace("9216", "1024")
                        .replace("52.2", "20")),
                "--chip",
                "Ascend910B4");

        assertThat(triage.err()).contains("it took 20.00 us, but the chip needs at least");
        assertThat(triage.out())
                .contains("impossible", "20.00 us cannot be judged")
                .doesNotContain("lie above");
    }

    @Test
    void inferredWorkCountsInNoAccuracyFigure() throws IOException {
        String relu = unary("Relu", 40, 2048);
        Cli both = triage(relu + PADDED);
        Path cases = folder.resolve("cases.csv");
        Cli.run("import", export(relu + PADDED), "--chip", "Ascend910B4", "--out", cases);
        Cli validate = Cli.run("validate", cases);

        assertThat(both.json("kernels.1.cause").asText()).isEqualTo("inferred");
        assertThat(both.number("unjudged_us")).isEqualTo(52.2);
        assertThat(both.number("sum_error"))
                .isCloseTo(both.number("kernels.0.simulated_in_step_us") / 40 - 1, within(1e-5));
        assertThat(both.number("median_error")).isEqualTo(-both.number("sum_error"));
        assertThat(validate.err()).contains("this row is left out");
        assertThat(validate.out()).doesNotContain("matmul");
        assertThat(triage(PADDED, "--expert-rows", 24).number("kernels.0.kernel.m"))
                .isEqualTo(24);
        assertThat(triage(relu, "--kv-len", 24).err()).contains("--kv-len has no effect");
    }

    @Test
    void coverageLeavesCollectivesAside() throws IOException {
        Cli triage = triage(unary("Relu", 30, 8) + "hcom_allReduce_,HCCL,500\nCustom,AI_CORE,10\n");

        assertThat(triage.number("covered_share")).isEqualTo(0.75);
    }

    @Test
    void pipesAreMeansOverTheBlocksLaunchedAndCubeCoresAloneConvertNothing() throws IOException {
        Cli idle = triage("MatMulV3,AI_CORE,50,20,\"384,8192;1280,8192\",DT_BF16;DT_BF16,\"384,1280\",DT_BF16\n");
        Cli unaligned =
                triage("MatMulV2,AI_CORE,170,20,\"1024,4104;4096,4104\",DT_BF16;DT_BF16,\"1024,4096\",DT_BF16\n");

        assertThat(idle.number("kernels.0.pipes.cube.simulated_us"))
                .isCloseTo(384.0 * 1280 * 8192 / 4096 / 20 / 1500, withinPercentage(2));
        assertThat(unaligned.json("kernels.0.pipes").asFields().keys())
                .contains("cube")
                .doesNotContain("mte3");
    }

    @Test
    void everyKindOfOperatorSurvivesATableAndAScenario() throws IOException {
        Path export = export("""
                Add,AI_VECTOR_CORE,9,8,"64,256;256",FLOAT;DT_BF16,"64,256",FLOAT
                RmsNormGrad,MIX_AIV,9,8,"64,256;64,256;64,1;256",DT_BF16;DT_BF16;FLOAT;DT_BF16,"64,256;256",DT_BF16;FLOAT
                Tril,AI_VECTOR_CORE,9,8,"64,128",FLOAT,"64,128",FLOAT
                FusedInferAttentionScore,MIX_AIC,90,20,"100,4,128;100,1,128;100,1,128;;;7",DT_BF16;DT_BF16;DT_BF16;;;INT64,"100,4,128",DT_BF16
                MoeDistributeDispatchV2,MIX_AIV,90,40,"12,2048;12,8",DT_BF16;INT32,"768,2048",DT_BF16
                """);
        Path cases = folder.resolve("cases.csv");
        Path step = folder.resolve("step.yaml");
        Cli triage = Cli.run("triage", export, "--chip", "Ascend910B4", "--json");
        Cli.run("import", export, "--chip", "Ascend910B4", "--out", cases);
        Cli.run("import", export, "--chip", "Ascend910B4", "--out", step);
        Cli sweep = Cli.run("sweep", cases);

        assertThat(triage.number("simulated_rows")).isEqualTo(5);
        assertThat(triage.err() + sweep.err()).isEmpty();
        assertThat(sweep.out().lines()).hasSize(6);
        assertThat(Cli.run("run", step, "--json").number("time_us"))
                .isCloseTo(triage.number("simulated_us"), withinPercentage(5));
    }

    @Test
    void ourOwnPipeUtilizationAgreesWithItsScenario() throws IOException {
        Path scenario = scenario("{op: attention, heads: 4, q_len: 512, head_dim: 128}");
        Cli.run("run", scenario, "--out", folder.resolve("out"));
        Cli beside = Cli.run("triage", folder.resolve("out"), "--scenario", scenario, "--json");

        assertThat(beside.err()).isEmpty();
        for (String pipe : List.of("cube", "mte2", "fixpipe", "vector", "mte3")) {
            for (String figure : List.of("_us", "_max_us")) {
                assertThat(beside.number("pipes." + pipe + ".measured" + figure))
                        .isPositive()
                        .isCloseTo(beside.number("pipes." + pipe + ".simulated" + figure), within(1e-5));
            }
        }
    }

    @Test
    void aFolderOfMsprofOpIsSetBesideTheKernelOfItsName() throws IOException {
        Path launch = Files.createDirectories(folder.resolve("OPPROF/mine/0"));
        Files.writeString(launch.resolve("PipeUtilization_2026.csv"), CORES);
        Path scenario = scenario("{op: copy, bytes: 1MiB}, {name: mine, m: 128, n: 256, k: 1024}");
        assertThat(Cli.run("triage", launch, "--scenario", scenario).err()).contains("the scenario has 2");

        Files.writeString(
                launch.resolve("OpBasicInfo_2026.csv"),
                "Op Name,Op Type,Task Duration(us),Current Freq,\nmine,cube,14.5,1650,\n");
        Cli beside = Cli.run("triage", folder.resolve("OPPROF"), "--scenario", scenario, "--json");

        assertThat(beside.number("measured_us")).isEqualTo(14.5);
        assertThat(beside.number("pipes.cube.measured_us")).isEqualTo(4);
        assertThat(beside.number("pipes.cube.measured_max_us")).isEqualTo(6);
        assertThat(beside.json("name").asText()).isEqualTo("mine");
        assertThat(beside.err()).contains("taken at 1.65 GHz", "chip.frequency=1650MHz");
        Cli alike = Cli.run("triage", launch, "--scenario", scenario, "--set", "chip.frequency=1650MHz");
        assertThat(alike.err()).isEmpty();
        assertThat(alike.out()).containsPattern("mte2 +8.50");
    }

    @Test
    void aFolderThatIsNotOfOneLaunchIsRefused() throws IOException {
        Path scenario = scenario("{m: 128, n: 256, k: 1024}");
        assertRefused("has no PipeUtilization.csv", "triage", folder, "--scenario", scenario);
        Path file = Files.writeString(folder.resolve("PipeUtilization.csv"), CORES + "0,cube0,1,1650\n");
        assertRefused("a second kernel or launch", "triage", folder, "--scenario", scenario);
        assertRefused("--scenario", "triage", file, "--chip", "Ascend910B4");
        assertRefused("--top is for an export", "triage", folder, "--scenario", scenario, "--top", 3);
        Files.writeString(folder.resolve("PipeUtilization_2.csv"), CORES);
        assertRefused("has 2 launches", "triage", folder, "--scenario", scenario);
    }

    private static void assertRefused(String message, Object... args) {
        Cli cli = Cli.run(args);

        assertThat(cli.status()).isEqualTo(2);
        assertThat(cli.err()).contains(message);
    }

    /** On so many rows of 4 KiB. */
    private static String unary(String type, int durationUs, int rows) {
        return "%s,AI_VECTOR_CORE,%d,40,\"%d,1024\",FLOAT,\"%d,1024\",FLOAT\n".formatted(type, durationUs, rows, rows);
    }

    private String cause(String rows) throws IOException {
        return triage(rows).json("kernels.0.cause").asText();
    }

    private Cli triage(String rows, Object... more) throws IOException {
        return Cli.run(Stream.concat(
                        Stream.of("triage", export(rows), "--chip", "Ascend910B4", "--set", "timing=ideal", "--json"),
                        Stream.of(more))
                .toArray());
    }

    private Path export(String rows) throws IOException {
        return Files.writeString(folder.resolve("kernel_details.csv"), HEADER + rows);
    }

    private Path scenario(String kernels) throws IOException {
        return Files.writeString(folder.resolve("kernel.yaml"), "{chip: Ascend910B2, kernels: [" + kernels + "]}");
    }
}
