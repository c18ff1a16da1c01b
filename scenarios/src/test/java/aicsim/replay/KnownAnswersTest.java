package aicsim.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import aicsim.Scenarios;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.Limit;
import aicsim.result.KernelResult;
import aicsim.result.Result;
import aicsim.scenario.Overrides;
import aicsim.scenario.ScenarioReader;
import aicsim.study.Contention;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KnownAnswersTest {
    private static final double CYCLE_US = 1 / 1650.0;
    private static final double SLICE_BYTES_PER_US = 7.5e6 / 36;

    private static Result run(String name, String... settings) {
        Path file = Path.of("src/test/resources/cases", name + ".yaml");
        return Contention.study(new ScenarioReader(Overrides.parse(List.of(settings))).read(file), Probes.NONE);
    }

    /** The expected times come from an independent implementation of the same model. */
    @ParameterizedTest
    @CsvSource({
        "single-buffer, seed=1, 958.873, overlap",
        "double-buffer, seed=1, 637.543, cube",
        "store-bound, seed=1, 10.232, l2_write",
        "l2-bound, seed=1, 181.427, l2_read",
        "l2-bound, chip.bw_l2=5.2TB/s, 261.588, l2_read",
        "hbm-bound, seed=1, 19.911, hbm",
        "hbm-bound, chip.bw_hbm=2TB/s, 38.786, hbm",
        "full-chip, seed=1, 324.197, cube",
        "two-tenants, seed=1, 19.911, hbm"
    })
    void cases(String name, String setting, double micros, String bound) {
        Result result = run(name, setting);
        assertThat(result.timeUs()).isCloseTo(micros, within(0.002));
        assertThat(result.firstKernel().bottleneck().bound()).isEqualTo(bound);
    }

    @Test
    void oneTileByHand() {
        double load = 2 * 256 * 64 * 2 / SLICE_BYTES_PER_US;
        double copy = 2 * 256 * 64 * 2 / 256.0 * CYCLE_US;
        double mmad = 16 * 16 * 4 * CYCLE_US;
        double store = 256 * 256 * 2 / SLICE_BYTES_PER_US;
        String keys = "m: 256, n: 256, k: 64, base_m: 256, base_n: 256, unit_flag: ";

        KernelResult serial = Scenarios.kernel(keys + false);
        assertThat(serial.timeUs()).isCloseTo(load + copy + mmad + store, within(1e-5));
        assertThat(serial.pipe(PipeKind.CUBE).waitUs().get(PipeKind.MTE1)).isCloseTo(load + copy, within(1e-5));
        assertThat(Scenarios.kernel(keys + true).timeUs()).isCloseTo(load + copy + Math.max(mmad, store), within(1e-5));
    }

    @ParameterizedTest
    @CsvSource({"Ascend950DT, 36", "Ascend950DT_C32, 32", "Ascend950DT_C28, 28"})
    void idealFixpipeTimeIsTheOutputOverL2Bandwidth(String chip, int cores) {
        KernelResult kernel =
                Scenarios.kernel("m: " + 256 * cores + ", n: 2048, k: 64, base_m: 256, base_n: 256", "chip=" + chip);
        double expected = 256.0 * cores * 2048 * 2 / 7.5e6;
        assertThat(kernel.pipe(PipeKind.FIXPIPE).busyUs()).isCloseTo(expected, within(1e-5));
        assertThat(kernel.analytic().orElseThrow().fixpipe()).isCloseTo(expected, within(1e-9));
    }

    @ParameterizedTest
    @ValueSource(strings = {"ideal", "calibrated"})
    void aPortBoundTransferScalesWithL2BandwidthInBothTimings(String timing) {
        ToDoubleFunction<String> held =
                bandwidth -> (double) run("l2-bound", "timing=" + timing, "chip.bw_l2=" + bandwidth)
                        .traffic()
                        .limitedPicos(PipeKind.MTE2.ordinal(), Limit.L2_READ);
        assertThat(held.applyAsDouble("5TB/s") / held.applyAsDouble("10TB/s")).isCloseTo(2, within(1e-3));
    }

    @Test
    void oneCoreGetsTheWholePortOnlyWhenItIsPooled() {
        String keys = "m: 16, n: 256, k: 4096, base_m: 16, base_n: 256, l2: warm";
        double bytes = (16 + 256) * 4096 * 2;
        assertThat(Scenarios.kernel(keys).pipe(PipeKind.MTE2).busyUs())
                .isCloseTo(bytes / SLICE_BYTES_PER_US, within(1e-4));
        assertThat(Scenarios.kernel(keys, "chip.l2_sharing=pooled")
                        .pipe(PipeKind.MTE2)
                        .busyUs())
                .isCloseTo(bytes / 7.5e6, within(1e-4));
    }

    @Test
    void moreStepsForEqualWorkCostMoreOnlyInCalibratedTiming() {
        String keys = "m: 16, n: 128, k: 512, base_m: 16, base_n: 128, l1_ka: 512, l1_kb: 512, base_k: ";
        assertThat(Scenarios.kernel(keys + 16).pipe(PipeKind.CUBE).busyUs())
                .isCloseTo(Scenarios.kernel(keys + 128).pipe(PipeKind.CUBE).busyUs(), within(1e-4));
        assertThat(Scenarios.kernel(keys + 16, "timing=calibrated").timeUs())
                .isGreaterThan(Scenarios.kernel(keys + 128, "timing=calibrated").timeUs());
    }

    @Test
    void aTinyKernelIsBoundByItsLaunch() {
        assertThat(Scenarios.kernel("m: 1, n: 1, k: 1", "timing=calibrated")
                        .bottleneck()
                        .bound())
                .isEqualTo("launch");
    }
}
