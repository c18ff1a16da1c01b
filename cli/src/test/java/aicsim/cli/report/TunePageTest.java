package aicsim.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import aicsim.cli.Cli;
import aicsim.input.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The page of a search for tilings, whose every row must replay to its time. */
class TunePageTest extends InBrowser {
    private static final String LINES = "shown('.copyable code').map(line => line.textContent)";
    private static final String BLOCK = """
            timing: ideal
            kernels:
              - m: 128
                n: 256
                %s
                k: 256
                cores: 2
            """;
    private static final String FLOW = "{timing: ideal, kernels: [{m: 128, n: 256, k: 256, cores: 2, %s}]}";

    @Test
    void eachRowOfAMatmulPastesIntoEitherStyleOfYaml() throws IOException {
        Cli run = open(Sample.TUNING);
        List<Value> rows = new ArrayList<>(run.json("best").asList());
        rows.add(run.json("library"));

        assertThat(browser.paintedCharts()).containsExactly("Time of each tiling", "Buffer use of each tiling");
        assertThat(browser.number("chart('Time of each tiling').getOption().series[0].data.at(-1).value"))
                .isEqualTo(run.number("library.time_us"));
        List<String> lines = browser.texts(LINES);
        assertThat(browser.copy("#2")).isEqualTo(lines.get(1));
        browser.choose("As", "the whole kernel");
        List<String> kernels = browser.texts(LINES);

        assertThat(lines).hasSize(6).doesNotHaveDuplicates();
        for (int at = 0; at < rows.size(); at++) {
            for (String scenario : List.of(
                    BLOCK.formatted(lines.get(at)),
                    FLOW.formatted(lines.get(at)),
                    "timing: ideal\nkernels:\n  - " + kernels.get(at))) {
                Cli replay = Cli.run("run", write("pasted.yaml", scenario), "--json");
                assertThat(replay.json("time_us").asText()).as(scenario).isEqualTo(field(rows.get(at), "time_us"));
                assertThat(replay.err()).isEmpty();
            }
        }
    }

    @Test
    void aKernelWhoseOwnKeysChangeIsCopiedWhole() throws IOException {
        String scenario = """
                streams:
                  - {name: a, core_ids: 0, kernels: [%s]}
                  - {name: b, core_ids: 1, kernels: [{m: 64, n: 64, k: 64}]}
                """;
        // The tensor's name makes the line longer than any name on a page may be.
        String kernel = "{name: \"it's: #1\", op: vector, fn: gelu, m: 64, n: 4096, ub_buffers: 1, tensor_a: %s}"
                .formatted("x".repeat(Page.MOST_CHARS));
        Path file = write("tuned.yaml", scenario.formatted(kernel));
        Cli run = open("tune", file, "a", "--json", "--max-instructions", "2e4");

        assertThat(browser.paintedCharts()).containsExactly("Time of each tiling");
        assertThat(browser.text("body")).contains("latency of b");
        assertThat(browser.texts("[...shown('select')[0].options].map(option => option.text)"))
                .containsExactly("the whole kernel", "options");
        List<String> kernels = browser.texts(LINES);
        List<Value> rows = run.json("best").asList();
        assertThat(kernels).hasSize(rows.size() + 1);
        for (int at = 0; at < rows.size(); at++) {
            Cli replay = Cli.run("run", write("pasted.yaml", scenario.formatted(kernels.get(at))), "--json");
            assertThat(replay.json("streams.0.latency_us.mean").asText()).isEqualTo(field(rows.get(at), "latency_us"));
            assertThat(replay.json("streams.0.kernels.0.name").asText()).isEqualTo("it's: #1");
        }
        browser.choose("As", "options");
        assertThat(browser.texts(LINES).get(0))
                .contains(run.json("best.0.set.0").asText().replaceAll(".*\\.", ""));
    }

    private static String field(Value row, String name) {
        return row.asFields().require(name).asText();
    }
}
