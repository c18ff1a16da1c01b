package aicsim.core.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import aicsim.core.Picos;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;

class LatenciesTest {
    private static Latencies ofMicros(int from, int to) {
        Latencies latencies = new Latencies();
        IntStream.rangeClosed(from, to).forEach(micros -> latencies.record(micros * Picos.PER_MICRO));
        return latencies;
    }

    @Test
    void mergedHalvesGiveThePercentilesOfTheWhole() {
        Latencies all = ofMicros(1, 500);
        all.add(ofMicros(501, 1000));
        assertThat(all.percentileMicros(90)).isCloseTo(900, withinPercentage(0.1));
        assertThat(all.meanMicros()).isEqualTo(500.5);
        assertThat(all.maxMicros()).isEqualTo(1000);
    }

    @Test
    void everyPercentileOfOneSampleIsThatSample() {
        Latencies one = new Latencies();
        one.record(123_456_789);
        assertThat(one.percentileMicros(50)).isEqualTo(123.456789);
    }

    @Test
    void aPercentileNeedsTenSamplesBeyondIt() {
        assertThat(ofMicros(1, 10_000).supports(99.9)).isTrue();
        assertThat(ofMicros(1, 9_999).supports(99.9)).isFalse();
    }

    @Test
    void everySampleOfALongRunIsInTheHistogram() {
        Latencies latencies = new Latencies();
        Histogram expected = new Histogram(3);
        for (long nanos = 1; nanos <= 10_000; nanos++) {
            latencies.record(nanos * nanos * 1000);
            expected.recordValue(nanos * nanos);
        }
        assertThat(latencies.count()).isEqualTo(10_000);
        assertThat(latencies.histogram()).isEqualTo(expected);
    }
}
