package aicsim.cli;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NamedFilesTest {
    private static final String KERNELS = "kernels: [{m: 16, n: 16, k: 16}]";
    private static final String EXPORT = """
            Name,Type,Duration(us),Input Shapes,Input Data Types,Output Shapes,Output Data Types
            mm,MatMulV3,5,"16,16;16,16",DT_BF16;DT_BF16,"16,16",DT_BF16
            """;
    private static final Map<String, String> INPUTS = Map.ofEntries(
            entry("run.yaml", KERNELS),
            entry("result.json", "{\"kernels\": [{\"m\": 16, \"n\": 16, \"k\": 16}]}"),
            entry("chip.yaml", "base: Ascend950DT"),
            entry("derived.yaml", "base: chip.yaml"),
            entry("worst-1.yaml", "base: Ascend950DT"),
            entry("tiling.txt", "baseM=16 baseN=16"),
            entry("times.csv", "time_us\n0\n10\n"),
            entry("main.request.hgrm", "time_us\n0\n10\n"),
            entry("replay.yaml", "streams: [{arrivals: {process: replay, file: times.csv}, " + KERNELS + "}]"),
            entry(
                    "odd.yaml",
                    "streams: [{name: main, arrivals: {process: replay, file: main.request.hgrm}, " + KERNELS + "}]"),
            entry("on-chip.yaml", "chip: derived.yaml\nkernels: [{m: 16, n: 16, k: 16, tiling: tiling.txt}]"),
            entry("crossed.yaml", KERNELS + "\nsweep: {chip: [Ascend950DT, derived.yaml]}"),
            entry("tiled.yaml", "kernels: [{m: 16, n: 16, tiling: tiling.txt}]\nsweep: {k: [16, 32]}"),
            entry("cases.csv", "m,n,k,measured_us\n16,16,16,5\n"),
            entry(
                    "naming.csv",
                    "m,n,k,measured_us,chip\n16,16,16,5,\n16,16,16,5,derived.yaml\n16,16,16,5,worst-1.yaml\n"),
            entry("step.skipped.csv", EXPORT),
            entry("old.csv.partial", "m,n,k\n16,16,16\n"));

    @TempDir
    Path folder;

    @BeforeEach
    void writeInputs() throws IOException {
        for (Map.Entry<String, String> input : INPUTS.entrySet()) {
            Files.writeString(folder.resolve(input.getKey()), input.getValue());
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "run @/run.yaml --trace @/run.yaml",
                "run @/run.yaml --report @/./run.yaml",
                "run @/result.json --out @",
                "run @/run.yaml --trace @/new/result.json --out @/new",
                "run @/run.yaml --trace @/new/main.tile.hgrm --out @/new",
                "run @/run.yaml --trace @/both --report @/both",
                "run @/replay.yaml --trace @/times.csv",
                "run @/odd.yaml --out @",
                "run @/on-chip.yaml --trace @/chip.yaml",
                "run @/on-chip.yaml --report @/tiling.txt",
                "matmul 16x16x16 --chip @/chip.yaml --trace @/chip.yaml",
                "matmul 16x16x16 --tiling @/tiling.txt --report @/tiling.txt",
                "tune 16x16x16 --chip @/derived.yaml --report @/chip.yaml",
                "sweep @/cases.csv --set chip=@/chip.yaml --out @/chip.yaml",
                "sweep @/old.csv.partial --out @/old.csv",
                "sweep @/naming.csv --out @/chip.yaml",
                "sweep @/naming.csv --report @/derived.yaml",
                "sweep @/crossed.yaml --out @/chip.yaml",
                "sweep @/tiled.yaml --out @/tiling.txt",
                "sweep @/crossed.yaml --report @/derived.yaml",
                "validate @/naming.csv --out @/chip.yaml",
                "validate @/naming.csv --save-worst @",
                "validate @/cases.csv --chip @/derived.yaml --out @/chip.yaml",
                "calibrate @/cases.csv --base @/derived.yaml --out @/chip.yaml",
                "calibrate @/naming.csv --out @/chip.yaml",
                "import @/step.skipped.csv --out @/step.csv",
                "import @/step.skipped.csv --chip @/derived.yaml --out @/chip.yaml",
                "triage @/step.skipped.csv --chip @/derived.yaml --report @/chip.yaml"
            })
    void noOutputReplacesAnotherFileOfItsCommand(String line) {
        assertRefused(line);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "run @/replay.yaml --trace @/soft.csv",
                "run @/replay.yaml --trace @/hard.csv",
                "run @/replay.yaml --trace @/here/times.csv",
                "run @/here/replay.yaml --trace @/times.csv",
                "sweep @/soft-cases.csv --out @/cases.csv",
                "run @/run.yaml --trace @/both --report @/here/both"
            })
    void norDoesItByWayOfALink(String line) throws IOException {
        Files.createSymbolicLink(folder.resolve("soft.csv"), Path.of("times.csv"));
        Files.createSymbolicLink(folder.resolve("soft-cases.csv"), Path.of("cases.csv"));
        Files.createLink(folder.resolve("hard.csv"), folder.resolve("times.csv"));
        Files.createSymbolicLink(folder.resolve("here"), Path.of("."));

        assertRefused(line);
    }

    @Test
    void aFileWithTheNameOfAPartialOneIsLeftAlone() {
        Cli sweep = run("sweep @/cases.csv --out @/old.csv");

        assertThat(sweep.status()).isEqualTo(2);
        assertThat(sweep.err()).contains("old.csv.partial: is in the way");
        assertThat(run("validate @/old.csv.partial --out @/old.csv").status()).isZero();
        assertInputsAreWhole();
    }

    @Test
    void whatOneCommandReadTheNextMayReplace() {
        assertThat(run("run @/replay.yaml").status()).isZero();
        assertThat(run("run @/run.yaml --trace @/times.csv").status()).isZero();
        assertThat(folder.resolve("times.csv")).content().contains("traceEvents");
    }

    private void assertRefused(String line) {
        Cli run = run(line);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err().lines().filter(said -> !said.contains("tiling.txt sets ")))
                .singleElement()
                .asString()
                .contains("already reads or writes it");
        assertThat(run.out()).isEmpty();
        assertInputsAreWhole();
    }

    private void assertInputsAreWhole() {
        INPUTS.forEach((name, text) -> assertThat(folder.resolve(name)).hasContent(text));
        assertThat(folder.toFile().list())
                .filteredOn(name -> name.contains(".partial"))
                .containsExactly("old.csv.partial");
    }

    /** In a line, {@code @} stands for the folder. */
    private Cli run(String line) {
        return Cli.run(Stream.of(line.split(" ", -1))
                .map(word -> word.replace("@", folder.toString()))
                .toArray());
    }
}
