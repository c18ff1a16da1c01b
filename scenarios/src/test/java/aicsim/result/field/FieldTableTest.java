package aicsim.result.field;

import static org.assertj.core.api.Assertions.assertThat;

import aicsim.Generated;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FieldTableTest {
    private static final Map<String, FieldTable<?>> TABLES = Map.of(
            "run", RunFields.TABLE,
            "stream", StreamFields.TABLE,
            "kernel", KernelFields.TABLE,
            "pipe", KernelFields.PIPE,
            "traffic", TrafficFields.TABLE,
            "latency", LatencyFields.TABLE);

    @Test
    void theDocsListTheFieldsOfJson() {
        TABLES.forEach((name, table) -> Generated.checkBlock(
                Path.of("../docs/results.md"),
                "fields: " + name,
                markdown("Field of " + (name.equals("traffic") ? "" : "a ") + name, "", table.in(Output.JSON))));
    }

    @Test
    void theDocsListTheFieldsOfAServedModel() {
        Generated.checkBlock(
                Path.of("../docs/serving.md"),
                "fields: serve",
                markdown("Field of `serve`", "", ServeFields.TABLE.in(Output.JSON)));
    }

    @Test
    void theDocsListTheColumnsOfSweeps() {
        Path page = Path.of("../docs/sweeps.md");
        List<Field<?>> ofStream = new ArrayList<>(StreamFields.TABLE.in(Output.SWEEP));
        ofStream.addAll(StreamFields.TABLE.in(Output.CONTENTION_SWEEP));
        Generated.checkBlock(page, "fields: run columns", markdown("Column", "", RunFields.TABLE.in(Output.SWEEP)));
        Generated.checkBlock(page, "fields: stream columns", markdown("Column", "NAME.", ofStream));
        Generated.checkBlock(
                page, "fields: serve columns", markdown("Column", "serve.", ServeColumns.TABLE.in(Output.SWEEP)));
    }

    @Test
    void noOutputHasTwoFieldsOfOneName() {
        for (Output output : Output.values()) {
            TABLES.values()
                    .forEach(table -> assertThat(table.in(output).stream().map(Field::name))
                            .doesNotHaveDuplicates());
        }
    }

    @Test
    void aFieldAppearsWhereItIsDeclaredAndOnlyIfItHasAValue() {
        FieldTable<String> word = new FieldTable<>("word");
        word.add("text", FieldType.TEXT, text -> text, "");
        word.add("length", FieldType.INTEGER, String::length, "", Output.SWEEP);
        word.optional(
                "rest", FieldType.TEXT, text -> Optional.of(text.substring(1)).filter(rest -> !rest.isEmpty()), "");

        assertThat(word.of("ab", Output.JSON)).containsExactly(Map.entry("text", "ab"), Map.entry("rest", "b"));
        assertThat(word.of("a", Output.PAGE)).containsExactly(Map.entry("text", "a"));
        assertThat(word.of("ab", Output.SWEEP)).containsExactly(Map.entry("length", 2));
    }

    @Test
    void theItemsOfAListAreMadeOneAtATime() {
        List<String> made = new ArrayList<>();
        FieldTable<String> word = new FieldTable<>("word");
        word.add("made", FieldType.BOOLEAN, made::add, "");

        Object list = word.type().list().toPlain().apply(List.of("a", "b"), Output.JSON);
        Iterator<?> items = ((Stream<?>) list).iterator();
        assertThat(made).isEmpty();
        assertThat(items.next()).isEqualTo(Map.of("made", true));
        assertThat(made).containsExactly("a");
    }

    /** Neighbours of one type and meaning share a row. */
    private static String markdown(String heading, String prefix, List<? extends Field<?>> fields) {
        StringBuilder table = new StringBuilder("| " + heading + " | Type | Meaning |\n|---|---|---|\n| ");
        for (int i = 0; i < fields.size(); i++) {
            table.append('`').append(prefix).append(fields.get(i).name()).append('`');
            if (i + 1 == fields.size()) {
                table.append(cells(fields.get(i)));
            } else {
                table.append(
                        cells(fields.get(i)).equals(cells(fields.get(i + 1))) ? ", " : cells(fields.get(i)) + "| ");
            }
        }
        return table.toString();
    }

    private static String cells(Field<?> field) {
        return " | " + field.type() + " | " + field.meaning() + " |\n";
    }
}
