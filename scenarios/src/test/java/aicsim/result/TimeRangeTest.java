package aicsim.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import aicsim.Scenarios;
import aicsim.hardware.chip.Presets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeRangeTest {
    private static final String CHIP = """
            chip:
              base: Ascend950DT
              ranges:
                - {op: matmul, length: short, low: 0.5, high: 2}
                - {op: matmul, length: long, low: 0.9, high: 1.25}
            """;
    private static final String SHORT = "{m: 64, n: 64, k: 64}";
    private static final String LONG = "{m: 4096, n: 4096, k: 4096}";

    @Test
    void aKernelHasTheFactorsOfItsOpAndLengthAndARunAddsThemUp() {
        Result run = Scenarios.run(CHIP + "kernels: [" + SHORT + ", " + LONG + "]");
        double shortUs = run.kernels().get(0).timeUs();
        double longUs = run.kernels().get(1).timeUs();

        assertThat(run.kernels().get(0).range()).contains(new TimeRange(0.5 * shortUs, 2 * shortUs));
        assertThat(run.kernels().get(1).range()).contains(new TimeRange(0.9 * longUs, 1.25 * longUs));
        assertThat(run.range().orElseThrow().lowUs()).isCloseTo(0.5 * shortUs + 0.9 * longUs, within(1e-6));
        assertThat(run.range().orElseThrow().highUs()).isCloseTo(2 * shortUs + 1.25 * longUs, within(1e-6));
    }

    @Test
    void oneUncheckedKernelLeavesTheRunUnchecked() {
        Result run = Scenarios.run(CHIP + "kernels: [" + SHORT + ", {op: vector, fn: relu, m: 8, n: 64}]");

        assertThat(run.kernels()).map(kernel -> kernel.range().isPresent()).containsExactly(true, false);
        assertThat(run.range()).isEmpty();
    }

    @Test
    void waitsForArrivalsAreInNoRange() {
        Result run = Scenarios.run(
                CHIP + "streams: [{arrivals: {process: poisson, rate: 10/s, count: 3}, kernels: [" + SHORT + "]}]");

        assertThat(run.firstKernel().range()).isPresent();
        assertThat(run.range()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"timing=ideal", "chip.launch_us=77"})
    void otherConstantsAreUnchecked(String setting) {
        String scenario = "{chip: Ascend950DT, kernels: [" + SHORT + "]}";

        assertThat(Scenarios.run(scenario, "chip.cores=8").range()).isPresent();
        assertThat(Scenarios.run(scenario, setting).range()).isEmpty();
    }

    @Test
    void everyPresetHasRanges() {
        assertThat(Presets.NAMES).allMatch(name -> !Presets.get(name).ranges().isEmpty());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {op: matmul, length: long, low: 1.1, high: 2}                                              | low
            {op: matmul, length: long, low: 0.5}                                                       | high
            {op: matmul, length: medium, low: 1, high: 1}                                              | short
            {op: matmul, length: long, low: 1, high: 1}, {op: MatMul, length: long, low: 1, high: 2}   | two ranges
            """)
    void refuses(String ranges, String cause) {
        assertThatThrownBy(() ->
                        Scenarios.read("{chip: {base: 950DT, ranges: [" + ranges + "]}, kernels: [" + SHORT + "]}"))
                .hasMessageContaining(cause);
    }
}
