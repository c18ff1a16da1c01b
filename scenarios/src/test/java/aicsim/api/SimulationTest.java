package aicsim.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SimulationTest {
    private final Simulation simulation = Simulation.load(Path.of("src/test/resources/cases/two-tenants.yaml"));

    @Test
    void runsAFileWithChanges() {
        StreamOutcome left = simulation.run().streams().get(0);
        assertThat(left.slowdown()).isCloseTo(19.911 / 11.103, within(1e-3));
        assertThat((double) left.latencyNanos().getMaxValue()).isCloseTo(19_911, withinPercentage(0.1));
        assertThat(simulation.with("chip.bw_hbm", "2TB/s").run().timeUs()).isCloseTo(38.786, within(1e-3));
    }

    @Test
    void badInputIsOneKindOfException() {
        assertThatThrownBy(Simulation.of(Map.of("kernels", List.of(Map.of("m", 0, "n", 1, "k", 1))))::run)
                .isInstanceOf(SimulationException.class)
                .hasMessage("scenario: m: must be at least 1, not 0");
    }
}
