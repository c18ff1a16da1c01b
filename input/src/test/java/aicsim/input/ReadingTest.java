package aicsim.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReadingTest {
    private static final String FILE = "a: 1\nb: 2\nc:\n  - d: 3\n    e: 4\nf:\n";

    private final Fields file = Documents.yaml("f.yaml", FILE).asFields();

    @Test
    void aKeyThatNoReaderAsksForWarnsAtAnyDepth() {
        Reading reading = new Reading();
        Fields keys = reading.track(file);
        keys.require("a");
        assertThat(keys.has("b")).isTrue();
        keys.require("c").asList().get(0).asFields().require("d");
        keys.toPlain();

        assertThat(reading.end().messages())
                .containsExactly("f.yaml:2: b, e have no effect here (the last is on line 5)");
    }

    @Test
    void readingsOfTheSameValuesKnowNothingOfEachOther() {
        assertThat(reading("a", "c").messages()).containsExactly("f.yaml:2: b has no effect here");
        assertThat(reading("b", "c").messages()).containsExactly("f.yaml:1: a has no effect here");
    }

    @Test
    void casesJoinInAnyOrderAndOneInWhichAKeyActsExcusesIt() {
        List<Warnings> cases = new ArrayList<>(List.of(
                reading("a"),
                reading("c"),
                reading(),
                reading("a"),
                Warnings.remark(new Place("f.yaml", 9), "size", "later"),
                Warnings.remark(new Place("f.yaml", 7), "size", "sooner")));
        Random random = new Random(1);
        for (int round = 0; round < 20; round++) {
            Collections.shuffle(cases, random);
            assertThat(cases.stream().reduce(Warnings.NONE, Warnings::and).messages())
                    .containsExactly("f.yaml:2: b has no effect here", "f.yaml:7: sooner (the last is on line 9)");
        }
    }

    private Warnings reading(String... asked) {
        Reading reading = new Reading();
        Fields keys = reading.track(file);
        Stream.of(asked).forEach(keys::require);
        return reading.end();
    }
}
