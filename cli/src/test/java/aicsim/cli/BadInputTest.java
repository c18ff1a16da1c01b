package aicsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadInputTest {
    @TempDir
    Path folder;

    /** In these scenarios a slash stands for a new line. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        kernels: / - m: 1 /   n: 1 /   k: 1 /   dtpye: fp16                 | :5: unknown key 'dtpye'; did you mean 'dtype'?
        kernels: / - m: 1 /   n: 1 /   m: 2                                 | :4: m: duplicate key; it is also on line 2
        kernels: / - {m: 0, n: 1, k: 1}                                     | :2: m: must be at least 1, not 0
        kernels: / - {m: 1, n: -4, k: 1}                                    | :2: n: must be at least 1, not -4
        kernels: / - {m: 1, n: 1}                                           | :2: k: is required
        chip: /   base: Ascend950DT /   bw_l2: 7.5TB / kernels: [{}]        | :3: bw_l2: expected a bandwidth such as 7.5TB/s
        chip: /   base: Ascend950DT /   bw_l2: 7.5 / kernels: [{}]          | :3: bw_l2: must be from 1 GB/s
        chip: Ascend950TD / kernels: [{}]                                   | did you mean 'Ascend950DT'?
        chip: 910B2 / kernels: / - {m: 1, n: 1, k: 1, dtype: fp8}           | :3: dtype: Cube on Ascend910B2 has no fp8
        kernels: / - {m: 1, n: 1, k: 1, base_m: 16, base_n: 512, base_k: 128} | 131072 bytes
        kernels: / - {m: 1, n: 1, k: 1                                      | :2: broken YAML
        version: 2 / kernels: [{}]                                          | :1: version: format 2 needs a newer aicsim
        kernels: / - {m: 1e9, n: 1e9, k: 1e9}                               | --max-instructions raises it
        streams: / - {core_ids: 30-32, kernels: [{}]}                       | :2: core_ids: Ascend950PR has no core 32
        streams: / - {name: a, kernels: &k [{m: 1, n: 1, k: 1}]} / - {name: a, kernels: *k} | :3: name: duplicate stream name 'a'
        streams: / - {name: a, after: b, kernels: &k [{m: 1, n: 1, k: 1}]} / - {name: b, after: a, kernels: *k} | :3: after: the streams wait for each other in a cycle: a after b after a
        kernels: / - {m: 1, n: 2, k: 1, tensor_c: t} / - {m: 1, n: 1, k: 3, tensor_a: t} | :3: tensor_a: tensor 't' has two sizes: 6 bytes here, and 4 bytes
        streams: / - {start: 50, kernels: [{m: 1, n: 1, k: 1}]}             | :2: start: expected a time with its unit
        streams: / - {repeat: 2, warmup: 2, kernels: [{}]}                  | :2: warmup: leaves none
        streams: / - {arrivals: {process: fixed, period: 800000s, count: 3}, kernels: [{m: 1, n: 1, k: 1}]} | limit of 10 days
        """)
    void aScenario(String yaml, String message) throws IOException {
        Path file = Files.writeString(folder.resolve("s.yaml"), yaml.replace(" / ", "\n"));
        assertRefused(Cli.run("run", file), message.startsWith(":") ? file + message : message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        run absent.yaml                               | absent.yaml: no such file
        matmul 4096x4096                              | expected MxNxK
        matmul 1x1x1 --set bw_l2=5TB/s                | did you mean 'chip.bw_l2'?
        matmul 1x1x1 --set timing                     | expected KEY=VALUE
        matmul 4096x4096x4096 --max-instructions 1000 | past the limit of 1.0e+03
        matmul 1x1x1 --trace absent/t.json            | no such file or folder
        matmul 1x1x1 --trace-cores 0                  | need --trace
        matmul 1x1x1 --jsno                           | Unknown option
        """)
    void aCommandLine(String line, String message) {
        assertRefused(Cli.run((Object[]) line.split(" ", -1)), message);
    }

    @Test
    void noCommandAtAllListsTheCommands() {
        Cli run = Cli.run();
        assertThat(run.err()).contains("Usage: aicsim", "matmul", "sweep");
        assertThat(run.status()).isEqualTo(2);
    }

    @Test
    void aNameInAMessageCannotRecolourTheTerminal() {
        assertRefused(
                Cli.run("matmul", "1x1x1", "--set", "chip.name=a\u001b[31m", "--set", "core_ids=99"),
                "a [31m has no core 99");
    }

    private static void assertRefused(Cli run, String message) {
        assertThat(run.err()).contains(message).doesNotContain("Exception");
        assertThat(run.err().lines().count()).isLessThanOrEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.status()).isEqualTo(2);
    }
}
