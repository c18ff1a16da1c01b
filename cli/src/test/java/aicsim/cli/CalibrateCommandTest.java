package aicsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CalibrateCommandTest {
    private static final String SLOW_LAUNCHES = "m,n,k,measured_us / 64,64,64,11 / 64,64,128,11.1 / 64,64,256,11.2";

    @TempDir
    private Path folder;

    @Test
    void theChipFileGivesTheTimesThatTheFitReported() throws IOException {
        Path table = table(SLOW_LAUNCHES);
        Path chip = folder.resolve("chip.yaml");
        Path mine = Files.writeString(
                folder.resolve("mine.yaml"), "{base: 910B3, name: 'a: \"b\" #c', bw_hbm: 1.2345TB/s}");

        Cli fit = Cli.run("calibrate", table, "--chip", mine, "--out", chip, "--json");
        Files.delete(mine);

        assertThat(fit.json("constants.launch_us.status").asText()).isEqualTo("fitted");
        assertThat(fit.number("after.max")).isLessThan(fit.number("before.median") / 4);
        assertThat(Cli.run("matmul", "64x64x128", "--chip", chip, "--json").number("time_us"))
                .isEqualTo(fit.number("rows.1.after_us"));
        Cli reopened = Cli.run("chips", chip, "--json");
        assertThat(reopened.json("name").asText()).isEqualTo("a: \"b\" #c");
        assertThat(reopened.number("bw_hbm")).isEqualTo(1.2345e12);
    }

    @Test
    void theReportSaysWhatWasFittedAndWhatCouldNotBe() throws IOException {
        assertThat(Cli.run("calibrate", table(SLOW_LAUNCHES)).out())
                .contains("3 rows of 3 shapes", "cross-validated", "in 3 folds")
                .containsPattern("\n  launch_us ")
                .containsPattern("No row depends on these.*\n.*vector_launch_us");
    }

    @Test
    void bothCrossValidationsAreReportedAndTheChipFileGetsRanges() throws IOException {
        StringBuilder rows = new StringBuilder("source,m,n,k,measured_us");
        for (int i = 1; i <= 14; i++) {
            rows.append(i % 2 == 0 ? " / events" : " / profiler")
                    .append(",64,64," + 16 * i + "," + (i % 2 == 0 ? 30 : 10));
        }
        Path table = table(rows.toString());
        Path chip = folder.resolve("chip.yaml");
        Path start = Files.writeString(folder.resolve("start.yaml"), "{base: Ascend950PR, launch_us: 4}");
        Cli fit =
                Cli.run("calibrate", table, "--base", start, "--harness", "events", "--prune", "--out", chip, "--json");

        assertThat(fit.number("overheads_us.events")).isBetween(18.0, 22.0);
        assertThat(fit.number("source_held_out.count")).isEqualTo(14);
        // Half of the rows took three times what the chip does.
        Cli run = Cli.run("matmul", "64x64x64", "--chip", chip, "--json");
        assertThat(run.number("time_us")).isBetween(9.0, 11.0);
        assertThat(run.number("time_high_us")).isBetween(27.0, 36.0);
        assertThat(Cli.run("calibrate", table, "--harness", "events").out())
                .contains("source held out", "without profiler", "matmul, short", "inside their ranges");
    }

    @Test
    void aConstantThatIsKeptStaysWhateverTheRowsSay() throws IOException {
        Path table = table("m,n,k,measured_us / 64,64,64,15 / 64,64,128,15 / 64,128,64,15");
        Path chip = folder.resolve("chip.yaml");
        Cli.run("calibrate", table, "--keep", "launch_us", "--out", chip);
        String launch = "streams.0.kernels.0.launch_us";

        assertThat(Cli.run("matmul", "64x64x64", "--chip", chip, "--json").number(launch))
                .isEqualTo(Cli.run("matmul", "64x64x64", "--json").number(launch));
    }

    @Test
    void aBaseChoosesOneFamilyAndSaysWhatItLeavesOut() throws IOException {
        Path table = table("chip,m,n,k,measured_us / 950PR,64,64,64,9 / 910B2,64,64,64,9 / 910B3,64,64,128,9");

        Cli fit = Cli.run("calibrate", table, "--base", "910B2", "--json");

        assertThat(fit.number("cases")).isEqualTo(2);
        assertThat(fit.err()).contains("leaving out 1 row from outside the Ascend910B family");
    }

    @Test
    void aBadRowIsNamedAndTheOthersAreFitted() throws IOException {
        Path chip = folder.resolve("chip.yaml");

        Cli fit = Cli.run("calibrate", table(SLOW_LAUNCHES + " / 64,64,64,soon"), "--out", chip);

        assertThat(fit.status()).isEqualTo(1);
        assertThat(fit.err()).contains("t.csv:5", "measured_us");
        assertThat(chip).content().contains("fitted to 3 measurements");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            chip,m,n,k,measured_us / 950PR,64,64,64,9 / 910B2,64,64,64,9 | --json                  | choose one with --base
            m,n,k,measured_us / 64,64,64,9                               | --base=910B2            | no row was measured
            m,n,k,measured_us / 64,64,64,9                               | --set=timing=ideal      | no constants to fit
            m,n,k,measured_us / 64,64,64,9                               | --max-instructions=1000 | raise --max-instructions
            m,n,k,measured_us / 64,64,64,0                               | --json                  | no row can run
            m,n,k,measured_us / 64,64,64,9                               | --harness=events        | no row has 'events'
            m,n,k,measured_us / 64,64,64,9                               | --keep=lunch_us         | did you mean 'launch_us'
            m,n,k / 64,64,64                                             | --json                  | no column 'measured_us'
            chip.launch_us,m,n,k,measured_us / 1,8,8,8,9 / 2,8,8,8,9     | --json                  | launch_us differs
            """)
    void refuses(String rows, String option, String cause) throws IOException {
        Path chip = folder.resolve("chip.yaml");

        Cli refused = Cli.run("calibrate", table(rows), option, "--out", chip);

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains(cause);
        assertThat(chip).doesNotExist();
    }

    @Test
    void neverWritesOverItsTable() throws IOException {
        Path table = table(SLOW_LAUNCHES);

        assertThat(Cli.run("calibrate", table, "--out", table).err()).contains("already reads");
        assertThat(table).content().startsWith("m,n,k");
    }

    private Path table(String rows) throws IOException {
        return Files.writeString(folder.resolve("t.csv"), rows.replace(" / ", "\n"));
    }
}
