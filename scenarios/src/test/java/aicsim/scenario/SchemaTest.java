package aicsim.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import aicsim.Generated;
import aicsim.Scenarios;
import aicsim.input.Documents;
import aicsim.input.InputException;
import aicsim.input.Key;
import aicsim.input.KeyTable;
import aicsim.input.Place;
import aicsim.op.Ops;
import aicsim.tiling.GivenTiling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.everit.json.schema.Schema;
import org.everit.json.schema.ValidationException;
import org.everit.json.schema.loader.SchemaLoader;
import org.json.JSONObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.Yaml;

/** The published schema and the parser agree. */
class SchemaTest {
    private static final KeyTables TABLES = new KeyTables();
    private static final Schema SCHEMA = SchemaLoader.load(new JSONObject(TABLES.schemaText()));
    private static final Pattern YAML_BLOCK = Pattern.compile("(?s)```yaml\n(.*?)```");
    private static final Pattern IS_SCENARIO = Pattern.compile("(?m)^(streams|kernels):");

    /** The examples, and the scenarios in the manual. */
    static List<String> published() throws IOException {
        List<String> scenarios = new ArrayList<>(texts("examples", ".yaml"));
        for (String page : texts("../docs", ".md")) {
            YAML_BLOCK
                    .matcher(page)
                    .results()
                    .map(block -> block.group(1))
                    .filter(IS_SCENARIO.asPredicate())
                    .forEach(scenarios::add);
        }
        return scenarios;
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("published")
    void bothAcceptWhatIsPublishedAndWhatItsResultRecords(String yaml) {
        assertThatCode(() -> validate(yaml)).as(yaml).doesNotThrowAnyException();
        JSONObject recorded =
                new JSONObject(JSONObject.valueToString(Scenarios.read(yaml).toPlain()));
        assertThatCode(() -> SCHEMA.validate(recorded)).as(yaml).doesNotThrowAnyException();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{}",
                "{kernels: []}",
                "{version: 2, kernels: [{m: 1, n: 1, k: 1}]}",
                "{timing: fast, kernels: [{m: 1, n: 1, k: 1}]}",
                "{chip: {base: Ascend950DT, bw_l3: 1}, kernels: [{m: 1, n: 1, k: 1}]}",
                "{kernels: [{m: 0, n: 1, k: 1}]}",
                "{kernels: [{m: 1.5, n: 1, k: 1}]}",
                "{kernels: [{m: 1, n: 1, k: 1, fn: add}]}",
                "{kernels: [{op: conv}]}",
                "{kernels: [{op: vector, m: 1, n: 1}]}",
                "{streams: [{core: 1, kernels: [{m: 1, n: 1, k: 1}]}]}",
                "{streams: [{arrivals: {rate: 1/s, count: 1}, kernels: [{m: 1, n: 1, k: 1}]}]}"
            })
    void bothRefuse(String yaml) {
        assertThatThrownBy(() -> Scenarios.read(yaml)).isInstanceOf(InputException.class);
        assertThatThrownBy(() -> validate(yaml)).isInstanceOf(ValidationException.class);
    }

    @Test
    void theCheckedInSchemaIsCurrent() {
        Generated.checkFile(Path.of("../docs/scenario.schema.json"), TABLES.schemaText());
    }

    @Test
    void theManualHasACurrentTableOfEveryKey() throws IOException {
        for (KeyTable table : TABLES.all()) {
            List<Key<?>> keys = new ArrayList<>(table == ScenarioKeys.TABLE ? table.keys() : table.declared());
            if (table == Ops.TABLE) {
                keys.add(GivenTiling.KEY);
            }
            String marker = "keys: " + table.name();
            List<Path> pages = files("../docs", ".md").stream()
                    .filter(page -> Documents.text(page).contains("<!-- " + marker + " -->"))
                    .toList();
            assertThat(pages).as("the pages that have <!-- %s -->", marker).hasSize(1);
            Generated.checkBlock(pages.get(0), marker, KeyTables.markdown(keys));
        }
    }

    @Test
    void aDefaultThatIsWrittenOutReadsBackAsItself() {
        List<Key<?>> keys = TABLES.all().stream()
                .flatMap(table -> table.declared().stream())
                .filter(key -> key.fallback().isPresent())
                .toList();
        assertThat(keys).isNotEmpty().allSatisfy(SchemaTest::readsBack);
    }

    private static <T> void readsBack(Key<T> key) {
        T fallback = key.fallback().orElseThrow();
        assertThat(key.type().read(key.at(Place.of("test"), fallback)))
                .as(key.name())
                .isEqualTo(fallback);
    }

    private static void validate(String yaml) {
        SCHEMA.validate(new JSONObject(new Yaml().<Map<String, Object>>load(yaml)));
    }

    private static List<String> texts(String folder, String ending) throws IOException {
        return files(folder, ending).stream().map(Documents::text).toList();
    }

    private static List<Path> files(String folder, String ending) throws IOException {
        try (Stream<Path> files = Files.list(Path.of(folder))) {
            return files.filter(file -> file.toString().endsWith(ending))
                    .sorted()
                    .toList();
        }
    }
}
