package aicsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** No change moves an example's result unnoticed. Whether the results are right is the question of other tests. */
class ExampleResultsTest {
    private static final Path EXAMPLES = Path.of("../scenarios/examples");
    private static final String REMEDY = "if the change is meant, run scenarios/examples/refresh";

    @TempDir
    Path folder;

    static List<Path> examples() throws IOException {
        try (Stream<Path> files = Files.list(EXAMPLES)) {
            return files.filter(file -> file.toString().endsWith(".yaml"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("examples")
    void givesItsCheckedInResult(Path example) throws IOException {
        String name = example.getFileName().toString().replace(".yaml", "");
        if (Files.readAllLines(example).stream().anyMatch(line -> line.startsWith("sweep:"))) {
            Path rows = folder.resolve("rows.csv");
            assertThat(Cli.run("sweep", example, "--out", rows).status()).isZero();
            assertThat(rows).as(REMEDY).hasSameBinaryContentAs(EXAMPLES.resolve("results/" + name + ".csv"));
        } else {
            String expected = Files.readString(EXAMPLES.resolve("results/" + name + ".json"));
            assertThat(withoutDiagnostics(Cli.run("run", example, "--json").out()))
                    .as(REMEDY)
                    .isEqualTo(withoutDiagnostics(expected));
        }
    }

    private static String withoutDiagnostics(String json) {
        return json.replaceAll("(?m)^ *\"(events|aicsim_version)\".*\n", "");
    }
}
