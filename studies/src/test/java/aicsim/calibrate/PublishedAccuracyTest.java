package aicsim.calibrate;

import static org.assertj.core.api.Assertions.assertThat;

import aicsim.scenario.Overrides;
import aicsim.scenario.ScenarioReader;
import aicsim.study.Parallel;
import aicsim.validate.Accuracy;
import aicsim.validate.Errors;
import aicsim.validate.Predictor;
import aicsim.validate.Tables;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Holds the presets near the level that docs/accuracy.md reports. A change that moves times may need a refit. */
class PublishedAccuracyTest {
    @Test
    void thePresetsMatchThePublishedTimes() {
        Tables published =
                Tables.read(List.of(Path.of("../measurements/published.csv")), new ScenarioReader(Overrides.NONE));

        Accuracy accuracy = Accuracy.of(published, Parallel.onAllProcessors(), () -> {});

        assertThat(accuracy.badRows()).isEmpty();
        assertThat(errors(accuracy).count()).isEqualTo(91);
        assertThat(errors(accuracy).median()).isLessThan(0.04);
        assertThat(errors(accuracy).p90()).isLessThan(0.17);
        assertThat(errors(accuracy.longKernels()).median()).isLessThan(0.025);
        accuracy.bySource()
                .forEach((source, rows) ->
                        assertThat(errors(rows).median()).as(source).isLessThan(0.08));
        assertThat(accuracy.order().comparisons()).isEqualTo(37);
        assertThat(accuracy.order().right()).isGreaterThanOrEqualTo(36);
    }

    private static Errors errors(Accuracy accuracy) {
        return accuracy.errors(Predictor.SIMULATION).orElseThrow();
    }
}
