package aicsim.cli.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import aicsim.cli.Cli;
import aicsim.result.Decimals;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The page of a run or a study, worked with a mouse and with the keyboard. */
class RunPageTest extends InBrowser {
    private static final String TIMELINE = "Timeline of pipes";
    private static final String HEAT_MAP = "Heat map of cores";
    private static final String SAID = "figure:focus-within .unseen";

    @Test
    void theMouseSelectsFromZeroAndGoesToACell() {
        double runUs = open(Sample.RUN).number("time_us");
        String onMap = "[chart('" + TIMELINE + "').convertToPixel({xAxisIndex: 0}, %s), 50]";
        double pixelsPerUs =
                (browser.number(onMap.formatted(runUs) + "[0]") - browser.number(onMap.formatted(0) + "[0]")) / runUs;

        // The view starts at zero too, so a slider would have its grip here.
        assertThat(fromUs()).isZero();
        browser.drag(TIMELINE, onMap.formatted(0), 600);
        assertThat(fromUs()).isCloseTo(0, within(2 / pixelsPerUs));
        assertThat(toUs()).isCloseTo(600 / pixelsPerUs, within(2 / pixelsPerUs));
        browser.drag(TIMELINE, onMap.formatted(runUs / 2), -100);
        assertThat(fromUs()).isCloseTo(runUs / 2 - 100 / pixelsPerUs, within(2 / pixelsPerUs));
        browser.drag(TIMELINE, onMap.formatted(runUs / 4), 0);
        assertThat(fromUs()).isCloseTo(runUs / 4 - 50 / pixelsPerUs, within(2 / pixelsPerUs));

        browser.drag(
                HEAT_MAP,
                "chart('%s').convertToPixel({xAxisIndex: 1, yAxisIndex: 0}, [%s, 4])".formatted(HEAT_MAP, 0.8 * runUs),
                0);
        assertThat(browser.text("select :checked")).isEqualTo("core 4");
        assertThat(0.8 * runUs).isBetween(fromUs(), toUs());
        assertThat(toUs() - fromUs()).isLessThan(runUs / 10);
    }

    @Test
    void theKeyboardReadsPansAndZoomsTheTimeline() {
        double runUs = open(Sample.RUN).number("time_us");
        double span = toUs() - fromUs();
        browser.run("plot(arguments[0]).focus()", TIMELINE);

        browser.type(Keys.HOME, Keys.DOWN, Keys.HOME);
        assertThat(browser.text(SAID)).startsWith("MTE2: load");
        browser.type(Keys.END, Keys.RIGHT);
        assertThat(fromUs()).as("after a step over the edge").isCloseTo(span / 2, within(0.01));
        assertThat(browser.text(SAID)).startsWith("MTE2");
        browser.typeWithShift(Keys.LEFT);
        assertThat(fromUs()).isCloseTo(0, within(0.01));
        browser.type("+");
        assertThat(toUs() - fromUs()).isCloseTo(span / 2, within(0.01));
        browser.type("0");
        assertThat(toUs() - fromUs()).isCloseTo(runUs, within(0.01));

        browser.run("plot(arguments[0]).focus()", HEAT_MAP);
        browser.type(Keys.END, Keys.DOWN, Keys.DOWN);
        assertThat(browser.text(SAID)).startsWith("core 2, Cube");
        browser.type(Keys.ENTER);
        assertThat(browser.text("select :checked")).isEqualTo("core 2");
        assertThat(fromUs()).isGreaterThan(0.9 * runUs);
    }

    @Test
    void aFigureReadsTheSameWhereverItStands() throws IOException {
        // The last of 4 cores has 224 rows where the others have 256, so the mean is a little under the longest.
        Cli run = open("run", write("uneven.yaml", """
                timing: ideal
                chip: {base: Ascend950DT, cores: 4}
                kernels: [{m: 992, n: 256, k: 4096, base_m: 256, base_n: 256, tail_split: false, l2: warm}]
                """), "--json");
        double timeUs = run.number("time_us");
        String mean = Decimals.fixed(100 * run.number("streams.0.kernels.0.pipes.cube.busy_us") / timeUs, 0) + "% busy";
        String stated = run.json("streams.0.kernels.0.verdict").asText().replaceAll(".*?(\\d+%).*", "$1 busy");

        assertThat(stated).isNotEqualTo(mean);
        assertThat(textsIn("Busy and waiting time per pipe")).contains(stated).doesNotContain(mean);
        assertThat(browser.column("Kernels", "time (µs)")).containsExactly(Decimals.micros(timeUs));
        assertThat(textsIn("Simulated and analytic terms"))
                .contains(
                        Decimals.micros(timeUs),
                        Decimals.micros(run.number("streams.0.kernels.0.analytic.terms.t_mte1")));

        // Multiples of 1/8 are exact ties, and multiples of 0.005 lie a hair to one side of a tie.
        Random random = new Random(1);
        List<Double> times = DoubleStream.concat(
                        random.ints(300, 0, 7000).mapToDouble(step -> step / 8.0),
                        random.ints(300, 0, 40_000).mapToDouble(step -> step / 200.0))
                .boxed()
                .toList();
        assertThat(browser.texts(times + ".map(micros)"))
                .isEqualTo(times.stream().map(Decimals::micros).toList());
        assertThat(browser.texts("[prose('takes 12344.5 us, or 7.50 us'), duration(12344.46), duration(7.501)]"))
                .containsExactly("takes 12.34 ms, or 7.5 µs", "12.34 ms", "7.5 µs");
    }

    @Test
    void aStudyShowsEachStreamAloneAndTellsLongNamesApart() {
        Cli run = open(Sample.STUDY);
        String section = "Latency by percentile";

        assertThat(browser.column(section, "stream"))
                .containsExactly(
                        Sample.PREFILL, Sample.PREFILL, "__proto__", "__proto__", Sample.DECODE, Sample.DECODE);
        assertThat(browser.column(section, "chip")).startsWith("shared", "alone");
        assertThat(browser.column(section, "mean (µs)").subList(2, 4))
                .containsExactly(
                        Decimals.micros(run.number("streams.1.latency_us.mean")),
                        Decimals.micros(run.number("streams.1.alone_latency_us.mean")));
        for (String chart : List.of("Alone against shared", "Slowdown by cause", "Bandwidth over time", TIMELINE)) {
            assertThat(textsIn(chart))
                    .as(chart)
                    .anyMatch(text -> text.contains("-pr"))
                    .anyMatch(text -> text.contains("-de"));
        }
        String alike = "x".repeat(40);
        List<String> names = Stream.of("a%sa", "a%sb", "b%sa", "b%sb")
                .map(end -> "'" + alike + end.formatted(alike) + "'")
                .toList();
        assertThat(browser.texts("shortenApart(" + names + ", 20)"))
                .doesNotHaveDuplicates()
                .allMatch(name -> name.length() <= 20);

        browser.clickRow("__proto__");
        browser.type(Keys.DOWN);
        assertThat(browser.text("section:last-child .verdicts b")).isEqualTo("=1+\"1\",2");
        assertThat(browser.number("shown('tr').filter(row => row.tabIndex === 0).length"))
                .isEqualTo(1);
    }

    private List<String> textsIn(String chart) {
        return browser.texts("chart('%s').getZr().storage.getDisplayList(true).flatMap(shape => shape.style.text ?? [])"
                .formatted(chart));
    }

    private double fromUs() {
        return browser.number("chart('" + TIMELINE + "').getOption().dataZoom[0].startValue");
    }

    private double toUs() {
        return browser.number("chart('" + TIMELINE + "').getOption().dataZoom[0].endValue");
    }
}
