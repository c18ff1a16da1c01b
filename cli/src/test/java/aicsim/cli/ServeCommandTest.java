package aicsim.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import aicsim.api.RunOutcome;
import aicsim.api.ServeOutcome;
import aicsim.api.Simulation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The host takes a second for each step here, and the tiny model next to nothing, so times can be worked out by
 * counting steps: a request alone has its first token after 1 s, and each further one 1 s later.
 */
class ServeCommandTest {
    private static final String SLOW_HOST =
            " --set serve.host_step=1s --set serve.host_prefill=0 --set serve.host_kernel=0";
    private static final String TRACED =
            "serve DIR/model --requests DIR/trace.csv --set serve.max_model_len=256" + SLOW_HOST;
    private static final String MADE_UP = "serve DIR/model --count 10 --input-tokens 32 --output-tokens 1" + SLOW_HOST;
    private static final String SCENARIO = """
            serve:
              model: model
              requests: {file: trace.csv}
              max_model_len: 256
              host_step: 1s
              host_prefill: 0
              host_kernel: 0
              slo: {e2e: 4s}
            """;

    @TempDir
    private Path folder;

    @BeforeEach
    void writeInputs() throws IOException {
        Files.createDirectory(folder.resolve("model"));
        write("model/config.json", """
                {"model_type": "llama", "num_hidden_layers": 2, "hidden_size": 128, "intermediate_size": 256,
                 "num_attention_heads": 2, "vocab_size": 256, "torch_dtype": "bfloat16"}
                """);
        write("trace.csv", "arrival_ms,input_tokens,output_tokens\n0,32,3\n10000,300,2\n15000,x,2\n20000,16,5\n");
        write("serve.yaml", SCENARIO);
    }

    @Test
    void theTextSaysWhatBecameOfEveryRow() {
        Cli text = run(TRACED + " --slo e2e=4s");

        assertThat(text.status()).as(text.err()).isZero();
        assertThat(text.out())
                .contains(
                        "2 completed and 1 rejected, in 25.00 s and 8 steps. Skipped 1 row of the trace.",
                        "Rejected request 2: longer than max_model_len, 256.",
                        "0.320 output tokens/s",
                        "33.3% meet the SLO of E2E 4000 ms; 1 misses E2E, 1 is rejected.",
                        "* fewer than 10 samples")
                .containsPattern("TTFT +2 +1000\\.\\d")
                .containsPattern("the host( +1000\\.0){4} +3000\\.0 +5000\\.0")
                .doesNotContain("OVERLOADED");
        assertThat(text.out().lines()).hasSizeLessThan(30);
    }

    @Test
    void overloadAndTheUncheckedPolicyAreNamed() {
        assertThat(run(MADE_UP.replace("10", "40") + " --rate 4/s --set serve.max_num_seqs=1 --policy split")
                        .out())
                .contains("OVERLOADED", "Caveat: No measurement checks");
    }

    @Test
    void theCommandIsShortForAFileAndItsResultNeedsNoOther() throws IOException {
        Cli command = run(TRACED + " --slo e2e=4s --json");
        Object served = command.json("serve").toPlain();
        assertThat(run("run DIR/serve.yaml --json").json("serve").toPlain()).isEqualTo(served);

        write("result.json", command.out());
        Files.delete(folder.resolve("trace.csv"));
        Files.delete(folder.resolve("model/config.json"));
        assertThat(run("run DIR/result.json --json").out()).isEqualTo(command.out());
    }

    @Test
    void outHasARowForEachRequest() throws IOException {
        assertThat(run("run DIR/serve.yaml --out DIR/out").status()).isZero();

        assertThat(folder.resolve("out").toFile().list())
                .containsExactlyInAnyOrder(
                        "result.json",
                        "requests.csv",
                        "latency.hlog",
                        "ttft.hgrm",
                        "tpot.hgrm",
                        "itl.hgrm",
                        "e2e.hgrm");
        List<Map<String, String>> rows = rows(Files.readString(folder.resolve("out/requests.csv")));
        assertThat(column(rows, "arrival_us")).containsExactly("0", "10000000", "20000000");
        assertThat(column(rows, "host_us")).containsExactly("3000000", "", "5000000");
        assertThat(column(rows, "good")).containsExactly("true", "false", "false");
        assertThat(rows.get(1).get("rejection")).contains("max_model_len");
        assertThat(Double.parseDouble(column(rows, "e2e_us").get(2)))
                .isCloseTo(5e6 + Double.parseDouble(column(rows, "own_us").get(2)), within(1e-3));
    }

    @Test
    void everyOutputBearsARunInWhichNothingCompletes() throws IOException {
        String nothing = "run DIR/serve.yaml --set serve.max_model_len=8";
        Cli text = run(nothing + " --out DIR/out --replications 2");
        assertThat(text.out()).as(text.err()).contains("0 completed and 3 rejected", "Rejected requests 1, 2, 3");
        assertThat(run(nothing + " --find-rate --json").number("policies.0.rate_per_s"))
                .isZero();

        write("sweep.yaml", SCENARIO + "sweep: {serve.max_model_len: [8]}");
        assertThat(rows(run("sweep DIR/sweep.yaml").out()).get(0))
                .containsAllEntriesOf(Map.of("bound", "rejected", "serve.ttft_p50_us", "", "error", ""));
    }

    @Test
    void replicationsMergeTheHistogramsOfTheSeeds() {
        String poisson = MADE_UP + " --rate 1/s --json";
        double first = run(poisson).number("serve.ttft_us.mean");
        double second = run(poisson + " --set seed=2").number("serve.ttft_us.mean");
        Cli both = run(poisson + " --replications 2");

        assertThat(first).isNotEqualTo(second);
        assertThat(both.err()).isEmpty();
        assertThat(both.number("serve.ttft_us.count")).isEqualTo(20);
        assertThat(both.number("serve.ttft_us.mean")).isCloseTo((first + second) / 2, within(1e-3));
        // Student's t with one degree of freedom is 12.706.
        assertThat(both.number("replications.serve.ttft_mean_us.high"))
                .isCloseTo((first + second) / 2 + 12.706 * Math.abs(first - second) / 2, within(1e3));
        assertThat(run("run DIR/serve.yaml --replications 2").err()).contains("every seed gives the same result");
    }

    /** One at a time, the i-th of evenly spaced requests waits i (1 - gap) seconds. */
    @ParameterizedTest
    @CsvSource({"--find-rate DIR/even.yaml, 8", "DIR/even.yaml --find-rate 50%, 4", "DIR/even.yaml --find-rate=1, 9"})
    void findRateGivesTheRateAtWhichTheLastRequestThatCountsJustMakesIt(String arguments, int last) throws IOException {
        write(
                "even.csv",
                "arrival_ms,input_tokens,output_tokens\n"
                        + IntStream.range(0, 10)
                                .mapToObj(i -> 1000 * i + ",16,1\n")
                                .reduce("", String::concat));
        write("even.yaml", SCENARIO.replace("trace.csv", "even.csv") + "  max_num_seqs: 1\n");
        double limit = 1 / (1 - 3.0 / last);

        Cli found = run("run " + arguments + " --policy whole_prompts,chunked --json");

        for (int i = 0; i < 2; i++) {
            assertThat(found.number("policies." + i + ".rate_per_s")).isBetween(limit / 1.025, limit);
            assertThat(found.number("policies." + i + ".beyond.misses.e2e")).isGreaterThan(9 - last);
        }
        assertThat(found.json("policies.0.policy").asText()).isEqualTo("whole_prompts");
    }

    @Test
    void findRateSaysWhatGivesWayOrThatThereIsNoLimit() {
        assertThat(run(MADE_UP + " --slo ttft=3s --find-rate --set serve.max_num_seqs=1")
                        .out())
                .containsPattern("miss TTFT spend [\\d.]+% of it on queueing");
        assertThat(run(MADE_UP + " --slo ttft=500ms --find-rate").out())
                .containsPattern("(?s)chunked +none.*on the host");
        assertThat(run(MADE_UP + " --slo ttft=5s --find-rate").out()).containsPattern("chunked +any");
        assertThat(run(MADE_UP + " --slo ttft=5s --find-rate --json")
                        .json("policies.0.unbounded")
                        .asBoolean())
                .isTrue();
    }

    @Test
    void findRateNeedsNoRateForATraceWithoutTimes() throws IOException {
        write("trace.csv", "input_tokens,output_tokens\n" + "16,1\n".repeat(10));
        String search = " --set serve.max_num_seqs=1 --find-rate --json";
        double given = run(TRACED + " --slo e2e=4s --rate 1/s" + search).number("policies.0.rate_per_s");

        assertThat(given).isPositive();
        for (String command : List.of(TRACED + " --slo e2e=4s", "run DIR/serve.yaml")) {
            assertThat(run(command + search).number("policies.0.rate_per_s")).isEqualTo(given);
            assertThat(run(command).err()).contains("give either rate");
        }
    }

    @Test
    void aSweepFindsFilesFromItsOwnFolder() throws IOException {
        write("short.csv", "arrival_ms,input_tokens,output_tokens\n0,16,2\n");
        write("sweep.yaml", SCENARIO + "sweep: {serve.requests.file: [trace.csv, short.csv]}");

        Cli sweep = run("sweep DIR/sweep.yaml --report DIR/page.html");

        assertThat(sweep.status()).as(sweep.err()).isZero();
        assertThat(column(rows(sweep.out()), "serve.completed")).containsExactly("2", "1");
        assertThat(column(rows(sweep.out()), "bound")).containsOnly("host");
        assertThat(sweep.out()).doesNotContain("tflops");
        assertThat(folder.resolve("page.html")).content().contains("serve.ttft_p99_us");
    }

    @Test
    void aTableMayMixServedModelsAndKernels() throws IOException {
        write("kernel.yaml", "kernels: [{m: 16, n: 16, k: 16}]");
        write("cases.csv", "scenario,serve.max_model_len\nserve.yaml,\nserve.yaml,512\nkernel.yaml,\n");

        Cli sweep = run("sweep DIR/cases.csv");

        assertThat(sweep.status()).as(sweep.err()).isZero();
        assertThat(column(rows(sweep.out()), "serve.rejected")).containsExactly("1", "0", "");
        assertThat(column(rows(sweep.out()), "cube_us").stream().map(String::isEmpty))
                .containsExactly(true, true, false);
    }

    @Test
    void compareJudgesTheLatencies() {
        run("run DIR/serve.yaml --out DIR/before");
        run("run DIR/serve.yaml --out DIR/after --set serve.host_step=1.5s");

        Cli worse = run("compare DIR/before DIR/after --threshold 20");

        assertThat(worse.status()).isEqualTo(1);
        assertThat(worse.out())
                .containsPattern("serve.ttft_us.mean .* \\+(49\\.9|50\\.0)\\d% +REGRESSION")
                .contains("serve.goodput_per_s", "serve.spent_us.ttft.p99.host");
        assertThat(run("compare DIR/after DIR/before --threshold 20").status()).isZero();
    }

    @Test
    void theJavaApiHasTheOutcome() {
        RunOutcome outcome = Simulation.load(folder.resolve("serve.yaml"))
                .with("serve.slo.e2e", "6s")
                .run();
        ServeOutcome served = outcome.serve().orElseThrow();

        assertThat(outcome.streams()).isEmpty();
        assertThat(List.of(served.completed(), served.rejected(), served.inputTokens(), served.outputTokens()))
                .containsExactly(2L, 1L, 48L, 8L);
        assertThat(served.goodputPerSecond()).isCloseTo(2.0 / 25, within(1e-4));
        assertThat(served.itlNanos().getTotalCount()).isEqualTo(6);
        assertThat(served.e2eNanos().getMean()).isCloseTo(4e9, within(1e7));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            serve DIR/model                                      | give --requests FILE, or all of --count
            MADE_UP                                              | give --rate
            MADE_UP --rate 1 --concurrency 2                     | --rate and --concurrency
            MADE_UP --rate fast                                  | --rate:
            TRACED --tp 0                                        | --tp:
            TRACED --input-tokens 5                              | --input-tokens:
            TRACED --set tp=2                                    | did you mean 'serve.tp'
            TRACED --set serve.rate=2                            | did you mean 'serve.requests.rate'
            TRACED --slo 2s                                      | --slo: expected limits
            TRACED --slo tttft=2s                                | did you mean 'ttft'
            TRACED --policy splat                                | --policy: unknown value
            TRACED --policy split,chunked                        | several go with --find-rate
            TRACED --find-rate                                   | needs an SLO, such as --slo
            TRACED --trace DIR/trace.json                        | --trace: a served model has no timeline
            run DIR/serve.yaml --find-rate 90                    | such as 0.9 or 90%
            run DIR/serve.yaml --find-rate --out DIR/out         | --out is for one run
            run DIR/kernel.yaml --find-rate                      | serves no model
            run DIR/kernel.yaml --policy split                   | serves no model
            tune 16x16x16 --set serve.tp=2                       | serves no model
            """)
    void aMistakeIsNamedAsItWasTyped(String line, String message) throws IOException {
        write("kernel.yaml", "kernels: [{m: 16, n: 16, k: 16}]");

        Cli refused = run(line.replace("MADE_UP", MADE_UP).replace("TRACED", TRACED));

        assertThat(refused.err()).contains(message);
        assertThat(refused.status()).isEqualTo(2);
    }

    @Test
    void whatIsWrongWithTheModelIsSaidInKeys() throws IOException {
        write("ranks.yaml", SCENARIO + "  tp: 3\n");
        write("types.yaml", SCENARIO + "  weight_dtype: fp32\n");
        write(
                "wide.json",
                Files.readString(folder.resolve("model/config.json"))
                        .replace("heads\": 2", "heads\": 16, \"head_dim\": 64"));

        assertThat(run("run DIR/ranks.yaml").err()).contains("ranks.yaml:9: tp: the 2 ");
        assertThat(run("run DIR/types.yaml").err()).contains("types.yaml:9: weight_dtype: must be");
        assertThat(run(TRACED + " --tp 3").err()).contains("--tp: ");
        assertThat(run("run DIR/serve.yaml --set serve.model=DIR/wide.json --set serve.tp=16")
                        .err())
                .contains("give serve.link_bw");
    }

    @Test
    void aDetailedRunPastTheLimitOnWorkIsRefusedBeforeItBegins() {
        String many = "serve DIR/model --input-tokens [100,700,3000] --output-tokens [90,400] --concurrency 8"
                + " --set fidelity=detailed --max-instructions 1e7 --count 5000";

        assertThat(run(many).err()).contains("in detail, these requests are past the limit", "fidelity: sampled");
        assertThat(run(many.replace("detailed", "sampled")).status()).isZero();
        assertThat(run(many.replace("[100,700,3000]", "100").replace("[90,400]", "20"))
                        .status())
                .as("steps that recur are simulated once")
                .isZero();
    }

    @Test
    void onlyACircuitIsReconfigured() {
        String ranks = "run DIR/serve.yaml --set serve.tp=2 --set serve.reconfigure=5us";

        assertThat(run(ranks).err()).contains("serve.reconfigure has no effect without 'fabric: circuit'");
        assertThat(run(ranks + " --set serve.fabric=circuit").err()).doesNotContain("reconfigure");
    }

    @Test
    void aTableOfKernelTimesRefusesAServedModel() throws IOException {
        write("times.csv", "scenario,measured_us\nserve.yaml,10\n");

        for (String command : List.of("validate DIR/times.csv", "calibrate DIR/times.csv --out DIR/chip.yaml")) {
            Cli refused = run(command);
            assertThat(refused.status()).isNotZero();
            assertThat(refused.out() + refused.err()).contains("serves a model").doesNotContain("internal error");
        }
    }

    private Cli run(String line) {
        return Cli.run(Stream.of(line.split(" ", -1))
                .map(word -> word.replace("DIR", folder.toString()))
                .toArray());
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }

    /** Only a last cell may have commas. */
    private static List<Map<String, String>> rows(String csv) {
        String[] header = csv.lines().findFirst().orElseThrow().split(",", -1);
        return csv.lines()
                .skip(1)
                .map(line -> {
                    String[] cells = line.split(",", header.length);
                    Map<String, String> row = new HashMap<>();
                    IntStream.range(0, header.length).forEach(i -> row.put(header[i], cells[i]));
                    return row;
                })
                .toList();
    }

    private static List<String> column(List<Map<String, String>> rows, String name) {
        return rows.stream().map(row -> row.getOrDefault(name, "absent")).toList();
    }
}
