package aicsim.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import aicsim.input.Documents;
import aicsim.input.Fields;
import aicsim.input.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplainOptionTest {
    private static final List<Object> MATMUL =
            List.of("matmul", "80x1000x3000", "--chip", "Ascend910B4", "--set", "trans_b=true");

    private static Cli matmul(Object... options) {
        return run(MATMUL, options);
    }

    private static Value parsed(String json) {
        return Documents.yaml("result", json);
    }

    @Test
    void thePathAddsUpAndEachChangeIsReproducedBySet() {
        assertExplained(MATMUL);
    }

    @Test
    void soItIsWithOddNamesARenamedKernelAndAStoredResult(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("odd.yaml"), """
                streams:
                  - {name: -h, repeat: 2, priority: 1, kernels: [{name: "@@k", m: 256, n: 256, k: 256}]}
                  - {name: serve, kernels: [{name: old, m: 16, n: 512, k: 512}, {name: "a=b", op: copy, bytes: 4096}]}
                """);
        Cli run = assertExplained(List.of("run", file, "--set", "old.name=new"));

        assertThat(run.out()).contains("\"old.");
        assertExplained(List.of("run", Files.writeString(folder.resolve("result.json"), run.out())));
    }

    private static Cli run(List<Object> command, Object... options) {
        Cli run = Cli.run(Stream.concat(command.stream(), Stream.of(options)).toArray());
        assertThat(run.status()).as(run.err()).isZero();
        return run;
    }

    private static Cli assertExplained(List<Object> command) {
        Cli run = run(command, "--explain", "--json");
        Fields result = parsed(run.out()).asFields();

        assertThat(IntStream.range(0, result.require("critical_path").asList().size())
                        .mapToDouble(i -> run.number("critical_path." + i + ".us"))
                        .sum())
                .isCloseTo(run.number("time_us"), within(1e-6));
        List<Value> changes = result.require("what_if").asList();
        assertThat(changes).hasSizeGreaterThan(5);
        for (int i = 0; i < changes.size(); i++) {
            Stream<String> options = changes.get(i).asFields().require("set").asList().stream()
                    .flatMap(set -> Stream.of("--set", set.asText()));
            assertThat(run(command, Stream.concat(options, Stream.of("--json")).toArray())
                            .number("time_us"))
                    .isEqualTo(run.number("what_if." + i + ".time_us"));
        }
        return run;
    }

    @Test
    void theWorkBehindALatencyIsShownOnlyIfThePathDiffers(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("pair.yaml"), """
                streams:
                  - {name: long, core_ids: 0, repeat: 2, kernels: [{op: program, time: 9us}]}
                  - {name: short, core_ids: 1, kernels: [{op: program, time: 1us}]}
                """);
        List<Object> command = List.of("run", file, "--explain");

        assertThat(run(command).out()).doesNotContain("Over all the work");
        assertThat(run(command, "--set", "short.start=1ms").out()).contains("Over all the work");
    }

    @Test
    void theTextOnlyGrowsAndTheTraceHasThePath(@TempDir Path folder) throws IOException {
        Path trace = folder.resolve("trace.json");

        assertThat(matmul("--explain", "--trace", trace, "--trace-cores", "0").out())
                .startsWith(matmul().out())
                .contains("Critical path", "What if", "assumed");
        assertThat(Files.readString(trace)).contains("\"critical path\"", "\"launch\"", "\"hbm\"");
    }
}
