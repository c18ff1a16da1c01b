package aicsim.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import aicsim.cli.Cli;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The page of a served model, from one that meets its SLO to one that serves nothing. */
class ServedPageTest extends InBrowser {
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
        assertThat(browser.textsIn("Where the time goes"))
                .as("the median, as the table has it")
                .contains(browser.column("Latency by percentile", "p50 (ms)")
                        .get(0)
                        .replace("*", " ms"));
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

    private Cli openServed(String keys) throws IOException {
        Cli run = open("run", ServePageInput.write(folder, HOSTILE, keys), "--json");
        assertThat(browser.text("main") + browser.tooltips()).doesNotContain("NaN", "undefined", "Infinity");
        return run;
    }
}
