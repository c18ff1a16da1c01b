package aicsim.cli.files;

import static org.assertj.core.api.Assertions.assertThat;

import aicsim.input.Documents;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;

class ScenarioYamlTest {
    @Test
    void onlyWordsGoWithoutQuotes() {
        assertThat(ScenarioYaml.flow(Map.of("name", "up_proj.1"))).isEqualTo("{name: up_proj.1}");
        assertThat(ScenarioYaml.flow(Map.of("name", "it's\nmine"))).isEqualTo("{name: 'it''s mine'}");
        assertThat(ScenarioYaml.flow("null")).isEqualTo("'null'");
    }

    @Property(seed = "1", tries = 200)
    void quotedTextStaysOnOneLineAndReadsBack(
            @ForAll @StringLength(max = 200) @Chars({'"', '\'', '\\', '#', ':', ' ', '\n', 0x7f, 0x85, 0x2028, '层'})
                    String middle) {
        String text = "a" + middle + "z";
        String yaml = "name: " + ScenarioYaml.quoted(text, ScalarStyle.DOUBLE_QUOTED);
        assertThat(yaml).hasLineCount(1);
        assertThat(Documents.yaml("chip.yaml", yaml).asFields().require("name").asText())
                .isEqualTo(text);
    }
}
