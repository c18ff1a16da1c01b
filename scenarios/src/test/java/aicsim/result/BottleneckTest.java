package aicsim.result;

import static org.assertj.core.api.Assertions.assertThat;

import aicsim.RandomKernel;
import aicsim.Scenarios;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.Figure;
import aicsim.hardware.chip.Limit;
import aicsim.replay.Replay;
import aicsim.scenario.Scenario;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BottleneckTest {
    private static final String ATTENTION = "op: attention, heads: 8, q_len: 2048, head_dim: 128, lookahead: ";

    private static KernelResult calibrated(String keys, String chip, String... settings) {
        return Replay.run(Scenarios.read("{chip: " + chip + ", kernels: [{" + keys + "}]}", settings))
                .firstKernel();
    }

    @Test
    void twiceTheRateThatAVerdictNamesShortensTheKernel() {
        List<String> misled = new ArrayList<>();
        Set<Limit> seen = EnumSet.noneOf(Limit.class);
        int named = 0;
        for (int seed = 0; seed < 500; seed++) {
            RandomKernel random = new RandomKernel(seed);
            Scenario scenario = random.scenario();
            KernelResult kernel = Replay.run(scenario).firstKernel();
            Limit limit = kernel.bottleneck().limit().orElse(Limit.LAUNCH);
            if (limit.rate().isPresent()) {
                named++;
                seen.add(limit);
                String[] twice = Stream.concat(
                                limit.rate().stream(),
                                Stream.of(Figure.BW_LINK_PAIR).filter(pair -> limit == Limit.LINK))
                        .map(rate -> "chip." + rate.key() + "="
                                + Math.round(2 * scenario.chip().get(rate)))
                        .toArray(String[]::new);
                if (Replay.run(random.scenario(twice)).timeUs() > 0.99 * kernel.timeUs()) {
                    misled.add(random + ": " + Verdict.of(kernel));
                }
            }
        }
        assertThat(named).isGreaterThan(100);
        assertThat(seen)
                .contains(Limit.HBM, Limit.L2_READ, Limit.L2_WRITE, Limit.LINK, Limit.CORE_MISS, Limit.CORE_PORT);
        assertThat(misled).hasSizeLessThanOrEqualTo(3 * named / 100);
    }

    /** Four cores draw 4 x 88 GB/s of 1.6 TB/s. */
    @Test
    void aFewCoresThatMissAreNotHeldByHbm() {
        KernelResult kernel = calibrated("m: 16, n: 4096, k: 4096, cores: 4", "Ascend950PR");
        assertThat(kernel.bottleneck().bound()).isEqualTo("mte2");
        assertThat(Verdict.of(kernel)).contains("bw_core_miss").doesNotContain("HBM");
    }

    /** All cores read the same tiles, so all but one wait for a fetch, while HBM is nearly idle. */
    @Test
    void aWaitForAnotherCoresFetchIsOwedToWhatHeldThatFetch() {
        KernelResult kernel = calibrated("op: copy, to: l1, bytes: 8MiB, access: same", "Ascend950PR");
        assertThat(kernel.bottleneck().limit()).contains(Limit.SHARED_MISS);
    }

    /** 64 MiB take 42 us at 1.6 TB/s. Each of 64 vector cores computes for 32 x 1,950 cycles, or 38 us, meanwhile. */
    @Test
    void loadsWhoseBytesTakeLongerThanTheComputingAreBlamedThoughSeldomAwaited() {
        KernelResult kernel = calibrated("""
                op: program, tensors: {x: 64MiB},
                  flags: {full: {from: vector_mte2, to: vector}, free: {from: vector, to: vector_mte2, initial: 2}},
                  vector: [{loop: 32, do: [wait: free, {load: x, bytes: 32KiB}, set: full, wait: full,
                    {busy: vector, cycles: 1950}, set: free]}]""", "Ascend950PR");
        assertThat(kernel.bottleneck().bound()).isEqualTo("hbm");
    }

    @Test
    void loadsThatRunAheadAreNotBlamed() {
        KernelResult starved = calibrated(ATTENTION + 1, "Ascend950PR");
        assertThat(starved.pipe(PipeKind.MTE2).busyUs())
                .isGreaterThan(starved.pipe(PipeKind.CUBE).busyUs());
        assertThat(starved.bottleneck().bound()).isEqualTo("overlap");
        assertThat(calibrated(ATTENTION + 3, "Ascend950PR").timeUs()).isLessThan(0.85 * starved.timeUs());
    }

    @Test
    void aChainOfSmallLoadsIsBoundByLatency() {
        String chain = "op: program, cores: 1, tensors: {a: 1MiB}, flags: {f: {from: mte2, to: mte2}},"
                + " cube: [{loop: 100, do: [{load: a, bytes: 512}, {set: f}, {wait: f}]}]";
        assertThat(calibrated(chain, "Ascend950PR").bottleneck().bound()).isEqualTo("latency");
    }

    /** 18 engines at 88.2 GB/s ask for 1% more than the 1.566 TB/s that HBM sustains, and 17 for 4% less. */
    @Test
    void aSecondLimitWithinAFewPercentIsNamed() {
        String copy = "op: copy, to: l1, bytes: 153MiB, cores: ";
        assertThat(Verdict.of(calibrated(copy + 18, "Ascend950PR")))
                .matches("Bound by HBM.*bw_core_miss\\) close behind.*");
        assertThat(Verdict.of(calibrated(copy + 17, "Ascend950PR"))).matches(".*bw_core_miss.*with HBM close behind.*");
        assertThat(Verdict.of(calibrated(copy + 32, "Ascend950PR"))).doesNotContain("close behind");
    }
}
