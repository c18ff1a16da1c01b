package aicsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NamedFilesTest {
    private static final Map<String, String> INPUTS = Map.of(
            "run.yaml", "kernels: [{m: 16, n: 16, k: 16}]",
            "result.json", "{\"kernels\": [{\"m\": 16, \"n\": 16, \"k\": 16}]}",
            "chip.yaml", "base: Ascend950DT",
            "tiling.txt", "baseM=16 baseN=16",
            "cases.csv", "m,n,k,measured_us\n16,16,16,5\n",
            "old.csv.partial", "m,n,k\n16,16,16\n");

    @TempDir
    Path folder;

    /** In these lines, {@code @} stands for the folder. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "run @/run.yaml --trace @/run.yaml",
                "run @/run.yaml --report @/./run.yaml",
                "run @/result.json --out @",
                "run @/run.yaml --trace @/new/result.json --out @/new",
                "matmul 16x16x16 --chip @/chip.yaml --trace @/chip.yaml",
                "matmul 16x16x16 --tiling @/tiling.txt --report @/tiling.txt",
                "tune 16x16x16 --chip @/chip.yaml --report @/chip.yaml",
                "sweep @/cases.csv --set chip=@/chip.yaml --out @/chip.yaml",
                "sweep @/old.csv.partial --out @/old.csv",
                "validate @/old.csv.partial --out @/old.csv",
                "calibrate @/cases.csv --base @/chip.yaml --out @/chip.yaml"
            })
    void noOutputReplacesAnotherFileOfItsCommand(String line) throws IOException {
        for (Map.Entry<String, String> input : INPUTS.entrySet()) {
            Files.writeString(folder.resolve(input.getKey()), input.getValue());
        }

        Cli run = Cli.run(Stream.of(line.split(" ", -1))
                .map(word -> word.replace("@", folder.toString()))
                .toArray());

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("already reads or writes it").hasLineCount(1);
        INPUTS.forEach((name, text) -> assertThat(folder.resolve(name)).hasContent(text));
    }
}
