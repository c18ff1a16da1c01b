package aicsim.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import aicsim.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What can be said of a report without a browser. */
class ReportFileTest {
    @TempDir
    Path folder;

    @Test
    void aReportChangesNoResultAndIsTheSameOnEveryRun() {
        Path first = folder.resolve("first.html");
        Path second = folder.resolve("second.html");
        Cli plain = Cli.run("matmul", "700x900x1100", "--json");

        assertThat(Cli.run("matmul", "700x900x1100", "--json", "--report", first))
                .isEqualTo(plain);
        Cli.run("matmul", "700x900x1100", "--report", second);
        assertThat(first).hasSameBinaryContentAs(second);
    }

    @Test
    void aLongRunOnManyCoresStaysUnderFiveMegabytes() throws IOException {
        Path scenario = Files.writeString(folder.resolve("long.yaml"), """
                chip: {base: Ascend950DT, cores: 48}
                timing: ideal
                streams:
                  - repeat: 4
                    kernels:
                      - {name: %s, m: 4096, n: 4096, k: 2048, epilogue: gelu}
                """.formatted("n".repeat(10_000)));
        Path page = folder.resolve("long.html");

        assertThat(Cli.run("run", scenario, "--report", page, "--json").number("instructions"))
                .isGreaterThan(130_000);
        assertThat(Files.size(page)).isLessThan(5_000_000);
        assertThat(Files.readString(page)).doesNotContain("n".repeat(Page.MOST_CHARS + 1));
    }

    @Test
    void thePageOfAServedModelDoesNotGrowWithItsRequests() throws IOException {
        // Each run rejects about half of its requests, and the rest miss the SLO.
        String keys = "slo: {ttft: 1ns}, max_model_len: 17,"
                + " requests: {count: %d, rate: 100/s, input_tokens: 16, output_tokens: [1, 2]}";
        Path few = folder.resolve("few.html");
        Path many = folder.resolve("many.html");
        Cli.run("run", ServePageInput.write(folder, "chip", keys.formatted(1000)), "--json", "--report", few);
        Cli run = Cli.run(
                "run", ServePageInput.write(folder, "chip", keys.formatted(100_000)), "--json", "--report", many);

        assertThat(run.out()).contains("longer than max_model_len");
        assertThat(Files.size(many) - Files.size(few)).isLessThan(20_000);
    }

    @Test
    void aReportNeverReplacesAnotherFileOfTheCommand() throws IOException {
        Path scenario = Files.writeString(folder.resolve("one.yaml"), "kernels: [{m: 16, n: 16, k: 16}]");
        Path trace = folder.resolve("trace.json");

        Cli onInput = Cli.run("run", scenario, "--report", folder.resolve("./one.yaml"));
        Cli onTrace = Cli.run("run", scenario, "--trace", trace, "--report", trace);

        assertThat(onInput.status()).isEqualTo(2);
        assertThat(onTrace.err()).contains("trace.json", "give the output another name");
        assertThat(folder.toFile().list()).containsExactly("one.yaml");
        assertThat(scenario).content().startsWith("kernels");
    }

    @Test
    void aCommandThatFailsLeavesNoPage() throws IOException {
        Path export = Files.writeString(folder.resolve("empty.csv"), "");

        assertThat(Cli.run("triage", export, "--report", folder.resolve("out.html"))
                        .status())
                .isEqualTo(2);
        assertThat(folder.toFile().list()).containsExactly("empty.csv");
    }

    @Test
    void aSweepGivesOnePageWhetherItPrintsOrWrites() throws IOException {
        Path table = Files.writeString(
                folder.resolve("cases.csv"), "m,n,k,note\n16,32,64,\"two\nlines\"\n32,32,64,\n0,1,1,\n");
        Path printed = folder.resolve("printed.html");
        Path written = folder.resolve("written.html");

        assertThat(Cli.run("sweep", table, "--report", printed)).isEqualTo(Cli.run("sweep", table));
        Cli.run("sweep", table, "--report", written, "--out", folder.resolve("results.csv"));
        assertThat(printed).hasSameBinaryContentAs(written).content().contains("\"count\":3,");
    }
}
