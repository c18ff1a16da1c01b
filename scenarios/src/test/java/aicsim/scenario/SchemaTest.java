package aicsim.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import aicsim.Scenarios;
import aicsim.hardware.chip.ChipReader;
import aicsim.hardware.chip.Presets;
import aicsim.input.Documents;
import aicsim.input.Fields;
import aicsim.input.InputException;
import aicsim.input.Place;
import aicsim.kernel.Op;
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
import org.json.JSONArray;
import org.json.JSONObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.Yaml;

/** The published schema and the parser agree. */
class SchemaTest {
    private static final JSONObject JSON = new JSONObject(Documents.text(Path.of("../docs/scenario.schema.json")));
    private static final Schema SCHEMA = SchemaLoader.load(JSON);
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
    void bothKnowTheSameKeysAndPresets() {
        assertThat(JSON.getJSONObject("properties").keySet()).hasSameElementsAs(ScenarioReader.KEYS);
        assertThat(properties("stream").keySet()).hasSameElementsAs(StreamSpec.KEYS);
        assertThat(properties("changedChip").keySet())
                .filteredOn(key -> !List.of("version", "base", "sources").contains(key))
                .hasSameElementsAs(ChipReader.KEYS);
        assertThat(strings(JSON.query("/definitions/chip/anyOf/0/examples"))).isEqualTo(Presets.NAMES);
        assertThat(strings(JSON.query("/definitions/op/anyOf/0/enum"))).hasSameElementsAs(offered("op: ?"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "matmul | matmul | m: 64, n: 64, k: 64",
                "vector | vector | fn: softmax, m: 64, n: 64",
                "copy | copy | bytes: 1MiB",
                "attention | attention | heads: 1, q_len: 64, head_dim: 64",
                "program | program | vector: [{load: a, bytes: 64}], tensors: {a: 64}",
                "collective | all_reduce | bytes: 1MiB, ranks: 2, link_bw: 1GB/s"
            })
    void bothKnowTheSameKeysAndChoicesOfAnOp(String definition, String name, String keys) {
        Op op = Ops.of(Fields.of(Place.of("test"), Map.of("op", name)));
        JSONObject properties = properties(definition);
        assertThat(properties.keySet()).filteredOn(key -> !key.equals("tiling")).hasSameElementsAs(Ops.keysOf(op));
        for (String key : properties.keySet()) {
            Object choices = properties.getJSONObject(key).optQuery("/anyOf/0/enum");
            // Some functions are refused as an epilogue only after they have been read.
            if (choices != null && !key.equals("epilogue")) {
                assertThat(strings(choices))
                        .as(key)
                        .hasSameElementsAs(offered("op: " + name + ", " + keys + ", " + key + ": ?"));
            }
        }
    }

    /** The choices that the parser lists when it meets nonsense in place of the question mark. */
    private static List<String> offered(String keys) {
        String message = catchThrowable(() -> Scenarios.ofKernel(keys.replace("?", "0123456789")))
                .getMessage();
        return List.of(message.replaceFirst(".*expected one of ", "").split(", ", -1));
    }

    private static void validate(String yaml) {
        SCHEMA.validate(new JSONObject(new Yaml().<Map<String, Object>>load(yaml)));
    }

    private static JSONObject properties(String definition) {
        return (JSONObject) JSON.query("/definitions/" + definition + "/properties");
    }

    private static List<String> strings(Object array) {
        return ((JSONArray) array).toList().stream().map(Object::toString).toList();
    }

    private static List<String> texts(String folder, String ending) throws IOException {
        try (Stream<Path> files = Files.list(Path.of(folder))) {
            return files.filter(file -> file.toString().endsWith(ending))
                    .sorted()
                    .map(Documents::text)
                    .toList();
        }
    }
}
