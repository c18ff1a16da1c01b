package aicsim.validate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import aicsim.input.InputException;
import aicsim.input.Place;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.DoubleStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;
import org.junit.jupiter.api.Test;

class ErrorsTest {
    private static final Errors ERRORS =
            Errors.of(DoubleStream.of(0.1, -0.4, 0.2, -0.9)).orElseThrow();

    @Test
    void onlyTheBiasKeepsTheSigns() {
        assertThat(new double[] {ERRORS.median(), ERRORS.mean(), ERRORS.p90(), ERRORS.max(), ERRORS.bias()})
                .containsExactly(new double[] {0.3, 0.4, 0.4 + 0.7 * 0.5, 0.9, -0.25}, within(1e-12));
        assertThat(Errors.of(DoubleStream.empty())).isEmpty();
    }

    @Property(seed = "1", tries = 100)
    void quantilesAreThoseOfASpreadsheet(@ForAll long seed, @ForAll @IntRange(min = 1, max = 50) int count) {
        double[] signed = new Random(seed).doubles(count, -1, 3).toArray();
        double[] sizes = Arrays.stream(signed).map(Math::abs).toArray();
        Percentile percentile = new Percentile().withEstimationType(Percentile.EstimationType.R_7);

        Errors errors = Errors.of(Arrays.stream(signed)).orElseThrow();

        assertThat(errors.median()).isCloseTo(percentile.evaluate(sizes, 50), within(1e-12));
        assertThat(errors.p90()).isCloseTo(percentile.evaluate(sizes, 90), within(1e-12));
    }

    @Test
    void aThresholdWatchesItsOwnStatistic() {
        assertThat(threshold("median=31%").breach(ERRORS)).isEmpty();
        assertThat(threshold("Mean = 31 %").breach(ERRORS))
                .contains("the mean error, 40.00%, is above the threshold of 31%");
        assertThat(threshold("p90=80%").breach(ERRORS)).isEmpty();
        assertThat(threshold("max=80%").breach(ERRORS)).isPresent();
    }

    @Test
    void aThresholdWithoutAPercentSignIsAmbiguous() {
        assertThatThrownBy(() -> threshold("p90=0.5"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("p90=15%");
    }

    private static Threshold threshold(String text) {
        return Threshold.parse(Place.of("--fail-above"), text);
    }
}
