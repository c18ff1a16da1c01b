package aicsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TuneCommandTest {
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

    @Test
    void aHugeShapeIsRefused() {
        Cli cli = Cli.run("tune", "1e9x1e9x1e9");

        assertThat(cli.status()).isEqualTo(2);
        assertThat(cli.err()).contains("past the limit");
    }
}
