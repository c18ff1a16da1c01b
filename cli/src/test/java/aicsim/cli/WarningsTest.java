package aicsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import aicsim.cli.files.ChipFile;
import aicsim.hardware.chip.Presets;
import aicsim.table.TableReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the commands say on stderr about input that they do not use, or have to guess at. */
class WarningsTest {
    private static final String EXPORT = "../scenarios/examples/import/kernel_details.csv";

    @TempDir
    private Path folder;

    @Test
    void otherNamesOfTypeAndBatchAreTakenAndToldOf() throws IOException {
        Cli theirs = Cli.run("sweep", write("theirs.csv", "M,N,K,Data Type,B\n512,512,512,int8,8\n"));
        Cli ours = Cli.run("sweep", write("ours.csv", "m,n,k,dtype,batch\n512,512,512,int8,8\n"));

        assertThat(theirs.out().lines().skip(1).toList())
                .isEqualTo(ours.out().lines().skip(1).toList());
        assertThat(theirs.err()).hasLineCount(2).contains("'Data Type' is taken as dtype", "'B' is taken as batch");
        assertThat(ours.err()).isEmpty();
    }

    @Test
    void aWrongGuessFailsNoRowAndTheProperColumnWins() throws IOException {
        Cli sweep = Cli.run(
                "sweep",
                write(
                        "t.csv",
                        "m,n,k,B,dtype,Precision,layer\n8,8,8,weights,fp16,int8,x\n8,8,8,weights,fp16,int8,y\n"));

        assertThat(sweep.status()).isZero();
        assertThat(sweep.err())
                .containsOnlyOnce("'weights' in column 'B' is no batch")
                .contains("'Precision' has no effect, since column 'dtype' gives dtype")
                .containsOnlyOnce("no effect: 'layer'");
    }

    @ParameterizedTest
    @CsvSource({"Duration(us),9", "latency_ms,0.009", "Task Duration (ns),9000", "Time [s],9e-6", "measured_ms,0.009"})
    void otherNamesOfTimeAreTakenAsMeasured(String column, String cell) throws IOException {
        Path out = folder.resolve("out.csv");
        Cli validate =
                Cli.run("validate", write("t.csv", "m,n,k," + column + "\n512,512,512," + cell + "\n"), "--out", out);

        assertThat(validate.err()).hasLineCount(1).contains("'" + column + "' is taken as the measured time");
        try (TableReader rows = TableReader.open(out, "", header -> true)) {
            assertThat(rows.next().text("measured_us")).isEqualTo("9");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Duration,note",
                "times,note",
                "time_us,note",
                "Duration(us),latency_ms",
                "measured_us,Duration(us)"
            })
    void aTimeThatIsInDoubtIsNotTaken(String columns) throws IOException {
        assertThat(Cli.run("validate", write("t.csv", "m,n,k," + columns + "\n64,64,64,9,9\n"))
                        .err())
                .contains("is not read; times are microseconds in")
                .doesNotContain("taken");
    }

    @Test
    void theOutputOfASweepReadsBackInSilenceAndIsNoMeasurement() throws IOException {
        Path table = write("t.csv", "m,n,k\n64,64,64\n");
        Path result = write("result.csv", Cli.run("sweep", table).out());
        Cli validate = Cli.run("validate", result);

        assertThat(Cli.run("sweep", result).err()).isEmpty();
        assertThat(validate.err()).isEmpty();
        assertThat(validate.out().lines().findFirst())
                .isEqualTo(Cli.run("validate", table).out().lines().findFirst());
    }

    @Test
    void aSweepWarnsOnceAndOnlyOfWhatActsInNoCase() throws IOException {
        Path table = write(
                "t.csv", "m,n,k,batch,broadcast,group_list_type\n" + "8,8,8,1,b,totals\n".repeat(30) + "8,8,8,2,b,\n");
        Path block = write(
                "s.yaml",
                "kernels: [{m: 8, n: 8, k: 8}]\nsweep:\n  timing: [ideal, calibrated]\n  chip.launch_us: [1, 2]\n  seed: [2, 3]\n");

        for (Object option : List.of("--threads=1", "--threads=4", "--dry-run")) {
            assertThat(Cli.run("sweep", table, option, "--set", "ranks=2").err().lines())
                    .containsExactly(
                            "aicsim: warning: --set: ranks has no effect on the ops that ran, which have no such key",
                            "aicsim: warning: " + table
                                    + ":2: group_list_type has no effect without a group_list (the last is on line 31)");
            assertThat(Cli.run("sweep", block, option).err()).hasLineCount(1).contains("s.yaml:5: seed has no effect");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"matmul 64x64x64", "tune 32x32x32", "validate --random 3", "triage " + EXPORT + " --chip 910B2"})
    void everyCommandWarnsOnce(String command) {
        Cli plain = run(command + " --set timing=ideal");
        Cli idle = run(command + " --set timing=ideal --set chip.launch_us=3");

        assertThat(plain.err()).doesNotContain("no effect");
        assertThat(idle.err()).containsOnlyOnce("no effect").contains("--set: chip.launch_us has no effect");
        assertThat(idle.status()).isEqualTo(plain.status());
    }

    @Test
    void validateRunsATableInIdealTimingAndSaysWhatThatDoesToConstants() throws IOException {
        assertThat(Cli.run("validate", write("t.csv", "m,n,k,chip.launch_us\n64,64,64,3\n"))
                        .err())
                .contains("t.csv:2: chip.launch_us has no effect");
    }

    @Test
    void whatAicsimWroteRunsInSilence() throws IOException {
        Path result = write(
                "result.json",
                run("matmul 64x64x64 --json --set timing=ideal --set chip.launch_us=3 --set seed=5 --set broadcast=a")
                        .out());
        Path chip = write("chip.yaml", ChipFile.text(Presets.get("Ascend910B2")));
        Path step = folder.resolve("step.yaml");
        Path cases = folder.resolve("cases.csv");
        Cli.run("import", EXPORT, "--chip", "910B2", "--out", step);
        Cli.run("import", EXPORT, "--chip", "910B2", "--out", cases, "--distinct");
        Cli.run("validate", "--random", "1", "--save-worst", folder);

        assertThat(List.of(
                        Cli.run("run", result),
                        Cli.run("run", step),
                        Cli.run("sweep", cases),
                        Cli.run("run", folder.resolve("worst-1.yaml")),
                        Cli.run("matmul", "64x64x64", "--chip", chip, "--set", "timing=ideal")))
                .extracting(Cli::err)
                .containsOnly("");
        assertThat(Cli.run("run", result, "--set", "seed=6").err()).contains("--set: seed has no effect");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            matmul 64x64x64 --replications 2 | every seed gives the same result
            matmul 64x64x64 --chip 910B2 --set chip=910B4 | --chip: chip is given again by --set
            matmul 1024x1024x1024 --set chip.hbm_size=1MiB | but hbm_size is 1 MiB
            matmul 64x64x64 --chip Ascend310P3 | that is a 310P, another architecture
            matmul 64x64x64 --chip 310B1 | that is a 310B, another architecture
            chips Ascend910ProB | a first-generation 910, another architecture
            chips Ascend910B5 | did you mean
            """)
    void aCommandLineIsToldWhatIsWrongWithIt(String command, String message) {
        assertThat(run(command).err()).hasLineCount(1).contains(message);
    }

    @Test
    void theProfilersOtherFilesNameTheOneThatIsNeeded() throws IOException {
        Path basic = write("OpBasicInfo.csv", "Op Name,Op Type,Task Duration(us),Block Dim\nmm,cube,52.1,20\n");
        Path totals = write("op_statistic_20250101.csv", "OP Type,Count,Total Time(us)\nMatMulV2,3,90\n");

        for (Path file : List.of(basic, totals, folder)) {
            assertThat(Cli.run("triage", file).err().lines().findFirst().orElseThrow())
                    .contains("warning", "kernel_details.csv", "op_summary_*.csv");
        }
    }

    private static Cli run(String command) {
        return Cli.run((Object[]) command.split(" ", -1));
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
