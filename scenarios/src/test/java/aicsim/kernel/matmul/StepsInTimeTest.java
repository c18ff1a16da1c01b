package aicsim.kernel.matmul;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import aicsim.Scenarios;
import aicsim.hardware.memory.Channel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A matmul's time jumps with its size only where the library's choice does, and the reason then says so. */
class StepsInTimeTest {
    private static Recording run(String chip, String keys) {
        return new Recording(Scenarios.ofKernel(keys, "chip=" + chip, "timing=calibrated"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    Ascend950PR | m: 272, n: 4096, k: 4096  | m: 300, n: 4096, k: 4096
                    Ascend910B2 | m: 384, n: 1280, k: 8192  | m: 400, n: 1280, k: 8192
                    Ascend910B2 | m: 512, n: 1536, k: 27264 | m: 512, n: 1536, k: 27392
                    Ascend910B2 | m: 16, n: 6144, k: 4096   | m: 16, n: 6400, k: 4096
                    """)
    void aSlightlyLargerMatmulTakesAboutAsLong(String chip, String smaller, String larger) {
        assertThat(run(chip, larger).result.timeUs())
                .isCloseTo(run(chip, smaller).result.timeUs(), withinPercentage(20));
    }

    @ParameterizedTest
    @ValueSource(ints = {64, 256})
    void theRewriteOfLongRowsReadsThemOnceWhateverTheChunkOfB(int chunk) {
        Recording run = run("Ascend910B2", "m: 16, n: 65792, k: 256, l1_kb: " + chunk);
        long bytesOfA = 2 * 16 * 256;
        long bytesOfB = 2L * 65792 * 256;

        assertThat(run.amountOf("load ND")).isEqualTo(bytesOfB);
        assertThat(run.amountOf("store NZ")).isEqualTo(bytesOfB);
        assertThat(run.result.bytes(Channel.HBM_READ)).isEqualTo((double) (bytesOfA + bytesOfB));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    Ascend910B2 | m: 513, n: 1280, k: 8192  | made smaller to give more cores work (inferred)
                    Ascend910B2 | m: 128, n: 6400, k: 512, trans_a: true | the last of 2 rounds has tiles for 1 of 24 cores
                    Ascend910B2 | m: 16, n: 6400, k: 4096   | twice the width
                    Ascend910B2 | m: 16, n: 151936, k: 4096 | rewritten as NZ
                    Ascend950PR | m: 576, n: 4096, k: 4096  | the last of 2 rounds has tiles for 7 of 32 cores
                    """)
    void theReasonNamesWhatMakesAStep(String chip, String keys, String words) {
        assertThat(LibraryTest.plan(chip, keys).description().reason()).contains(words);
    }

    /** At 1.8 GHz, 1800 cycles are a microsecond. */
    @Test
    void eachCoreStartsWithScalarWorkAndLongerForIntegers() {
        String[] costs = {
            "chip=Ascend910B2", "timing=calibrated", "chip.matmul_start_cycles=1800", "chip.quant_start_cycles=3600"
        };
        String keys = "m: 256, n: 256, k: 64, base_m: 128, base_n: 256, dtype_out: fp16, dtype: ";

        assertThat(startsInNanos(new Recording(Scenarios.ofKernel(keys + "fp16", costs))))
                .containsExactly(1000, 1000);
        assertThat(startsInNanos(new Recording(Scenarios.ofKernel(keys + "int8", costs))))
                .containsExactly(3000, 3000);
    }

    private static long[] startsInNanos(Recording run) {
        return run.all.stream()
                .filter(ran -> ran.name().equals("start"))
                .mapToLong(ran -> (ran.end() - ran.start()) / 1000)
                .toArray();
    }
}
