package aicsim.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValidateServingTest {
    private static final String TINY = """
            {"model_type": "llama", "num_hidden_layers": 2, "hidden_size": 256, "intermediate_size": 512,
             "num_attention_heads": 2, "vocab_size": 1024, "max_position_embeddings": 256}
            """;

    /** A step takes the host a second, beside which the tiny model's own time is nothing. */
    private static final String USUAL =
            "id=a source=lab model=Tiny chip=910B2 tp=1 mode=graph input_len=16 output_len=3"
                    + " concurrency=1 requests=2 host_step=1s timing=ideal measured_ttft_ms=1000";

    @TempDir
    private Path folder;

    private Path configs;

    @BeforeEach
    void writeConfigs() throws IOException {
        configs = Files.createDirectory(folder.resolve("configs"));
        Files.writeString(configs.resolve("tiny.json"), TINY);
        Files.writeString(
                configs.resolve("huge.json"), TINY.replace("256", "65536").replace(": 2,", ": 512,"));
    }

    /** Served one at a time, requests of three steps get their first tokens after 1, 4 and 7 s, and end at 9 s. */
    @Test
    void eachFigureIsSetBesideItsMeasurement() throws IOException {
        Cli run = validate(
                table("requests=3 concurrency= rate=inf max_num_seqs=1 measured_ttft_ms=5000 measured_tpot_ms=800"
                        + " measured_tokens_per_s=2 measured_median_itl_ms=1000 measured_tail_ttft_ms=3500"
                        + " tail_percentile=99"),
                "--json");

        Map.of("ttft_ms", -0.2, "tpot_ms", 0.25, "tokens_per_s", -0.5, "median_itl_ms", 0.0, "tail_ttft_ms", 1.0)
                .forEach((figure, error) -> {
                    assertThat(run.number("rows.0." + figure + ".relative_error"))
                            .as(figure)
                            .isCloseTo(error, within(0.005));
                    assertThat(run.number("by_source.lab." + figure + ".median"))
                            .isCloseTo(Math.abs(error), within(0.005));
                });
        assertThat(run.json("worst.0.figure").asText()).isEqualTo("tail_ttft_ms");
    }

    /** Two of three requests are served in the first step, and the third after their three: 1, 1 and 4 s. */
    @ParameterizedTest
    @CsvSource({"mean, 2000", "MEDIAN, 1000", "'', 2000"})
    void theRowSaysWhichAverageIsCompared(String statistic, double ttftMs) throws IOException {
        Path table = table("requests=3 concurrency= rate=inf max_num_seqs=2 statistic=" + statistic);

        assertThat(validate(table, "--json").number("rows.0.ttft_ms.simulated"))
                .isCloseTo(ttftMs, withinPercentage(0.5));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "mode=eager chunked_prefill=no|graph: false,policy: whole_prompts",
                "chunked_prefill=yes|graph: true,policy: chunked,count: 2,input_tokens: 16,output_tokens: 3",
                "chunked_prefill=yes policy=whole_prompts slo.ttft=2s|policy: whole_prompts,ttft: 2s",
                "dtype=W8A16 gpu_memory_utilization=0.5|weight_dtype: int8,gpu_memory_utilization: 0.5",
                "rate=inf|concurrency: 1"
            })
    void cellsBecomeKeysOfAScenarioThatReplays(String cells, String keys) throws IOException {
        Path saved = folder.resolve("worst/worst-1.yaml");

        Cli run = validate(table(cells), "--json", "--save-worst", saved.getParent());

        assertThat(saved).content().contains(keys.split(",", -1));
        assertThat(Cli.run("run", saved, "--json").number("serve.output_tokens_per_s"))
                .isEqualTo(run.number("rows.0.tokens_per_s.simulated"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "model=Other|no config for 'Other'",
                "model=Tiny-FP8|no config for 'Tiny-FP8'",
                "model=Huge|does not fit on Ascend910B2",
                "tp= chip=|no chip, tp",
                "input_len= output_len= requests=|no input_len, output_len, requests",
                "concurrency= mode=|no concurrency or rate, mode",
                "measured_ttft_ms=|no measured figure",
                "chip=910B|chip '910B' is no single preset",
                "mode=xlite|mode 'xlite' is not modelled",
                "speculative=yes|speculative decoding is not modelled"
            })
    void aRowThatSaysTooLittleIsNamedAndFailsNothing(String cells, String reason) throws IOException {
        Path out = folder.resolve("out.csv");

        Cli run = validate(table("id=b " + cells, ""), "--out", out);

        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.out()).contains("1 row, and 1 skipped", "  b: ").containsIgnoringWhitespaces(reason);
        assertThat(Files.readAllLines(out)).hasSize(3).element(1).asString().contains(",b,", reason);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "tp=two|tp: expected a whole number",
                "requests=0|requests: must be at least 1",
                "input_len=long|expected a whole number",
                "timing=fast|timing: unknown value",
                "statistic=p50|statistic: unknown value",
                "measured_tail_ttft_ms=5|tail_percentile: is required",
                "max_model_len=8|rejects 2 of the requests"
            })
    void aBadRowFailsTheRunAndTheOthersStillRun(String cells, String reason) throws IOException {
        Cli run = validate(table("id=b " + cells, ""));

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).contains("1 row, and 0 skipped");
        assertThat(run.err()).contains(":2 (b): ", reason, "1 of 2 cases could not run");
    }

    @ParameterizedTest
    @CsvSource({
        "Lab/Small-1B-Instruct-2507, small-1b/config.json",
        "small-1b, Small-1B_config.json",
        "Small-1B-Chat, Lab--Small-1B-Instruct/config.json",
        "Tiny-Instruct-FP8, tiny-fp8.json",
        "Tiny-Instruct, tiny-instruct.json"
    })
    void aModelsNameFindsItsConfig(String model, String file) throws IOException {
        Path config = configs.resolve(file);
        Files.createDirectories(config.getParent());
        Files.writeString(config, TINY);

        assertThat(validate(table("model=" + model), "--json")
                        .json("rows.0.config")
                        .asText())
                .isEqualTo(config.toString());
    }

    @Test
    void theCommandLineFillsAndOverridesCells() throws IOException {
        Path table = table("chip=910B tp=", "chip=A3");

        Cli run = validate(
                table,
                "--json",
                "--chip=910B3",
                "--chip-for=ascend910b=910B1",
                "--chip-for=310P=910B1",
                "--set=serve.tp=1",
                "--set=serve.host_step=2s");

        assertThat(run.json("rows.0.chip").asText()).isEqualTo("Ascend910B1");
        assertThat(run.json("rows.1.chip").asText()).isEqualTo("Ascend910B3");
        assertThat(run.number("overall.ttft_ms.bias")).isGreaterThan(0.99);
        assertThat(run.err()).contains("no effect for '310P'", "overrides column 'host_step'");
    }

    @Test
    void aThresholdHoldsForEachFigure() throws IOException {
        Path table = table("requests=1 measured_tpot_ms=800");

        Cli failed = validate(table, "--fail-above=median=20%");

        assertThat(validate(table, "--fail-above=median=26%").status()).isZero();
        assertThat(failed.status()).isEqualTo(1);
        assertThat(failed.err()).contains("TPOT: the median error, 25.").doesNotContain("TTFT");
    }

    @Test
    void theHeaderAloneMarksTheTable() throws IOException {
        Path table = table("max_num_seq=4");

        Cli lost = Cli.run("validate", table);
        Files.writeString(folder.resolve("tiny.json"), TINY);

        assertThat(lost.status()).isEqualTo(1);
        assertThat(lost.err()).contains("every row was skipped", "did you mean 'max_num_seqs'?");
        assertThat(Cli.run("validate", table, "--json").number("overall.cases")).isEqualTo(1);
    }

    @Test
    void theOutputDoesNotDependOnTheThreads() throws IOException {
        Path table = table("", "concurrency= rate=2", "tp=", "input_len=40");

        assertThat(validate(table, "--json", "--threads=3")).isEqualTo(validate(table, "--json", "--threads=1"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--chip-for=910B|expected NAME=CHIP",
                "--chip-for=910B=910X|no preset or file '910X'",
                "--set=serve.tp=0|must be at least 1",
                "--set=dtype=fp16|did you mean 'serve.dtype'?",
                "--random=3|either tables or --random"
            })
    void whatIsWrongWithEveryRowIsRefusedAtOnce(String option, String message) throws IOException {
        Cli run = validate(table(""), option);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(message);
    }

    @Test
    void thereIsNoPage() throws IOException {
        Path page = folder.resolve("page.html");

        assertThat(validate(table(""), "--report", page).err()).contains("no page for serving runs");
        assertThat(page).doesNotExist();
    }

    private Cli validate(Path table, Object... options) {
        return Cli.run(Stream.concat(Stream.of("validate", table, "--configs", configs), Stream.of(options))
                .toArray());
    }

    /** Each row is the usual one with some cells changed. */
    private Path table(String... changes) throws IOException {
        List<Map<String, String>> rows =
                Stream.of(changes).map(ValidateServingTest::cells).toList();
        List<String> columns =
                rows.stream().flatMap(row -> row.keySet().stream()).distinct().toList();
        Stream<List<String>> lines = rows.stream()
                .map(row ->
                        columns.stream().map(name -> row.getOrDefault(name, "")).toList());
        return Files.write(
                folder.resolve("runs.csv"),
                Stream.concat(Stream.of(columns), lines)
                        .map(line -> String.join(",", line))
                        .toList());
    }

    private static Map<String, String> cells(String changes) {
        Map<String, String> cells = new LinkedHashMap<>();
        for (String cell : (USUAL + " " + changes).strip().split(" ", -1)) {
            String[] parts = cell.split("=", 2);
            cells.put(parts[0], parts[1]);
        }
        return cells;
    }
}
