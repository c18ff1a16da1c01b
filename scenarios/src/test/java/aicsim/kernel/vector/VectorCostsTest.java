package aicsim.kernel.vector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import aicsim.Scenarios;
import aicsim.hardware.aicore.PipeKind;
import aicsim.result.KernelResult;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each constant of calibrated timing, by how many times a kernel pays it. */
class VectorCostsTest {
    private static final double CYCLES_PER_US = 1800;

    private static KernelResult vector(String keys, String constant, double value) {
        return Scenarios.kernel(
                "op: vector, dtype: fp32, " + keys,
                "chip=Ascend910B2",
                "timing=calibrated",
                "chip.vector_efficiency=1",
                "chip.vector_conflict_cycles=0",
                "chip.vector_round_trip_cycles=200",
                "chip." + constant + "=" + value);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "fn: relu, m: 1, n: 1024 | 1",
                "fn: relu, m: 1, n: 1025 | 2",
                "fn: relu, m: 8, n: 1024 | 8",
                "fn: relu, m: 999, n: 1024 | 48",
                "fn: relu, m: 999, n: 1024, vector_cores: 5 | 5",
                "fn: rms_norm, m: 9, n: 6144 | 9"
            })
    void theLaunchGrowsWithTheCoresThatStart(String keys, int cores) {
        double addedUs = vector(keys, "vector_block_us", 1).launchUs()
                - vector(keys, "vector_block_us", 0).launchUs();

        assertThat(addedUs).isCloseTo(cores - 1, within(1e-5));
    }

    /** The last of the cores ends the kernel. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "vector_setup_cycles | fn: relu | 1",
                "vector_row_setup_cycles | fn: relu | 0",
                "vector_row_setup_cycles | fn: softmax | 1",
                "vector_setup_layer_norm | fn: layer_norm | 1",
                "vector_setup_layer_norm | fn: rms_norm | 0",
                "vector_turn_cycles | fn: relu | 0",
                "vector_turn_cycles | fn: softmax | 8",
                "vector_shared_row_cycles | fn: softmax | 0",
                "vector_shared_row_cycles | fn: rms_norm | 8"
            })
    void nineCoresAreSlowToBegin(String constant, String function, int times) {
        String keys = function + ", m: 9, n: 1024";
        double addedUs = vector(keys, constant, 20_000).timeUs()
                - vector(keys, constant, 10_000).timeUs();

        assertThat(addedUs * CYCLES_PER_US).isCloseTo(times * 10_000, within(2.0));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "vector_tile_cycles | VECTOR_SCALAR | fn: relu, n: 4096, tile_elements: 8192 | 50",
                "vector_round_trip_cycles | VECTOR_SCALAR | fn: quant, n: 4096 | 100",
                "vector_round_trip_cycles | VECTOR_SCALAR | fn: layer_norm, n: 4096 | 200",
                "vector_round_trip_cycles | VECTOR_SCALAR | fn: rms_norm, n: 1024 | 0",
                "vector_conflict_cycles | VECTOR | fn: add, n: 4096 | 6400",
                "vector_unaligned_row_cycles | VECTOR | fn: softmax, n: 1021 | 100",
                "vector_unaligned_row_cycles | VECTOR | fn: softmax, n: 1016 | 0",
                "vector_unaligned_row_cycles | VECTOR | fn: softmax, n: 61 | 100",
                "vector_unaligned_row_cycles | VECTOR | fn: relu, n: 1021 | 0"
            })
    void aHundredRowsKeepAPipeBusy(String constant, PipeKind pipe, String function, int times) {
        String keys = function + ", m: 100, vector_cores: 1";
        double added = busyCycles(vector(keys, constant, 20), pipe) - busyCycles(vector(keys, constant, 10), pipe);

        assertThat(added).isCloseTo(times * 10, within(1.0));
    }

    /** Each row has four arithmetic steps on 64 registers, and one round trip. */
    @ParameterizedTest
    @CsvSource({"vector_cost_rms_norm, VECTOR, 256", "vector_trip_rms_norm, VECTOR_SCALAR, 200"})
    void aFunctionsOwnFactorMultipliesTheUsualTime(String constant, PipeKind pipe, int cyclesPerRow) {
        String keys = "fn: rms_norm, m: 10, n: 4096, vector_cores: 1";
        double added = busyCycles(vector(keys, constant, 3), pipe) - busyCycles(vector(keys, constant, 2), pipe);

        assertThat(added).isCloseTo(10 * cyclesPerRow, within(1.0));
    }

    private static double busyCycles(KernelResult kernel, PipeKind pipe) {
        return kernel.pipe(pipe).busyUs() * CYCLES_PER_US;
    }
}
