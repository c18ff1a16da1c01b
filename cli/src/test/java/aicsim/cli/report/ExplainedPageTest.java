package aicsim.cli.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import aicsim.cli.Cli;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class ExplainedPageTest extends InBrowser {
    @Test
    void aRunShowsItsPathOnTheTimelineAndWhatWouldHelp() {
        Cli run = open(Sample.EXPLAINED, Browser.PHONE_PX);

        assertThat(browser.text("header")).contains("What would help: An author gains", "The answer rests on");
        assertThat(browser.column("Critical path", "cause")).contains("Cube", "Vector", "the delay of flags");
        assertThat(browser.column("What if", "options")).anyMatch(options -> options.contains("lookahead="));
        assertThat(browser.column("What the answer rests on", "key")).contains("cross_core_flag_cycles");
        assertThat(browser.number("sum(PATH.map(mark => mark.to - mark.from))"))
                .isCloseTo(run.number("time_us"), within(0.01));

        assertThat(browser.textsIn("Timeline of pipes")).contains("critical path", "vec0 Vector", "vec1 Scalar");
        assertThat(browser.number(
                        "shown('th').find(title => title.textContent === 'share').getBoundingClientRect().right"))
                .isLessThan(Browser.PHONE_PX);

        browser.run("plot('Timeline of pipes').focus()");
        browser.type(Keys.HOME, Keys.DOWN, Keys.HOME);
        assertThat(browser.said()).startsWith("On the critical path: the launch");

        browser.press("Whole run");
        List<String> tips = browser.texts("""
                (option => option.series[1].data.map((_, dataIndex) =>
                  option.tooltip[0].formatter({dataIndex}).textContent))(chart('Timeline of pipes').getOption())""");
        // Once in the path's own row, and once over the pipe.
        assertThat(tips.stream()
                        .filter(tip -> tip.startsWith("On the critical path: Cube"))
                        .collect(Collectors.groupingBy(tip -> tip, Collectors.counting()))
                        .values())
                .contains(2L);
    }

    @Test
    void aServedModelShowsItsPath() throws IOException {
        open(
                "run",
                ServePageInput.write(folder, "model", "host_step: 100ms, requests: {rows: \"0s 16 2; 1s 16 2\"}"),
                "--explain");

        assertThat(browser.column("Critical path", "cause")).startsWith("waiting for requests", "the host");
        assertThat(browser.column("What if", "TPOT (ms)").get(0))
                .isEqualTo(browser.column("Latency by percentile", "mean (ms)").get(1));
    }
}
