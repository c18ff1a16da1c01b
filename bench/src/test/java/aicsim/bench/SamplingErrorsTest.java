package aicsim.bench;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SamplingErrorsTest {
    /** The first of the random studies. A p99 of a few hundred requests rests on a handful, so it gets more room. */
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void aSampledStudyIsCloseToTheDetailedOne(long seed) {
        SamplingErrors errors = SamplingErrors.ofRandomStudy(seed);

        assertThat(errors.mean()).isLessThan(0.02);
        assertThat(errors.p50()).isLessThan(0.02);
        assertThat(errors.p99()).isLessThan(0.1);
        assertThat(errors.cause()).isLessThan(0.05);
        assertThat(errors.traffic()).isLessThan(0.03);
    }
}
