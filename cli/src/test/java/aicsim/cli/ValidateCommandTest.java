package aicsim.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValidateCommandTest {
    @TempDir
    private Path folder;

    @ParameterizedTest
    @CsvSource({"timing=ideal", "timing=calibrated", "chip.bw_l2=3.3TB/s"})
    void theWorstCasesReplayToTheSameTime(String setting) {
        Cli run = Cli.run(
                "validate",
                "--random=8",
                "--set=k=200",
                "--set",
                setting,
                "--worst=2",
                "--save-worst",
                folder,
                "--json");

        for (int i = 0; i < 2; i++) {
            assertThat(Cli.run("run", folder.resolve("worst-" + (i + 1) + ".yaml"), "--json")
                            .number("time_us"))
                    .isEqualTo(run.number("worst." + i + ".time_us"));
        }
    }

    @Test
    void theOutputDoesNotDependOnTheThreads() throws IOException {
        Path one = folder.resolve("one.csv");
        Path three = folder.resolve("three.csv");

        Cli first = Cli.run("validate", "--random=30", "--seed=4", "--set=k=64", "--json", "--threads=1", "--out", one);
        Cli second =
                Cli.run("validate", "--random=30", "--seed=4", "--set=k=64", "--json", "--threads=3", "--out", three);

        assertThat(first.number("overall.cases")).isEqualTo(30);
        assertThat(second).isEqualTo(first);
        assertThat(three).hasSameBinaryContentAs(one);
    }

    @Test
    void aUsersModelIsJudgedAndGatedInPlaceOfTheClosedForm() throws IOException {
        double idealUs =
                Cli.run("matmul", "512x512x512", "--set=timing=ideal", "--json").number("time_us");
        Path table = table("m,n,k,predicted_us\n512,512,512," + 1.2 * idealUs);

        Cli passed = Cli.run("validate", table, "--json", "--fail-above=max=21%");
        Cli failed = Cli.run("validate", table, "--fail-above=max=21%", "--fail-above=median=19%");

        assertThat(passed.number("overall.predicted.bias")).isCloseTo(0.2, within(1e-6));
        assertThat(failed.status()).isEqualTo(1);
        assertThat(failed.out())
                .containsIgnoringWhitespaces("predicted_us against simulation", "(+20.0%)", "fill and drain +");
        assertThat(failed.err())
                .isEqualToIgnoringNewLines("aicsim: the median error, 20.00%, is above the threshold of 19%");
    }

    @Test
    void aRowMayNameItsTiming() throws IOException {
        Cli run = Cli.run("validate", table("m,n,k,timing\n64,64,64,\n64,64,64,calibrated"));

        assertThat(run.out()).contains("2 cases in ideal and calibrated timing");
    }

    @Test
    void measuredTimesAreComparedInCalibratedTiming() throws IOException {
        double calibratedUs =
                Cli.run("matmul", "512x512x512", "--chip=910B3", "--json").number("time_us");
        Path table = table("source,m,n,k,measured_us\nlab,512,512,512," + 2 * calibratedUs);

        Cli run = Cli.run("validate", table, "--chip=910B3", "--json");

        assertThat(run.number("by_source.lab.simulation.bias")).isCloseTo(-0.5, within(1e-6));
        assertThat(run.number("by_chip.Ascend910B3.roofline.count")).isEqualTo(1);
    }

    @Test
    void badRowsKeepTheirPlaceAndFailTheRun() throws IOException {
        Path table = table("id,op,fn,m,n,k\n=first,,,0,64,64\ngood,,,64,64,64\nlast,vector,gelu,64,64,");
        Path out = folder.resolve("out.csv");

        Cli run = Cli.run("validate", table, "--out", out);

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err())
                .contains(":2 (=first): m: must be at least 1", "no closed form", "2 of 3 cases could not run");
        assertThat(Files.readAllLines(out))
                .map(line -> line.split(",", -1)[1])
                .containsExactly("id", "'=first", "good", "last");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --random=0             | --random: must be at least 1
            --random=100001        | --random: must be at most 100000
            --seed=3               | --seed needs --random
            --fail-above=p95=3%    | did you mean 'p90'
            --set=dtpe=fp16        | did you mean 'dtype'
            --set=arrivals.count=2 | no key of a stream applies
            missing.csv            | no such file
            """)
    void aBadCommandLineIsRefused(String argument, String message) {
        Cli run = Cli.run("validate", argument);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(message).hasLineCount(1);
    }

    @Test
    void theInputIsNeverOverwritten() throws IOException {
        Path table = table("m,n,k\n64,64,64");

        assertThat(Cli.run("validate", table, "--out", table).status()).isEqualTo(2);
        assertThat(table).hasContent("m,n,k\n64,64,64");
    }

    private Path table(String text) throws IOException {
        return Files.writeString(folder.resolve("cases.csv"), text);
    }
}
