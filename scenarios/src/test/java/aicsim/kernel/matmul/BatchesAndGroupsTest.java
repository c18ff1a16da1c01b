package aicsim.kernel.matmul;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import aicsim.Scenarios;
import aicsim.hardware.memory.Channel;
import aicsim.input.Value;
import aicsim.result.KernelResult;
import aicsim.scenario.KernelSpec;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BatchesAndGroupsTest {
    @ParameterizedTest
    @CsvSource({
        "plain, none, 100, 100",
        "plain, a, 1, 100",
        "full_load, b, 100, 1",
        "iter_batch, none, 100, 100",
        "iter_batch, a, 1, 100",
        "iter_batch, b, 100, 1",
        "merge_batch, none, 100, 100"
    })
    void aBroadcastOperandIsFetchedOnce(String strategy, String broadcast, int matricesOfA, int matricesOfB) {
        KernelResult kernel = Scenarios.kernel(
                "batch: 100, m: 24, n: 40, k: 72, strategy: " + strategy + ", broadcast: " + broadcast);

        assertThat(kernel.bytes(Channel.HBM_READ)).isEqualTo(2 * 72 * (24 * matricesOfA + 40 * matricesOfB));
        assertThat(kernel.macs()).isEqualTo(100 * 24 * 40 * 72);
    }

    @Test
    void countsAndRunningTotalsAreTheSameMatmul() {
        KernelResult counts = Scenarios.kernel("n: 700, k: 900, group_list: [300, 0, 5, 64, 0]");
        KernelResult totals =
                Scenarios.kernel("n: 700, k: 900, group_list: 300 300 305 369 369, group_list_type: totals");

        assertThat(totals.timeUs()).isEqualTo(counts.timeUs());
        assertThat(totals.macs()).isEqualTo(369.0 * 700 * 900);
    }

    @Test
    void anEmptyExpertCostsNothing() {
        KernelResult sparse = Scenarios.kernel("n: 512, k: 1024, group_list: 0 40 0 0 24 0");

        assertThat(sparse.bytes(Channel.HBM_READ)).isEqualTo(2 * 1024 * (64 + 2 * 512));
        assertThat(sparse.timeUs())
                .isEqualTo(
                        Scenarios.kernel("n: 512, k: 1024, group_list: 40 24").timeUs());
    }

    @Test
    void eachExpertStartsOnTheCoreAfterTheLastOnes() {
        Matmul matmul = LibraryTest.plan("Ascend950DT", "n: 512, k: 64, group_list: 16 0 16 16, tail_split: false");

        assertThat(IntStream.range(0, matmul.cores())
                        .map(core ->
                                matmul.schedule().jobsOf(core).next().tile().batch()))
                .containsExactly(0, 0, 2, 2, 3, 3);
    }

    @Test
    void drawnLoadsAddUpToTheRowsAndFollowTheSkew() {
        KernelSpec spec = Scenarios.ofKernel("m: 110000, n: 16, k: 16, group_list: {experts: 3, skew: 1}")
                .streams()
                .get(0)
                .kernels()
                .get(0);
        List<Value> drawn = spec.draw(Map.of(), new Random(1));
        int[] loads = ((Matmul) spec.plan(drawn)).shape().groups().toIntArray();

        assertThat(IntStream.of(loads).sum()).isEqualTo(110_000);
        // 1 : 1/2 : 1/3, within four standard deviations.
        assertThat(loads[0]).isCloseTo(60_000, within(660));
        assertThat(loads[1]).isCloseTo(30_000, within(600));
    }

    @Test
    void inAStreamASkewLeavesExpertsEmptyAndTheSeedFixesWhich() {
        String yaml = """
                timing: ideal
                streams:
                  - arrivals: {process: poisson, rate: 1000/s, count: 20}
                    kernels: [{m: 64, n: 512, k: 512, group_list: {experts: 32, skew: %s}}]
                """;
        KernelResult even = Scenarios.run(yaml.formatted(0)).firstKernel();
        KernelResult skewed = Scenarios.run(yaml.formatted(2)).firstKernel();

        assertThat(skewed.macs()).isEqualTo(even.macs());
        assertThat(skewed.bytes(Channel.HBM_READ)).isLessThan(even.bytes(Channel.HBM_READ) / 2);
        assertThat(Scenarios.run(yaml.formatted(2)).firstKernel().timeUs()).isEqualTo(skewed.timeUs());
        assertThat(Scenarios.run(yaml.formatted(2), "seed=2").firstKernel().timeUs())
                .isNotEqualTo(skewed.timeUs());
    }
}
