package aicsim.cli.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import aicsim.cli.Cli;
import aicsim.result.Decimals;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What each kind of page says. */
class ReportPagesTest extends InBrowser {
    private static final String TIMELINE = "Timeline of pipes";
    private static final String SHOWN_SPAN =
            "(zoom => zoom.endValue - zoom.startValue)(charts[0].view.getOption().dataZoom[0])";
    private static final String SLOWEST =
            "[...document.querySelectorAll('section:last-of-type td:first-child')].map(cell => cell.textContent)";
    private static final List<String> SERVED_CHARTS = List.of(
            "TTFT by percentile",
            "TPOT by percentile",
            "ITL by percentile",
            "E2E by percentile",
            "Where the time goes",
            "Load over time");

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
    void aRunIsDrawnAndZooms() {
        Cli run = open(Sample.RUN);

        assertThat(browser.text("header")).contains("1024x1024x2048 bf16", "Bound by ");
        assertThat(browser.paintedCharts())
                .containsExactly(
                        TIMELINE,
                        "Heat map of cores",
                        "Bandwidth over time",
                        "Busy and waiting time per pipe",
                        "Simulated and analytic terms",
                        "Roofline");

        browser.press("Whole run");
        double whole = browser.number(SHOWN_SPAN);
        assertThat(whole).isCloseTo(run.number("time_us"), within(0.1));
        browser.press("Zoom in");
        assertThat(browser.number(SHOWN_SPAN)).isCloseTo(whole / 2, within(0.1));
        browser.wheelIn(TIMELINE);
        browser.await(SHOWN_SPAN + " < " + 0.48 * whole);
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
    void aStudyKeepsNamesAsText() {
        Cli run = open(Sample.STUDY);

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
    void aValidationAgainstMeasurementsListsTheWorstFirstAsText() {
        Cli run = open(Sample.VALIDATION);

        assertThat(run.status()).isEqualTo(1);
        assertThat(browser.paintedCharts()).containsExactly("Predicted against reference", "Error against reference");
        assertThat(browser.text("header")).contains("over 2 cases", "1 of 3 cases could not run");
        assertThat(browser.text("td")).isEqualTo(HOSTILE);
        assertThat(browser.column("Worst cases", "source")).containsExactly("lab", HOSTILE);
        assertThat(browser.column("Worst cases", "note")).containsExactly("@first call, with compilation", "");
        assertThat(browser.tooltips()).anyMatch(tip -> tip.startsWith(HOSTILE));
    }

    @Test
    void aValidationOfTheClosedFormShowsTheCausesOfItsError() throws IOException {
        Path table = write("shapes.csv", "m,n,k\n1024,1024,1024\n16,4096,1024\n");
        Cli run = open("validate", table, "--json", "--set", "timing=ideal");

        assertThat(browser.paintedCharts())
                .containsExactly("Predicted against reference", "Error against reference", "Causes of the gap");
        assertThat(browser.text("h1")).contains(Decimals.percent(run.number("overall.analytic.median")));
    }

    @Test
    void aServedModelSaysWhoMissesTheSloAndWhy() {
        Cli run = open(Sample.SERVED);

        assertThat(browser.text("h1")).isEqualTo("The SLO is missed by 3 of 5 requests");
        assertThat(browser.text("header"))
                .contains(HOSTILE, "40.0%meet the SLO", "TPOT: Within the limit of 1 s")
                .contains("Rejected: 1 request: longer than max_model_len, 512. It is 3.")
                .containsPattern("TTFT: 2 requests over the limit of 400 ms. The average one takes"
                        + " 600\\S* ms, with 500\\S* ms on queueing and 100 ms on the host");
        assertThat(browser.paintedCharts()).containsExactlyElementsOf(SERVED_CHARTS);
        assertThat(browser.number("chart('TTFT by percentile').getOption().series[1].data[0][1]"))
                .isEqualTo(400_000);
        assertThat(browser.number("chart('TTFT by percentile').getOption().series[0].data.at(-1)[1]"))
                .isEqualTo(run.number("serve.ttft_us.max"));
        assertThat(browser.number("chart('Load over time').getOption().series[1].data[1][1]"))
                .isEqualTo(3);
        assertThat(browser.tooltips()).anyMatch(tip -> tip.startsWith("TTFT, p50: request 2,"));
        assertThat(browser.texts(SLOWEST)).containsExactly("5", "4", "2", "1");
        assertThat(browser.number("document.querySelectorAll('td b').length")).isEqualTo(2);
        browser.choose("By", "TPOT");
        assertThat(browser.text(".causes")).isEqualTo("the host 100%");
    }

    @Test
    void aServedModelWithoutAnSloExplainsItsTailAndItsOverload() throws IOException {
        openServed("""
                policy: split, max_num_seqs: 2, host_step: 10ms,
                  requests: {count: 40, rate: 1000/s, input_tokens: 16, output_tokens: 4}""");

        assertThat(browser.text("h1")).startsWith("40 requests served");
        assertThat(browser.text("header"))
                .contains("Overloaded", "TTFT: The p99 request takes", "Caveat: No measurement checks")
                .doesNotContain("SLO");
        assertThat(browser.paintedCharts()).containsExactlyElementsOf(SERVED_CHARTS);
    }

    @Test
    void aServedModelTellsTheSeedsOfItsCurvesFromThatOfItsMisses() throws IOException {
        String keys = "slo: {ttft: 1ns}, requests: {count: 10, rate: 4/s, input_tokens: 16, output_tokens: 2}";
        open("run", ServePageInput.write(folder, "chip", keys), "--replications", 3);

        assertThat(browser.text("header")).contains("missed by 10 of 10", "latencies are over 3 seeds");
        assertThat(browser.text("thead")).contains("over it with seed 1");
        assertThat(browser.text("td:nth-child(2)")).isEqualTo("30");
    }

    @Test
    void outputsOfOneTokenMeetAnyLimitOnTpot() throws IOException {
        openServed("slo: {tpot: 1ns}, requests: {count: 1, concurrency: 1, input_tokens: 16, output_tokens: 1}");

        assertThat(browser.text("h1")).isEqualTo("The SLO is met by the one request");
        assertThat(browser.text("main")).contains("there is no TPOT");
        assertThat(browser.paintedCharts())
                .containsExactly("TTFT by percentile", "E2E by percentile", "Where the time goes", "Load over time");
    }

    @Test
    void aServedModelThatRejectsEveryRequestHasOnlyItsVerdict() throws IOException {
        openServed("slo: {ttft: 1s}, requests: {count: 8, rate: 4/s, input_tokens: 600, output_tokens: 2}");

        assertThat(browser.text("header"))
                .contains("No request can be served: 8 rejected", "They are 1, 2, 3, 4, 5, and 3 more.");
        assertThat(browser.number("charts.length")).isZero();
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

    private Cli openServed(String keys) throws IOException {
        Cli run = open("run", ServePageInput.write(folder, HOSTILE, keys), "--json");
        assertThat(browser.text("main") + browser.tooltips()).doesNotContain("NaN", "undefined", "Infinity");
        return run;
    }
}
