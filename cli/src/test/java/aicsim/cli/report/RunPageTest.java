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
    private static final String SHOWN_SPAN =
            "(zoom => zoom.endValue - zoom.startValue)(charts[0].view.getOption().dataZoom[0])";

    @Test
    void aSampledRunSaysSoAndMarksItsGaps() {
        Cli run = open("matmul", "16384x16384x2048", "--json", "--set", "fidelity=sampled", "--set", "cores=8");

        assertThat(browser.text("header"))
                .contains("sampled replay", "of them simulated", "own checks", "were projected");
        assertThat(browser.text("body")).contains("Dashed boxes are gaps");
        assertThat(browser.number("sum(PROJECTED[0].map(gap => gap.to - gap.from)) / RUN_US"))
                .isCloseTo(1 - run.number("simulated_share"), within(0.02));
        browser.press("Whole run");
        assertThat(browser.paintedCharts()).contains(TIMELINE, "Heat map of cores");
    }

    @Test
    void theTimelineShowsLoadsUnderTheCubeOnlyWithTwoBuffers() throws IOException {
        Cli run = open("run", write("buffers.yaml", """
                timing: ideal
                kernels:
                  - &one {name: one, m: 256, n: 256, k: 2048, base_m: 256, base_n: 256, l1_buffers: 1, l0_buffers: 1}
                  - {<<: *one, name: two, l1_buffers: 2, l0_buffers: 2}
                """), "--json");
        double handOver = run.number("streams.0.kernels.0.time_us");
        browser.press("Whole run");

        List<Bar> bars = browser.texts("""
                (option => option.series[1].data.map(([from, to], dataIndex) =>
                  [from, to, option.tooltip[0].formatter({dataIndex}).textContent].join('|')))(charts[0].view.getOption())""").stream().map(Bar::parse).toList();
        double loadUs = run.number("streams.0.kernels.0.pipes.mte2.busy_us");

        // With one buffer, a load can overlap only the last of the four MMADs that its predecessor fed.
        assertThat(overlapUs(bars.stream().filter(bar -> bar.to <= handOver).toList()))
                .isLessThan(0.45 * loadUs);
        assertThat(overlapUs(bars.stream().filter(bar -> bar.to > handOver).toList()))
                .isGreaterThan(0.8 * loadUs);
        assertThat(bars)
                .anyMatch(bar -> bar.tip.startsWith("Cube waits for MTE1"))
                .anyMatch(bar -> bar.tip.startsWith("MTE1 waits for MTE2"));

        browser.clickRow("two");
        assertThat(browser.number("chart('Simulated and analytic terms').getOption().series[0].data[0]"))
                .isEqualTo(run.number("streams.0.kernels.1.time_us"));
    }

    @Test
    void theMouseSelectsFromZeroGoesToACellAndZooms() {
        double runUs = open(Sample.RUN).number("time_us");
        assertThat(browser.text("header")).contains("1024x1024x2048 bf16", "Bound by ");
        assertThat(browser.paintedCharts())
                .containsExactly(
                        TIMELINE,
                        "Heat map of cores",
                        "Bandwidth over time",
                        "Busy and waiting time per pipe",
                        "Simulated and analytic terms",
                        "Roofline");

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

        browser.press("Whole run");
        double whole = browser.number(SHOWN_SPAN);
        assertThat(whole).isCloseTo(runUs, within(0.1));
        browser.press("Zoom in");
        assertThat(browser.number(SHOWN_SPAN)).isCloseTo(whole / 2, within(0.1));
        browser.wheelIn(TIMELINE);
        browser.await(SHOWN_SPAN + " < " + 0.48 * whole);
    }

    @Test
    void theKeyboardReadsPansAndZoomsTheTimeline() {
        double runUs = open(Sample.RUN).number("time_us");
        double span = toUs() - fromUs();
        browser.run("plot(arguments[0]).focus()", TIMELINE);

        browser.type(Keys.HOME, Keys.DOWN, Keys.HOME);
        assertThat(browser.said()).startsWith("MTE2: load");
        browser.type(Keys.END, Keys.RIGHT);
        assertThat(fromUs()).as("after a step over the edge").isCloseTo(span / 2, within(0.01));
        assertThat(browser.said()).startsWith("MTE2");
        browser.typeWithShift(Keys.LEFT);
        assertThat(fromUs()).isCloseTo(0, within(0.01));
        browser.type("+");
        assertThat(toUs() - fromUs()).isCloseTo(span / 2, within(0.01));
        browser.type("0");
        assertThat(toUs() - fromUs()).isCloseTo(runUs, within(0.01));

        browser.run("plot(arguments[0]).focus()", HEAT_MAP);
        browser.type(Keys.END, Keys.DOWN, Keys.DOWN);
        assertThat(browser.said()).startsWith("core 2, Cube");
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
        assertThat(browser.textsIn("Busy and waiting time per pipe"))
                .contains(stated)
                .doesNotContain(mean);
        assertThat(browser.column("Kernels", "time (µs)")).containsExactly(Decimals.micros(timeUs));
        assertThat(browser.textsIn("Simulated and analytic terms"))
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
    void aStudyShowsEachStreamAloneAndKeepsNamesApartAsText() {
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
            assertThat(browser.textsIn(chart))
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

        assertThat(browser.paintedCharts())
                .startsWith(
                        "Alone against shared",
                        "Slowdown by cause",
                        "Latency by percentile",
                        "Bandwidth over time",
                        TIMELINE);
        assertThat(browser.text("header")).contains(Sample.PREFILL + ": Slowdown", "__proto__: Slowdown");
        assertThat(browser.tooltips()).filteredOn(tip -> tip.contains(HOSTILE)).hasSizeGreaterThan(5);
        assertThat(browser.number("chart('Alone against shared').getOption().series[1].data[1]"))
                .isCloseTo(run.number("streams.1.slowdown"), within(1e-6));
        assertThat(browser.texts(
                        "[1, 10, 1000].map(chart('Latency by percentile').getOption().xAxis[0].axisLabel.formatter)"))
                .containsExactly("0%", "90%", "99.9%");
        browser.choose("Of each", "transfer");
        assertThat(browser.paintedCharts()).contains("Latency by percentile");
    }

    /** A bar of the timeline, with the text of its tooltip. */
    private record Bar(double from, double to, String tip) {
        static Bar parse(String text) {
            String[] parts = text.split("\\|", 3);
            return new Bar(Double.parseDouble(parts[0]), Double.parseDouble(parts[1]), parts[2]);
        }
    }

    /** For how long MTE2 and Cube are both busy. */
    private static double overlapUs(List<Bar> bars) {
        return bars.stream()
                .filter(load -> load.tip.startsWith("MTE2:"))
                .flatMapToDouble(load -> bars.stream()
                        .filter(mmad -> mmad.tip.startsWith("Cube:"))
                        .mapToDouble(mmad -> Math.max(0, Math.min(load.to, mmad.to) - Math.max(load.from, mmad.from))))
                .sum();
    }

    private double fromUs() {
        return browser.number("chart('" + TIMELINE + "').getOption().dataZoom[0].startValue");
    }

    private double toUs() {
        return browser.number("chart('" + TIMELINE + "').getOption().dataZoom[0].endValue");
    }
}
