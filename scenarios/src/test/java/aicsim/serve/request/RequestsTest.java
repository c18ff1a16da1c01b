package aicsim.serve.request;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import aicsim.input.Documents;
import aicsim.input.Fields;
import aicsim.input.InputException;
import aicsim.input.Place;
import aicsim.input.Reading;
import aicsim.input.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequestsTest {
    private static final String TRACE = "rows: '10s 100 1; 11s 200 2; 14s 300 3'";
    private static final String DRAWN =
            "input_tokens: {distribution: uniform, min: 10, max: 20}, output_tokens: [1, 5]";

    @Test
    void aTraceKeepsItsOwnPace() {
        Requests requests = read(TRACE);
        assertThat(arrivals(requests)).containsExactly(0.0, 1.0, 4.0);
        assertThat(requests.perSecond()).hasValue(0.5);
        assertThat(requests.isRandom()).isFalse();
        assertThat(requests.summary()).isEqualTo("3 recorded requests, at 0.5/s");
    }

    @Test
    void aRateScalesAllGapsAlike() {
        assertThat(arrivals(read(TRACE + ", rate: 4/s"))).containsExactly(0.0, 0.125, 0.5);
        assertThat(arrivals(read(TRACE + ", rate: 4/s, count: 2"))).containsExactly(0.0, 0.25);
        assertThat(arrivals(read(TRACE + ", rate: 4/s, count: 1"))).containsExactly(0.0);
    }

    @Test
    void aClosedLoopAndAnInfiniteRateUseNoTimes() {
        for (String pace : List.of("concurrency: 2", "rate: inf", "rate: .inf")) {
            Requests requests = read(TRACE + ", " + pace);
            assertThat(arrivals(requests)).containsExactly(0.0, 0.0, 0.0);
            assertThat(requests.perSecond()).isEmpty();
        }
        Requests reopened = read(TRACE + ", concurrency: 2").atRate(4);
        assertThat(reopened.concurrency()).isEmpty();
        assertThat(arrivals(reopened)).containsExactly(0.0, 0.125, 0.5);
    }

    @Test
    void poissonGapsFillTheTimeThatTheRateGives() {
        Requests requests = read("count: 20000, rate: 4/s, input_tokens: 8, output_tokens: 2");
        List<Double> times = arrivals(requests);
        assertThat(requests.isRandom()).isTrue();
        assertThat(times).isSorted().startsWith(0.0);
        // 5,000 s less the first gap. Without scaling, the standard deviation would be 35 s.
        assertThat(times.get(19_999)).isBetween(4997.0, 5000.0);
        long aboveTheMean = IntStream.range(1, 20_000)
                .filter(i -> times.get(i) - times.get(i - 1) > 0.25)
                .count();
        assertThat((double) aboveTheMean / 20_000).isCloseTo(Math.exp(-1), within(0.01));
    }

    @Test
    void aTraceOfOneInstantIsSpreadByARate() {
        Requests requests = read("rows: '5s 1 1; 5s 2 2', rate: 1/s");
        assertThat(arrivals(requests).get(1)).isStrictlyBetween(0.0, 2.0);
        assertThat(requests.warnings().messages()).singleElement().asString().contains("Poisson");
    }

    @Test
    void lengthsDependOnTheSeedAndNotOnThePace() {
        Requests closed = read("count: 300, concurrency: 4, " + DRAWN);
        assertThat(closed.isRandom()).isTrue();
        assertThat(lengths(closed, 1)).isEqualTo(lengths(closed.atRate(7), 1)).isNotEqualTo(lengths(closed, 2));
        assertThat(all(closed, 1))
                .extracting(Request::inputTokens)
                .contains(10, 20)
                .doesNotContain(9, 21);
        assertThat(all(closed, 1)).extracting(Request::outputTokens).containsOnly(1, 5);
        assertThat(read("count: 3, concurrency: 1, input_tokens: 8, output_tokens: 2")
                        .isRandom())
                .isFalse();
    }

    @Test
    void whatIsRecordedReadsBackAsTheSameRequests() {
        Random random = new Random(1);
        for (int trial = 0; trial < 40; trial++) {
            StringJoiner rows = new StringJoiner("; ", "rows: '", "'");
            for (int row = trial == 0 ? 5000 : random.nextInt(30); row >= 0; row--) {
                rows.add((trial % 2 == 0 ? random.nextInt(1000) + "." + random.nextInt(1_000_000_000) + "s " : "")
                        + (100 + random.nextInt(900)) + " " + (1 + random.nextInt(99))
                        + (random.nextBoolean() ? " 16:-3..1," + random.nextLong() : ""));
            }
            String source = trial % 5 == 4 ? "count: 20, " + DRAWN : rows.toString();
            Requests closed = read(source + ", concurrency: 3");
            for (Requests requests :
                    List.of(closed, closed.atRate(random.nextDouble()), closed.atRate(Double.POSITIVE_INFINITY))) {
                Requests again = Requests.read(Fields.of(Place.of("result"), requests.toPlain()), Path.of(""), false);
                assertThat(all(again, trial)).isEqualTo(all(requests, trial));
                assertThat(again.concurrency()).isEqualTo(requests.concurrency());
                assertThat(again.summary()).isEqualTo(requests.summary());
            }
        }
    }

    @Test
    void anOverrideDisplacesTheOtherPace() {
        Reading reading = new Reading();
        Fields recorded =
                Fields.of(Place.of("result"), read(TRACE + ", rate: 4/s").toPlain());
        Fields keys = recorded.with(Value.text(Place.of("--set"), "concurrency", "8"))
                .with(Value.text(Place.of("--set"), "count", "2"));
        Requests requests = Requests.read(reading.track(keys), Path.of(""), false);
        assertThat(requests.summary()).isEqualTo("2 recorded requests, 8 at a time");
        assertThat(reading.end().messages()).containsExactly("result: rate has no effect with concurrency");
    }

    @Test
    void aCountBeyondTheTraceIsReported() {
        Requests requests = read(TRACE + ", count: 5");
        assertThat(requests.count()).isEqualTo(3);
        assertThat(requests.warnings().messages()).containsExactly("s.yaml:1: count: the trace has only 3 requests");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
                    rate: 1, input_tokens: 1, output_tokens: 1 | count: is required, unless a file
                    rate: 1, count: 1, input_tokens: 1 | output_tokens: is required
                    count: 1, input_tokens: 1, output_tokens: 1 | give either rate, such as 4/s, or concurrency
                    count: 1, rate: 1, input_tokens: '1,024', output_tokens: 1 | expected a whole number
                    rows: 1 1 | the trace has no column of times
                    rows: 1 1, rate: 1, concurrency: 1 | concurrency: cannot go with rate
                    rows: 1 1, rate: 0 | rate: must be from
                    rows: 1 1, file: a.csv | rows: cannot go with file
                    file: a.csv, input_tokens: 5 | input_tokens: cannot go with file
                    file: absent.csv | no such file
                    rows: 1s 1 1; 2 2 | only 1 of 2 rows have a time
                    rows: 1s 0 1 | not '1s 0 1'
                    rows: '1s 5 1 16:0..99999999999' | expected rows such as
                    rows: 1s 1 1, rat: 1 | unknown key 'rat'
                    """)
    void refuses(String keys, String message) {
        assertThatThrownBy(() -> read(keys)).isInstanceOf(InputException.class).hasMessageContaining(message);
    }

    static Requests read(String keys, Path folder) {
        return Requests.read(Documents.yaml("s.yaml", "{" + keys + "}").asFields(), folder, false);
    }

    static List<Request> all(Requests requests, long seed) {
        List<Request> all = new ArrayList<>();
        requests.open(seed).forEachRemaining(all::add);
        return all;
    }

    static List<Double> arrivals(Requests requests) {
        return all(requests, 1).stream().map(Request::arrivalSeconds).toList();
    }

    static List<String> lengths(Requests requests, long seed) {
        return all(requests, seed).stream()
                .map(request -> request.inputTokens() + "/" + request.outputTokens())
                .toList();
    }

    private static Requests read(String keys) {
        return read(keys, Path.of(""));
    }
}
