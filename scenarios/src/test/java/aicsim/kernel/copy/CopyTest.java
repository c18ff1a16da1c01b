package aicsim.kernel.copy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import aicsim.Scenarios;
import aicsim.hardware.memory.Channel;
import aicsim.input.InputException;
import aicsim.kernel.Pasted;
import aicsim.result.KernelResult;
import aicsim.result.Result;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CopyTest {
    private static final double MIB = 1 << 20;

    private static KernelResult copy(String keys, String... settings) {
        return Scenarios.kernel("op: copy, " + keys, settings);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gm", "l2"})
    void theDmaEngineKeepsItsRateAndHoldsNoCore(String to) {
        KernelResult copy = copy("bytes: 64MiB, rate: 100GB/s, to: " + to);

        assertThat(copy.timeUs()).isCloseTo(64 * MIB / 1e5, withinPercentage(0.001));
        assertThat(copy.spec().largest().cores()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"ub, 72", "l1, 36"})
    void readsByTheCoresRunAtTheRateOfHbm(String to, int units) {
        KernelResult copy = copy("m: 4608, n: 4096, tile_rows: 64, tile_columns: 256, to: " + to);

        assertThat(copy.timeUs()).isCloseTo(4608 * 4096 * 2 / 4e6, withinPercentage(0.01));
        assertThat(copy.units()).hasSize(units);
        assertThat(copy.bytes(Channel.L2_WRITE)).isZero();
    }

    @Test
    void passesThrashL2UnlessTheTensorIsSliced() {
        String keys = "m: 2304, n: 4096, to: ub, tile_rows: 16, tile_columns: 1024, passes: 4";

        assertThat(copy(keys, "chip.l2_size=8MiB").traffic().hitRate()).isZero();
        assertThat(copy(keys + ", slices: 4", "chip.l2_size=8MiB").traffic().hitRate())
                .isEqualTo(0.75);
    }

    @ParameterizedTest
    @CsvSource({"0, 32", "8MiB, 24", "32MiB, 0", "1GiB, 0"})
    void aMatmulFetchesOnlyWhatWasNotPrefetched(String first, int missingMib) {
        Result result = Scenarios.run("""
                kernels:
                  - {op: copy, to: l2, m: 4096, n: 4096, tensor_a: w, first_bytes: %s}
                  - {m: 16, n: 4096, k: 4096, base_m: 16, base_n: 128, tensor_b: w}
                """.formatted(first));

        assertThat(result.streams().get(0).kernels().get(1).bytes(Channel.HBM_READ))
                .isEqualTo(missingMib * MIB + 16 * 4096 * 2);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "bytes: 0 | bytes: must be from 1 B",
                "to: ub | sized either by bytes, or by m, n and dtype",
                "bytes: 1MB, m: 4, n: 4 | sized either by bytes",
                "bytes: 1MB, to: l1, rate: 1GB/s | cannot reach a core's L1",
                "bytes: 1MB, engine: cores, rate: 1GB/s | only the DMA engine has a rate",
                "bytes: 1MB, to: l2, bypass: a | would leave nothing there",
                "bytes: 1MB, to: l2, tensor_c: x | writes nothing",
                "m: 1024, n: 1024, to: l1, tile_rows: 512, tile_columns: 1024 | L1 overflows with the tile: it needs 1 MiB"
            })
    void refuses(String keys, String cause) {
        assertThatThrownBy(() -> copy(keys)).isInstanceOf(InputException.class).hasMessageContaining(cause);
    }

    @Property(seed = "1", tries = 100)
    void everyByteMovesOncePerPassAndReaderAndTheTilingPastesBack(
            @ForAll @IntRange(min = 1, max = 200) int m,
            @ForAll @IntRange(min = 1500, max = 3000) int n,
            @ForAll @IntRange(min = 1, max = 16) int cores,
            @ForAll @IntRange(min = 1, max = 3) int passes,
            @ForAll @IntRange(min = 0, max = 3) int slices,
            @ForAll Walk.Access access) {
        String keys = "m: " + m + ", n: " + n + ", cores: " + cores + ", passes: " + passes + ", access: " + access;
        String tile = slices == 0 ? "" : ", tile_columns: 400, slices: " + slices;
        KernelResult copy = copy(keys + tile);
        double bytes = 2.0 * m * n * passes * (access == Walk.Access.SPLIT ? 1 : 2 * cores);

        assertThat(copy.bytes(Channel.HBM_READ)).isEqualTo(2.0 * m * n);
        assertThat(copy.bytes(Channel.L2_READ)).isEqualTo(bytes);
        assertThat(copy.bytes(Channel.L2_WRITE)).isEqualTo(bytes);
        assertThat(copy(keys + ", slices: " + Math.max(1, slices) + Pasted.tiling(copy))
                        .timeUs())
                .isEqualTo(copy.timeUs());
    }

    @Test
    void aUserWithTinyTilesDoesNotPushANamedTensorOutOfL2() {
        Result run = Scenarios.run("""
                kernels:
                  - {op: copy, bytes: 32MiB, to: l2, tensor_a: x}
                  - {op: copy, bytes: 32MiB, to: l2, tensor_a: x}
                  - {op: copy, bytes: 32MiB, to: ub, tensor_a: x, first_bytes: 64, tile_elements: 32}
                """);
        assertThat(run.traffic().bytes(Channel.HBM_READ)).isEqualTo(32 << 20);
    }
}
