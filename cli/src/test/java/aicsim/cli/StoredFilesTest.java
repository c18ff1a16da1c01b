package aicsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import aicsim.input.Documents;
import aicsim.input.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files as they were saved with format 1 still open whole, and today's output has all their fields. Times may move. */
class StoredFilesTest {
    private static final Path STORED = Path.of("src/test/resources/stored/1");
    private static final Path SCENARIO = STORED.resolve("scenario.yaml");
    private static final Path RESULT = STORED.resolve("result.json");

    @Test
    void aScenarioKeepsItsSettingsAndThoseOfTheFilesThatItNames() {
        Cli run = Cli.run("run", SCENARIO, "--json");
        assertThat(leaves(run.json("scenario.streams"))).containsAllEntriesOf(leaves(stored("scenario", "streams")));
        assertThat(leaves(run.json("scenario.chip")))
                .containsAllEntriesOf(Map.of(".cores", "4", ".l2_size", "16777216", ".launch_us", "3"));
    }

    @Test
    void aResultReplaysWithAllItsInput() {
        assertThat(leaves(Cli.run("run", RESULT, "--json").json("scenario")))
                .containsAllEntriesOf(leaves(stored("scenario")));
    }

    @Test
    void aResultIsComparedWithANewOne(@TempDir Path folder) throws IOException {
        Path slower = Files.writeString(
                folder.resolve("slower.json"),
                Cli.run("run", RESULT, "--set", "chip.launch_us=30", "--json").out());
        Cli comparison = Cli.run("compare", RESULT, slower, "--threshold", "50");
        assertThat(comparison.out()).contains("launch_us");
        assertThat(comparison.status()).isEqualTo(1);
    }

    @Test
    void aNewResultHasEveryFieldOfTheStoredOne() {
        // Which pipes a pipe waited for is data, and can change with the model. So is the number of a timeline's bins.
        Stream<String> promised = leaves(stored()).keySet().stream()
                .filter(path -> !path.contains(".wait_us."))
                .map(path -> path.replaceFirst("^(\\.link_utilisation\\.\\w+)\\.\\d+$", "$1.0"));
        assertThat(leaves(Cli.run("run", RESULT, "--json").json("")).keySet()).containsAll(promised.toList());
    }

    @Test
    void aNewSweepHasEveryColumnOfTheStoredOne(@TempDir Path folder) throws IOException {
        Path rows = folder.resolve("rows.csv");
        assertThat(Cli.run("sweep", SCENARIO, "--out", rows).status()).isZero();
        assertThat(header(rows)).containsSubsequence(header(STORED.resolve("sweep.csv")));
    }

    private static List<String> header(Path table) throws IOException {
        return List.of(Files.readAllLines(table).get(0).split(",", -1));
    }

    private static Value stored(String... keys) {
        Value value = Documents.read(RESULT);
        for (String key : keys) {
            value = value.asFields().require(key);
        }
        return value;
    }

    /** Each plain value by its path. */
    private static Map<String, String> leaves(Value document) {
        Map<String, String> leaves = new HashMap<>();
        collect("", document, leaves);
        return leaves;
    }

    private static void collect(String path, Value value, Map<String, String> leaves) {
        if (value.isMapping()) {
            value.asFields().values().forEach(field -> collect(path + "." + field.key(), field, leaves));
        } else if (value.isList()) {
            for (int i = 0; i < value.asList().size(); i++) {
                collect(path + "." + i, value.asList().get(i), leaves);
            }
        } else {
            leaves.put(path, value.isBlank() ? "" : value.asText());
        }
    }
}
