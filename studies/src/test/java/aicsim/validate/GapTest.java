package aicsim.validate;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import aicsim.Scenarios;
import aicsim.input.Place;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** On Ascend950DT: 36 cores of 4096 MACs a cycle at 1650 cycles a microsecond, HBM at 4 TB/s and L2 at 7.5 TB/s. */
class GapTest {
    private static final double MACS_PER_US = 4096 * 1650.0;
    private static final String[] FREE_MEMORY = {"chip.bw_hbm=1e18", "chip.bw_l2=1e18"};

    @Test
    void aTileTooManyCostsTheRestOfItsRound() {
        double tileUs = 256.0 * 256 * 1024 / MACS_PER_US;
        CaseOutcome found = find("m: 256, n: " + 37 * 256 + ", k: 1024, base_m: 256, base_n: 256", FREE_MEMORY);

        assertCause(found, Cause.IDLE_CORES, (2 - 37 / 36.0) * tileUs);
        assertCause(found, Cause.PADDING, 0);
    }

    @Test
    void rowsArePaddedToWholeBlocks() {
        CaseOutcome found = find("m: 113, n: 256, k: 1024, base_m: 128, base_n: 256, cores: 1", FREE_MEMORY);

        assertCause(found, Cause.PADDING, 15.0 * 256 * 1024 / MACS_PER_US);
    }

    @Test
    void fillAndDrainAreTheFirstLoadAndCopyAndTheLastStore() {
        CaseOutcome found = find("m: 256, n: 256, k: 64, dtype: fp32, cores: 1, base_m: 256, base_n: 256, base_k: 32,"
                + " l1_ka: 32, l1_kb: 32, unit_flag: false");
        double sliceBytesPerUs = 7.5e6 / 36;
        double stepBytes = 2 * 256 * 32 * 4;

        assertCause(
                found, Cause.FILL_AND_DRAIN, (stepBytes + 256 * 256 * 4) / sliceBytesPerUs + stepBytes / 256 / 1650);
        assertCause(found, Cause.STALLS, 0);
    }

    @Test
    void firstReadsOverlapWithRereads() {
        CaseOutcome found = find("m: 2304, n: 2048, k: 512, base_m: 64, base_n: 64");
        double firstBytes = (2304 + 2048) * 512 * 2;

        assertCause(found, Cause.OVERLAP, -firstBytes * (1 / 4e6 - 1 / 7.5e6));
    }

    @Test
    void aClippedTileRereadsAsMuchAsAWholeOne() {
        CaseOutcome found = find("m: 96, n: 2304, k: 512, base_m: 64, base_n: 64");

        assertCause(found, Cause.TRAFFIC, 0.5 * 2304 * 512 * 2 / 7.5e6);
    }

    @Test
    void rereadsHitAlthoughTheInputsDoNotFitTogether() {
        CaseOutcome found =
                find("m: 128, n: 9216, k: 256, batch: 2, base_m: 64, base_n: 64, bypass: c", "chip.l2_size=8MiB");
        double firstBytes = 2 * (128 + 9216) * 256 * 2;
        double rereadBytes = 2 * 2 * 128 * 9216 / 64 * 256 * 2 - firstBytes;
        double outBytes = 2 * 128 * 9216 * 2;

        assertCause(found, Cause.EVICTION, rereadBytes / 7.5e6 + (outBytes - rereadBytes) / 4e6);
    }

    @Test
    void theLargestCauseIsTheOneThatWasBuiltIn() {
        assertThat(largest(find("m: 2304, n: 1024, k: 2048, base_m: 256, base_n: 256, l1_buffers: 1")))
                .isEqualTo(Cause.STALLS);
        assertThat(largest(find("m: 4608, n: 4096, k: 64, epilogue: gelu"))).isEqualTo(Cause.VECTOR_WORK);
    }

    @Test
    void overheadsAreWhatCalibratedTimingAdds() {
        String keys = "m: 512, n: 512, k: 512";
        double calibratedUs = Scenarios.kernel(keys, "timing=calibrated").timeUs();

        assertCause(
                find(keys, "timing=calibrated"),
                Cause.OVERHEADS,
                calibratedUs - Scenarios.kernel(keys).timeUs());
    }

    private static CaseOutcome find(String keys, String... settings) {
        return CaseOutcome.of(new ValidationCase(
                new CaseOrigin(1, Place.of("test"), ""), () -> Scenarios.ofKernel(keys, settings), Optional::empty));
    }

    private static Cause largest(CaseOutcome found) {
        return Collections.max(found.causesUs().entrySet(), Map.Entry.comparingByValue())
                .getKey();
    }

    private static void assertCause(CaseOutcome found, Cause cause, double expectedUs) {
        assertThat(requireNonNull(found.causesUs().get(cause)))
                .as("%s", found.causesUs())
                .isCloseTo(expectedUs, within(1e-3));
    }
}
