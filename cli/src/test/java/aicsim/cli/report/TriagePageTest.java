package aicsim.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import aicsim.cli.Cli;
import aicsim.result.Decimals;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** The page of a triage, which must say all that the text says. */
class TriagePageTest extends InBrowser {
    @Test
    void aTriageSaysWhatItsTextSaysAndMarksItsGuesses() {
        Cli run = open(Sample.TRIAGE);

        assertThat(browser.text("h1")).endsWith("of 25.5 ms could be recovered");
        assertThat(browser.paintedCharts())
                .containsExactly(
                        "Recoverable time", "Measured and simulated time per pipe", "Simulated against measured");
        assertThat(browser.column("Kernels", "name")).containsExactly("layers.0.negate", HOSTILE);
        assertThat(browser.column("Kernels", "measured (µs)")).containsExactly("25,000.0", "500.0");
        assertThat(browser.column("Kernels", "dirty (µs)"))
                .endsWith(Decimals.micros(run.number("kernels.1.simulated_dirty_us")));
        assertThat(browser.column("Kernels", "simulated as"))
                .containsExactly("relu 64x4096 fp16 (guess)", "256x1024x512 fp16");
        assertThat(browser.column("Reasons and guesses", "remark"))
                .contains("relu stands in for it", run.json("kernels.1.reason").asText());
        assertThat(browser.text("header"))
                .contains("layers.0.negate (guess)", "Guess: relu stands in", "25 ms of the time to recover");
        assertThat(
                        browser.texts(
                                "chart('Recoverable time').getOption().series.slice(0, 2).map(({name, data}) => [name, ...data.map(Boolean)].join())"))
                .containsExactly("above its range,false,true", "above a guessed range,true,false");
        assertThat(browser.text("main")).contains("The export has no pipe times");
        assertThat(browser.tooltips()).noneMatch(tip -> tip.contains(" ms"));
        assertThat(browser.tooltips()).anyMatch(tip -> tip.contains(HOSTILE));
    }

    @Test
    void pipeTimesStandBesideThoseOfTheColdRun() throws IOException {
        Cli run = open("triage", write("pipes.csv", """
                Name,Type,Duration(us),Block Dim,Input Shapes,Input Data Types,Input Formats,Output Shapes,Output Data Types,aicore_time(us),aic_mac_time(us),aic_mte2_time(us)
                up,MatMulV2,50,8,"256,512;512,1024",FLOAT16;FLOAT16,ND;ND,"256,1024",FLOAT16,48,4.5,41
                """), "--chip", "Ascend910B2", "--set", "timing=ideal", "--json");

        assertThat(browser.column("Busy time of each pipe", "MTE2 (µs)"))
                .containsExactly("41.00 / " + Decimals.micros(run.number("kernels.0.pipes.mte2.simulated_us")));
        assertThat(
                        browser.number(
                                "chart('Measured and simulated time per pipe').getOption().series.find(each => each.name === 'simulated cold').data[0]"))
                .isEqualTo(run.number("kernels.0.simulated_us"));
        assertThat(browser.text("main")).doesNotContain("guess)");
    }
}
