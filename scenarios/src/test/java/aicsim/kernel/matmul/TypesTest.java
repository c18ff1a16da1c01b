package aicsim.kernel.matmul;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import aicsim.Scenarios;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.memory.Channel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Element types and epilogues, on a single tile whose figures can be worked out on paper. */
class TypesTest {
    private static final int M = 64;
    private static final int N = 128;
    private static final int K = 4096;

    private static Recording tile(String chip, String keys) {
        return new Recording(
                Scenarios.ofKernel("m: 64, n: 128, k: 4096, base_m: 64, base_n: 128, " + keys, "chip=" + chip));
    }

    @ParameterizedTest
    @CsvSource({
        "Ascend950DT, 1650, fp32,  1,  4,       4",
        "Ascend950DT, 1650, bf16,  16, 2,       2",
        "Ascend950DT, 1650, int8,  32, 1,       2",
        "Ascend950DT, 1650, fp8,   32, 1,       2",
        "Ascend950DT, 1650, mxfp8, 32, 1.03125, 2",
        "Ascend950DT, 1650, mxfp4, 64, 0.53125, 2",
        "Ascend910B2, 1800, int8,  32, 1,       2",
        "Ascend910B2, 1800, int4,  64, 0.5,     2"
    })
    void aTypeSetsCubesRateAndTheBytesMoved(
            String chip, double cyclesPerMicro, String type, int depthPerCycle, double inBytes, int outBytes) {
        Recording run = tile(chip, "dtype: " + type);

        assertThat(run.result.pipe(PipeKind.CUBE).busyUs())
                .isCloseTo(4.0 * 8 * K / depthPerCycle / cyclesPerMicro, withinPercentage(0.01));
        assertThat(run.result.bytes(Channel.HBM_READ)).isEqualTo((M + N) * K * inBytes);
        assertThat(run.result.bytes(Channel.L2_WRITE)).isEqualTo(M * N * outBytes);
    }

    @ParameterizedTest
    @CsvSource({"512, 8", "2048, 2"})
    void scalesTravelInLoadsOfTheirOwn(int scaleK, int loads) {
        Recording run = tile("Ascend950DT", "dtype: mxfp4, scale_l1_k: " + scaleK);

        assertThat(run.countOf("load scales of B")).isEqualTo(loads);
        assertThat(run.amountOf("load scales of B")).isEqualTo(N * K / 32);
        assertThat(run.amountOf("scales to L0")).isEqualTo((M + N) * K / 32);
    }

    @Test
    void scalesAreStoredInPairs() {
        Recording run = new Recording(Scenarios.ofKernel("m: 16, n: 16, k: 65, dtype: mxfp8"));

        assertThat(run.amountOf("load scales of A")).isEqualTo(16 * 4);
    }

    @ParameterizedTest
    @CsvSource({"int8, 1", "int4, 0.5", "mxfp4, 0.53125"})
    void on950TheVectorCoresConvertNarrowWeightsIntoL1(String weights, double bytes) {
        Recording run = tile("Ascend950DT", "dtype_b: " + weights);

        assertThat(run.result.bytes(Channel.HBM_READ)).isEqualTo(M * K * 2 + N * K * bytes);
        assertThat(run.amountOf("convert B")).isEqualTo(N * K);
        assertThat(run.amountOf("UB to L1")).isEqualTo(N * K * 2);
        assertThat(run.result.bytes(Channel.L2_WRITE)).isEqualTo(M * N * 2);
    }

    @Test
    void on910BConvertedWeightsGoThroughAWorkspaceInL2() {
        Recording run = tile("Ascend910B2", "dtype_b: int8");

        assertThat(run.result.bytes(Channel.HBM_READ)).isEqualTo(M * K * 2 + N * K);
        assertThat(run.result.bytes(Channel.L2_WRITE)).isEqualTo(N * K * 2 + M * N * 2);
        assertThat(run.amountOf("load converted B")).isEqualTo(N * K * 2);
    }

    @Test
    void narrowWeightsSpeedUpADecode() {
        String decode = "m: 8, n: 8192, k: 4096";

        assertThat(Scenarios.kernel(decode, "chip=Ascend950PR").timeUs()
                        / Scenarios.kernel(decode + ", dtype_b: int8", "chip=Ascend950PR")
                                .timeUs())
                .isBetween(1.7, 2.0);
    }

    @Test
    void on950AnEpilogueTakesItsInputFromL0c() {
        Recording run = tile("Ascend950DT", "dtype: int8, epilogue: dequant");

        assertThat(run.amountOf("L0C to UB")).isEqualTo(M * N * 4);
        assertThat(run.amountOf("dequant")).isEqualTo(M * N);
        assertThat(run.result.bytes(Channel.L2_WRITE)).isEqualTo(M * N * 2);
    }

    @ParameterizedTest
    @CsvSource({"Ascend910B2, store_via: fixpipe", "Ascend950DT, store_via: fixpipe"})
    void otherwiseItGoesThroughAWorkspaceInL2(String chip, String path) {
        Recording run = tile(chip, "dtype: int8, epilogue: dequant, " + path);

        assertThat(run.result.bytes(Channel.L2_WRITE)).isEqualTo(M * N * (4 + 2));
        assertThat(run.result.bytes(Channel.L2_READ)).isEqualTo((M + N) * K + M * N * 4);
        assertThat(run.result.bytes(Channel.HBM_READ)).isEqualTo((M + N) * K);
    }

    @Test
    void addReadsASecondTensorAndSwigluHalvesTheOutput() {
        assertThat(tile("Ascend950DT", "epilogue: add").result.bytes(Channel.HBM_READ))
                .isEqualTo(2 * ((M + N) * K + M * N));
        assertThat(tile("Ascend950DT", "epilogue: swiglu").result.bytes(Channel.L2_WRITE))
                .isEqualTo(M * N);
    }
}
