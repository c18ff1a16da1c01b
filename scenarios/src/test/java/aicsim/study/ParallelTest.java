package aicsim.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import aicsim.input.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParallelTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void resultsComeInOrderUpToTheFirstFailureAndAnEndlessInputIsNotDrained(int threads) {
        AtomicInteger drawn = new AtomicInteger();
        List<Integer> results = new ArrayList<>();
        assertThatThrownBy(() -> new Parallel(threads)
                        .map(
                                Stream.generate(drawn::getAndIncrement).iterator(),
                                i -> doubledBelow(2000, i),
                                results::add))
                .isInstanceOf(InputException.class)
                .hasMessage("2000");
        assertThat(results)
                .isEqualTo(IntStream.range(0, 2000).mapToObj(i -> 2 * i).toList());
        assertThat(drawn).hasValueLessThan(3000);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void aFailureOfTheInputComesAfterTheResultsBeforeIt(int threads) {
        List<Integer> results = new ArrayList<>();
        assertThatThrownBy(() -> new Parallel(threads)
                        .map(Stream.of(0, 1, 2, 3).map(i -> doubledBelow(3, i)).iterator(), i -> i, results::add))
                .hasMessage("3");
        assertThat(results).containsExactly(0, 2, 4);
    }

    private static int doubledBelow(int limit, int value) {
        if (value >= limit) {
            throw new InputException(Integer.toString(value));
        }
        return 2 * value;
    }
}
