package aicsim.analytic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import aicsim.Scenarios;
import aicsim.analytic.Estimate.Branch;
import aicsim.scenario.Scenario;
import org.junit.jupiter.api.Test;

/** On Ascend950DT: 36 cores at 1650 cycles a microsecond, HBM at 4 TB/s and L2 at 7.5 TB/s. */
class AnalyticModelTest {
    private static final String KERNEL = "m: 1024, n: 2048, k: 4096, base_m: 128, base_n: 256";
    private static final double MIB = 1 << 20;
    private static final double HBM_PER_US = 4e6;
    private static final double L2_PER_US = 7.5e6;

    /** A is 8 MiB and B 16 MiB, and each is read by eight tiles. */
    private static final double INPUTS = 24 * MIB;

    private static final double REPEATS = 7 * INPUTS;
    private static final double OUTPUT = 4 * MIB;

    private static Estimate estimate(String... settings) {
        Scenario scenario = Scenarios.ofKernel(KERNEL, settings);
        return AnalyticModel.estimate(scenario.streams().get(0).kernels().get(0).largest())
                .orElseThrow();
    }

    private static void assertMemoryTerms(Estimate found, double hbmUs, double l2Us, double fixpipeUs) {
        assertThat(new double[] {found.mte2Hbm(), found.mte2L2(), found.fixpipe()})
                .containsExactly(new double[] {hbmUs, l2Us, fixpipeUs}, within(1e-9));
    }

    @Test
    void cubeTakesABlockAndMte1TakesItsPortsWidthInACycle() {
        assertThat(estimate().cube()).isCloseTo(64.0 * 128 * 256 / 36 / 1650, within(1e-9));
        assertThat(estimate().mte1()).isCloseTo((INPUTS + REPEATS) / 256 / 36 / 1650, within(1e-9));
    }

    @Test
    void whileAllFitsOnlyFirstReadsComeFromHbm() {
        Estimate found = estimate("chip.l2_size=28MiB");

        assertThat(found.branch()).isEqualTo(Branch.RESIDENT);
        assertMemoryTerms(found, INPUTS / HBM_PER_US, REPEATS / L2_PER_US, OUTPUT / L2_PER_US);
        assertThat(found.micros()).isEqualTo(found.cube());
    }

    @Test
    void anOutputThatDoesNotFitGoesAtTheRateOfHbm() {
        Estimate found = estimate("chip.l2_size=24MiB");

        assertThat(found.branch()).isEqualTo(Branch.OUTPUT_SPILLS);
        assertMemoryTerms(found, INPUTS / HBM_PER_US, REPEATS / L2_PER_US, OUTPUT / HBM_PER_US);
    }

    @Test
    void inputsThatDoNotFitAreReadFromHbmEveryTime() {
        Estimate found = estimate("chip.l2_size=23MiB");

        assertThat(found.branch()).isEqualTo(Branch.INPUTS_SPILL);
        assertMemoryTerms(found, (INPUTS + REPEATS) / HBM_PER_US, 0, OUTPUT / HBM_PER_US);
        assertThat(found.micros()).isEqualTo(found.mte2());
    }

    @Test
    void halfOfTheCoresHaveHalfOfASlicedL2AndAllOfAPooledOne() {
        assertThat(estimate("cores=18").mte2L2()).isCloseTo(2 * REPEATS / L2_PER_US, within(1e-9));
        assertThat(estimate("cores=18", "chip.l2_sharing=pooled").mte2L2())
                .isCloseTo(REPEATS / L2_PER_US, within(1e-9));
    }
}
