package aicsim.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class JsonDocumentTest {
    private static final int ITEMS = 3000;

    @Test
    void everyItemOfALongListKeepsItsContentAndItsLine() {
        List<Value> items = JsonDocument.parse("long.json", longList() + "]").asList();

        assertThat(items).hasSize(ITEMS);
        for (int i = 0; i < ITEMS; i++) {
            Value name = items.get(i).asFields().require("name");
            assertThat(name.asText()).isEqualTo("解}" + i);
            assertThat(name.place()).isEqualTo(new Place("long.json", 3 + 2 * i));
        }
    }

    @Test
    void aFaultInTheLastItemIsFoundAtOnce() {
        assertThatThrownBy(() -> JsonDocument.parse("long.json", longList() + "{\"a\": 1, \"a\": 2}]"))
                .hasMessageContaining("long.json:" + (2 + 2 * ITEMS))
                .hasMessageContaining("duplicate key");
    }

    /** Items take two lines each. Their lengths vary, so that braces fall at the edges of the parser's buffer. */
    private static String longList() {
        Random random = new Random(1);
        StringBuilder text = new StringBuilder("[\n");
        for (int i = 0; i < ITEMS; i++) {
            text.append(" ".repeat(random.nextInt(9)) + "{\n\"name\": \"解}" + i + "\"},\r\n");
        }
        return text.toString();
    }
}
