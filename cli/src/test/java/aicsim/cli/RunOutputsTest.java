package aicsim.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import aicsim.input.Documents;
import aicsim.input.Fields;
import aicsim.input.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogReader;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunOutputsTest {
    private static final String STUDY = """
            chip: {base: Ascend950DT, bw_hbm: 2.3TB/s}
            streams:
              - name: '=cmd|"x",/../'
                core_ids: 0-3
                kernels: [{m: 512, n: 512, k: 512, base_m: 256, base_n: 256}]
              - name: decode
                core_ids: 4-5
                arrivals: {process: poisson, rate: 50000/s, count: 30}
                kernels: [{m: [1, 16], n: 512, k: 256, base_m: 16, base_n: 256}]
            """;

    @TempDir
    Path folder;

    private Path study;

    @BeforeEach
    void writeStudy() throws IOException {
        study = Files.writeString(folder.resolve("study.yaml"), STUDY);
    }

    private Path result(String name, Object... options) throws IOException {
        Cli run = Cli.run(Stream.concat(Stream.of("run", study, "--json"), Stream.of(options))
                .toArray());
        assertThat(run.status()).as(run.err()).isZero();
        return Files.writeString(folder.resolve(name), run.out());
    }

    @Test
    void aResultReplaysToTheSameBytesInAnyLocale() throws IOException {
        Path first = result("first.json", "--set", "seed=7", "--set", "trans_b=true");
        Locale usual = Locale.getDefault();
        try {
            Locale.setDefault(Locale.forLanguageTag("tr-TR"));
            assertThat(Cli.run("run", first, "--json").out()).isEqualTo(Files.readString(first));
        } finally {
            Locale.setDefault(usual);
        }
    }

    @Test
    void theChipOfAResultIsWhatChipsPrints() {
        assertThat(Cli.run("matmul", "1x1x1", "--chip", "950dt", "--json")
                        .json("chip")
                        .toPlain())
                .isEqualTo(Cli.run("chips", "Ascend950DT", "--json").json("").toPlain());
    }

    @Test
    void theTextOfAMatmulFitsAScreenAndMarksNothing() {
        String text = Cli.run("matmul", "4096x4096x4096").out();
        assertThat(text.lines()).hasSizeLessThan(24).allMatch(line -> line.length() <= 120);
        assertThat(text)
                .contains(
                        "TFLOPS", "Analytic: 317.8 us", "Bound by Cube", "Cube waited", "Fixpipe", "HBM 67.1 MB read");
    }

    @Test
    void percentilesWithTooFewSamplesAreMarked() {
        assertThat(Cli.run("run", study, "--json")
                        .json("streams.1.latency_us.too_few_samples")
                        .toPlain())
                .isEqualTo(List.of("p90", "p99", "p999"));
        assertThat(Cli.run("run", study).out()).containsPattern("request +30 +[\\d.]+ +[\\d.]+ +[\\d.]+\\* ");
    }

    @Test
    void aTraceChangesNothingAndItsSlicesAddUpToTheBusyTime() throws IOException {
        Path trace = folder.resolve("trace.json");
        assertThat(result("traced.json", "--trace", trace)).hasSameTextualContentAs(result("plain.json"));

        double[] mmadUs = events(trace, "X")
                .filter(event -> event.require("name").asText().equals("MMAD"))
                .filter(event -> event.require("args")
                        .asFields()
                        .require("macs")
                        .asText()
                        .equals("4194304"))
                .mapToDouble(event -> number(event, "dur"))
                .toArray();
        // Each of a slice's ends is rounded by up to half a nanosecond.
        assertThat(Arrays.stream(mmadUs).sum() / 4)
                .isCloseTo(
                        Cli.run("run", study, "--json").number("streams.0.kernels.0.pipes.cube.busy_us"),
                        within(mmadUs.length * 1e-3 / 4));
        assertThat(events(trace, "C")
                        .map(event -> event.require("args").asFields().keys()))
                .isNotEmpty()
                .allMatch(streams -> streams.equals(Set.of("=cmd|\"x\",/../", "decode")));
    }

    @Test
    void aSampledTraceMarksTheGapsInsideAKernelAndHasNoInstructionsThere() throws IOException {
        Path trace = folder.resolve("trace.json");
        Files.writeString(study, "{fidelity: sampled, kernels: [{op: matmul, m: 16384, n: 16384, k: 2048, cores: 8}]}");
        Cli run = Cli.run("run", study, "--json", "--trace", trace, "--trace-cores", "0");

        List<Fields> slices = events(trace, "X").toList();
        List<Fields> gaps = named("projected", slices);
        assertThat(gaps.stream().mapToDouble(gap -> number(gap, "dur")).sum() / run.number("time_us"))
                .isCloseTo(1 - run.number("simulated_share"), within(0.02));
        assertThat(named("MMAD", slices)).isNotEmpty().noneMatch(mmad -> gaps.stream()
                .anyMatch(gap -> number(gap, "ts") + 5 < number(mmad, "ts")
                        && number(mmad, "ts") < number(gap, "ts") + number(gap, "dur")));
        assertNoOverlap(trace);
    }

    @Test
    void thousandsOfProjectedRequestsMakeAFewGaps() throws IOException {
        Path trace = folder.resolve("trace.json");
        Files.writeString(study, """
                fidelity: sampled
                streams:
                  - arrivals: {process: poisson, rate: 50000/s, count: 20000}
                    kernels: [{op: program, time: 10us, cores: 1}]
                """);
        Cli run = Cli.run("run", study, "--json", "--trace", trace);

        List<Fields> gaps = named("projected", events(trace, "X").toList());
        assertThat(gaps).hasSizeBetween(1, 20);
        assertThat(gaps.stream().mapToDouble(gap -> number(gap, "dur")).sum() / run.number("time_us"))
                .isCloseTo(1 - run.number("simulated_share"), within(0.01));
    }

    private static List<Fields> named(String name, List<Fields> events) {
        return events.stream()
                .filter(event -> event.require("name").asText().equals(name))
                .toList();
    }

    @Test
    void aTraceCanBeLimitedByCoreAndTime() throws IOException {
        Path trace = folder.resolve("trace.json");
        result("traced.json", "--trace", trace, "--trace-cores", "2", "--trace-from", "7us", "--trace-to", "9us");
        assertThat(events(trace, "M")
                        .map(event ->
                                event.require("args").asFields().require("name").asText()))
                .containsExactly(
                        "Ascend950DT", "core2.cubecore0", "SCALAR", "MTE2", "MTE1", "CUBE", "FIXP", "SCALAR_WORK");
        assertThat(events(trace, "X"))
                .isNotEmpty()
                .allMatch(event -> number(event, "ts") >= 7 && number(event, "ts") + number(event, "dur") <= 9 + 1e-9);
    }

    @Test
    void theTwoChannelsOfACollectiveHaveATrackEach() throws IOException {
        Path trace = folder.resolve("trace.json");
        Files.writeString(study, "kernels: [{op: all_gather, bytes: 2MiB, ranks: 2, link_bw: 100GB/s}]");
        result("traced.json", "--trace", trace);
        assertThat(events(trace, "X")
                        .filter(event -> Set.of("send", "receive")
                                .contains(event.require("name").asText()))
                        .map(event -> number(event, "tid")))
                .hasSize(2)
                .doesNotHaveDuplicates();
    }

    /** Perfetto rounds the start and the duration to nanoseconds, and drops a slice that then overlaps another. */
    @Test
    void noTwoSlicesOfATrackOverlap() throws IOException {
        Path trace = folder.resolve("trace.json");
        Cli.run("matmul", "512x512x1024", "--trace", trace);
        assertNoOverlap(trace);
        result("traced.json", "--trace", trace, "--trace-from", "3.0004us");
        assertNoOverlap(trace);
        Cli.run("run", "src/test/resources/released/in/every-op.yaml", "--trace", trace, "--trace-cores", "0");
        assertNoOverlap(trace);
    }

    private static void assertNoOverlap(Path trace) throws IOException {
        List<Fields> slices = events(trace, "X")
                .sorted(Comparator.comparingDouble(event -> number(event, "ts")))
                .toList();
        assertThat(slices).hasSizeGreaterThan(100);
        Map<Double, Long> endOfTrack = new HashMap<>();
        for (Fields slice : slices) {
            long start = Math.round(1000 * number(slice, "ts"));
            assertThat(start).isGreaterThanOrEqualTo(endOfTrack.getOrDefault(number(slice, "tid"), 0L));
            endOfTrack.put(number(slice, "tid"), start + Math.round(1000 * number(slice, "dur")));
        }
        Files.delete(trace);
    }

    private static Stream<Fields> events(Path trace, String phase) {
        return Documents.read(trace).asFields().require("traceEvents").asList().stream()
                .map(Value::asFields)
                .filter(event -> event.require("ph").asText().equals(phase));
    }

    private static double number(Fields event, String key) {
        return Double.parseDouble(event.require(key).asText());
    }

    @Test
    void theOutFolderHasFilesThatOtherToolsOpen() throws IOException {
        Path out = folder.resolve("a/b");
        Path printed = result("printed.json", "--out", out);
        assertThat(out.resolve("result.json")).hasSameTextualContentAs(printed);
        assertThat(out.resolve("decode.request.hgrm")).content().contains("Total count    =           30");
        assertThat(out.resolve("_cmd__x______.tile.hgrm")).exists();

        List<String> rows = Files.readAllLines(out.resolve("PipeUtilization.csv"));
        assertThat(rows).hasSize(1 + 4 + 2);
        assertThat(rows.get(0))
                .startsWith("block_id,sub_block_id,aic_time(us),aic_total_cycles,aic_cube_time(us),aic_cube_ratio");
        assertThat(rows.get(1)).startsWith("0,cube0,").contains(",\"'=cmd");

        Map<String, Long> counts = new HashMap<>();
        try (HistogramLogReader log =
                new HistogramLogReader(out.resolve("latency.hlog").toFile())) {
            while (log.hasNext()) {
                Histogram histogram = (Histogram) log.nextIntervalHistogram();
                counts.put(histogram.getTag(), histogram.getTotalCount());
            }
        }
        assertThat(counts)
                .containsEntry("decode.request", 30L)
                .containsEntry("decode.tile", 60L)
                .containsEntry("decode.transfer", 180L);
    }

    @Test
    void replicationsMergeSeedsAndDoNotDependOnThreads() {
        Cli merged = Cli.run("run", study, "--json", "--replications", 3, "--threads", 3);
        assertThat(merged.out())
                .isEqualTo(Cli.run("run", study, "--json", "--replications", 3, "--threads", 1)
                        .out());
        assertThat(merged.number("streams.1.latency_us.count")).isEqualTo(90);

        double[] means = IntStream.rangeClosed(1, 3)
                .mapToDouble(seed ->
                        Cli.run("run", study, "--json", "--set", "seed=" + seed).number("streams.1.latency_us.mean"))
                .toArray();
        double mean = Arrays.stream(means).average().orElseThrow();
        double deviation = Math.sqrt(
                Arrays.stream(means).map(one -> (one - mean) * (one - mean)).sum() / 2);
        assertThat(merged.number("replications.streams.1.mean_us.high"))
                .isCloseTo(mean + 4.3027 * deviation / Math.sqrt(3), within(1e-3));
    }

    @Test
    void compareFailsOnlyOnARegressionPastTheThreshold() throws IOException {
        Path fast = result("fast.json");
        Path slow = result("slow.json", "--set", "chip.bw_hbm=0.05TB/s");
        assertThat(Cli.run("compare", fast, fast, "--threshold", 0))
                .isEqualTo(new Cli(0, "The results are the same.\n", ""));
        assertThat(Cli.run("compare", fast, slow).status()).isZero();
        assertThat(Cli.run("compare", slow, fast, "--threshold", "5%").status()).isZero();
        assertThat(Cli.run("compare", fast, slow, "--threshold", "100000").status())
                .isZero();

        Cli regression = Cli.run("compare", fast, slow, "--threshold", "5%");
        assertThat(regression.status()).isEqualTo(1);
        assertThat(regression.out())
                .contains("scenario.chip.bw_hbm")
                .containsPattern("streams\\[decode].latency_us.p50 .* REGRESSION")
                .doesNotContain("latency_us.p99");
        assertThat(Cli.run("compare", fast, study).err()).contains("not a result");
    }

    @Test
    void compareShowsWhereTwoProgramsDiffer() throws IOException {
        String program = "kernels: [{op: program, tensors: {x: 1MiB}, vector: [" + "{load: x, bytes: 1KiB}, ".repeat(9)
                + "{load: x, bytes: SIZE}]}]";
        Files.writeString(study, program.replace("SIZE", "2KiB"));
        Path before = result("before.json");
        Files.writeString(study, program.replace("SIZE", "4KiB"));

        assertThat(Cli.run("compare", before, result("after.json")).out()).contains("bytes=[-2KiB-]{+4KiB+}");
    }
}
