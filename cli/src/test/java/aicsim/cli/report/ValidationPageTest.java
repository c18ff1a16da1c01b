package aicsim.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import aicsim.cli.Cli;
import aicsim.result.Decimals;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The page of a validation. */
class ValidationPageTest extends InBrowser {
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
}
