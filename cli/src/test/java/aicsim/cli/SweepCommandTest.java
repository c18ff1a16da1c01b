package aicsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import aicsim.scenario.Overrides;
import aicsim.scenario.ScenarioReader;
import aicsim.sweep.Checkpoint;
import aicsim.sweep.Sweep;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SweepCommandTest {
    @TempDir
    Path folder;

    private Path cases;
    private Path out;

    @BeforeEach
    void writeCases() throws IOException {
        cases = Files.writeString(folder.resolve("cases.csv"), "m,n,k,dtpye\n16,16,16\nx,16,16\n32,16,16\n");
        out = folder.resolve("out.csv");
    }

    @Test
    void aBadRowIsNamedAndGivesStatusOneWithAWholeFile() {
        Cli sweep = Cli.run("sweep", cases, "--out", out);

        assertThat(sweep.status()).isEqualTo(1);
        assertThat(sweep.err()).contains("did you mean 'dtype'", "cases.csv:3: m: expected a whole number", "1 of 3");
        assertThat(out)
                .content()
                .hasLineCount(4)
                .isEqualTo(Cli.run("sweep", cases, "--threads", "1").out());
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("cases.csv", "out.csv");
    }

    @Test
    void resumingKeepsTheRowsThatAreThereAndRefusesOtherSettings() throws IOException {
        Sweep sweep = Sweep.open(cases, new ScenarioReader(Overrides.NONE));
        try (Checkpoint interrupted = new Checkpoint(out)) {
            interrupted.start(SweepCommand.identity(sweep), sweep.header());
            interrupted.add(new Sweep.Outcome("kept,\n", Optional.empty()));
            interrupted.add(new Sweep.Outcome("kept,failed\n", Optional.empty()));
        }
        Cli changed = Cli.run("sweep", cases, "--out", out, "--resume", "--set", "timing=ideal");
        Cli resumed = Cli.run("sweep", cases, "--out", out, "--resume");

        assertThat(changed.status()).isEqualTo(2);
        assertThat(resumed.status()).isEqualTo(1);
        assertThat(Files.readAllLines(out).subList(1, 4))
                .containsExactly(
                        "kept,",
                        "kept,failed",
                        Cli.run("sweep", cases).out().lines().toList().get(3));
    }

    @Test
    void badInputTouchesNoFile() throws IOException {
        Files.writeString(out, "earlier");

        assertThat(Cli.run("sweep", cases, "--out", out, "--set", "nope=1").status())
                .isEqualTo(2);
        assertThat(Cli.run("sweep", cases, "--out", out, "--threads", "0").status())
                .isEqualTo(2);
        assertThat(Cli.run("sweep", cases, "--out", cases).err()).contains("already reads");
        assertThat(out).hasContent("earlier");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("cases.csv", "out.csv");
    }

    @Test
    void aDryRunCountsAndWritesNothing() {
        Cli dry = Cli.run("sweep", cases, "--out", out, "--dry-run");

        assertThat(dry.status()).isZero();
        assertThat(dry.out()).startsWith("3 cases\n");
        assertThat(folder.toFile().list()).containsExactly("cases.csv");
    }
}
