package aicsim.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The page of a sweep: its axes, and what it finds along them. */
class SweepPageTest extends InBrowser {
    @Test
    void aGridHasMapsAndNamesItsCliff() {
        open(Sample.SWEEP);

        assertThat(browser.paintedCharts()).containsExactly("Curves", "Map of the measure", "Map of bounds");
        assertThat(browser.number("chart('Map of bounds').getOption().series[0].data.length"))
                .isEqualTo(14);
        assertThat(browser.column("Cliffs", "m")).containsExactly("1024 → 1280");
        assertThat(browser.text("header")).contains("Ascend950DT: 4 cores", "Knee at m = 1024: up to there");

        browser.run("shown('select')[0].focus()");
        browser.type(Keys.DOWN, Keys.DOWN);
        assertThat(browser.number("document.activeElement.selectedIndex")).isEqualTo(2);
        browser.choose("and", "nothing else");
        assertThat(browser.paintedCharts()).containsExactly("Curves");
    }

    @Test
    void aKneeIsWhereASlopeMeetsALevel() {
        open(Sample.SWEEP);

        assertThat(kneeOf("Math.max(600 / x, 100)")).as("a roofline").isEqualTo("level from 6");
        assertThat(kneeOf("Math.max(600 / x, 100) - x / 2")).as("with a drift").isEqualTo("level from 6");
        assertThat(kneeOf("Math.max(0, x - 9)")).as("from nothing").isEqualTo("level up to 9");
        for (String curve : List.of("600 / x", "x * x", "7", "0", "100 + Math.max(0, 3 - x)", "x + x % 2")) {
            assertThat(kneeOf(curve)).as(curve).isEqualTo("none");
        }
    }

    @Test
    void unitsShareOneAxisAndTheVerdictNamesTheKneeAndTheChip() throws IOException {
        // Each of 4 cores loads 512 operands for 256 × 256 MACs. Cube does 4096 of those a cycle, so at 1.65 GHz it
        // needs 4 × 1024 B in 16 cycles: 422 GB/s.
        open("sweep", write("units.yaml", """
                timing: ideal
                chip: {base: Ascend950DT, cores: 4}
                kernels: [{m: 512, n: 512, k: 8192, base_m: 256, base_n: 256, l2: warm}]
                sweep:
                  chip.bw_l2: [0.1TB/s, 1TB/s, 200GB/s, 0.3TB/s, 450GB/s, 0.7 TB/s]
                """));

        assertThat(browser.texts("(([axis]) => [axis.type, axis.name])(chart('Curves').getOption().xAxis)"))
                .containsExactly("value", "chip.bw_l2 (TB/s)");
        assertThat(browser.texts(
                        "chart('Curves').getOption().series.find(each => each.type === 'line').data.map(([x]) => x)"))
                .containsExactly("0.1", "0.2", "0.3", "0.45", "0.7", "1");
        assertThat(browser.text("h1")).startsWith("6 cases on Ascend950DT");
        assertThat(browser.text("header"))
                .containsPattern(
                        "Knee at chip.bw_l2 = 450GB/s: from there on, time changes by \\d\\.\\d%, against 7\\d\\.\\d% before");
        assertThat(browser.texts("shown('h2').map(title => title.textContent)"))
                .doesNotContain("Cliffs", "Changes of tiling");
    }

    @Test
    void aTableMarksItsChangeOfTilingAndKeepsNamesAndFailuresAsText() throws IOException {
        Path table = write("cases.csv", """
                name,m,n,k,dtype,base_m,base_n
                c,64,256,256,<img src=x>,64,256
                %1$s,128,256,256,bf16,64,256
                %1$s,256,256,256,bf16,64,256
                %1$s,384,256,256,bf16,128,256
                b,512,256,256,bf16,128,256
                """.formatted(HOSTILE));
        open("sweep", table, "--out", folder.resolve("results.csv"), "--set", "timing=ideal");

        assertThat(browser.paintedCharts()).containsExactly("Curves");
        assertThat(browser.text("main")).contains("1 case failed", "<img src=x>");
        assertThat(browser.tooltips()).anyMatch(tip -> tip.contains(HOSTILE));
        assertThat(browser.column("Changes of tiling", "m")).containsExactly("256 → 384");
        assertThat(browser.column("Changes of tiling", "new tiling").get(0)).contains("base_m 64 → 128");
        assertThat(
                        browser.texts(
                                "chart('Curves').getOption().series.find(each => each.name === 'new tiling').data.map(([m]) => m)"))
                .containsExactly("384");
    }

    /** Of a function of x, from 1 to 16. */
    private Object kneeOf(String formula) {
        return browser.run("""
                const knee = kneeOf(Array.from({length: 16}, (_, at) => at + 1), {number: x => x}, {of: x => %s});
                return knee ? `level ${knee.levelFrom ? 'from' : 'up to'} ${knee.at}` : 'none';""".formatted(formula));
    }
}
