package aicsim.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValueTest {
    private static Value value(String text) {
        return Value.text(new Place("f.yaml", 3), "key", text);
    }

    @ParameterizedTest
    @CsvSource({
        "BANDWIDTH, 7.5TB/s, 7.5e12",
        "BANDWIDTH, 7.5e12, 7.5e12",
        "BANDWIDTH, 7500 gb/s, 7.5e12",
        "BANDWIDTH, 1GiB/s, 1073741824",
        "CAPACITY, 128MB, 134217728",
        "CAPACITY, 128 MiB, 134217728",
        "FREQUENCY, 1650MHz, 1.65e9",
        "DURATION, 1.5µs, 1.5e6",
        "DURATION, 0, 0",
        "RATE, 2000/s, 2000"
    })
    void readsUnits(Quantity quantity, String text, double expected) {
        assertThat(value(text).as(quantity, 0, 1e18)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "BANDWIDTH, 7.5TB",
        "BANDWIDTH, 400Gb/s",
        "CAPACITY, 128MB/s",
        "DURATION, 50",
        "FREQUENCY, '1,65GHz'",
        "NUMBER, NaN"
    })
    void refusesAWrongOrAmbiguousUnit(Quantity quantity, String text) {
        assertThatThrownBy(() -> value(text).as(quantity, 0, 1e18))
                .hasMessageStartingWith("f.yaml:3: key: expected ")
                .hasMessageEndingWith("'" + text + "'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"4096", "4096.0", "4_096", "4.096e3", " +4096\u00a0", "04096"})
    void readsAWholeNumberHoweverItIsWritten(String text) {
        assertThat(value(text).asInt(1, 9999)).isEqualTo(4096);
    }

    @ParameterizedTest
    @ValueSource(strings = {"4,096", "4.096", "4k", "1e999", "0", "-1"})
    void refusesWhatIsNotAWholeNumberInRange(String text) {
        assertThatThrownBy(() -> value(text).asInt(1, 9999)).hasMessageStartingWith("f.yaml:3: key: ");
    }
}
