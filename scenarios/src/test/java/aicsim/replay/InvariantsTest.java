package aicsim.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import aicsim.Scenarios;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Figure;
import aicsim.hardware.chip.L2Sharing;
import aicsim.hardware.memory.Channel;
import aicsim.result.KernelResult;
import aicsim.result.Result;
import aicsim.result.Timeline;
import aicsim.result.Window;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class InvariantsTest {
    @Property(seed = "2", tries = 150)
    void timeMacsAndBytesAreConserved(@ForAll long seed, @ForAll boolean ideal) {
        RandomMatmuls matmul = new RandomMatmuls(seed);
        KernelResult kernel =
                Replay.run(matmul.scenario(ideal ? "ideal" : "calibrated")).firstKernel();

        kernel.pipes().forEach((pipe, times) -> {
            assertThat(Math.min(times.busyUs(), times.idleUs())).isNotNegative();
            assertThat(times.busyUs() + times.totalWaitUs() + times.idleUs())
                    .as("%s", pipe)
                    .isCloseTo(kernel.timeUs(), within(1e-9));
        });
        long batchBytes = (long) matmul.batch * matmul.elementBytes;
        long inputBytes = batchBytes * (matmul.m + matmul.n) * matmul.k;
        assertThat(kernel.macs()).isEqualTo((double) matmul.batch * matmul.m * matmul.n * matmul.k);
        assertThat(kernel.traffic().bytes(Channel.L2_WRITE)).isEqualTo(batchBytes * matmul.m * matmul.n);
        assertThat(kernel.traffic().bytes(Channel.HBM_WRITE)).isLessThanOrEqualTo(batchBytes * matmul.m * matmul.n);
        assertThat(kernel.traffic().bytes(Channel.L2_READ))
                .isEqualTo(batchBytes * matmul.k * rereadSides(matmul, kernel));
        if (matmul.keys.contains("l2: cold")) {
            assertThat(kernel.traffic().bytes(Channel.HBM_READ)).isGreaterThanOrEqualTo(inputBytes);
        }
        if (matmul.keys.contains("l2: cold, bypass: none") && matmul.chip.contains("128MiB")) {
            assertThat(kernel.traffic().bytes(Channel.HBM_READ)).isEqualTo(inputBytes);
        }
    }

    /** A is read once per column of tiles, and B once per row of them. */
    private static long rereadSides(RandomMatmuls matmul, KernelResult kernel) {
        Map<String, Object> tiling = kernel.description().tiling();
        return matmul.m * cuts(matmul.n, tiling.get("block_n"), tiling.get("base_n"))
                + matmul.n * cuts(matmul.m, tiling.get("block_m"), tiling.get("base_m"));
    }

    private static long cuts(int side, Object block, Object base) {
        int period = block == null ? side : ((Number) block).intValue();
        return IntStream.range(0, side)
                .filter(at -> at % period % ((Number) base).intValue() == 0)
                .count();
    }

    @Property(seed = "3", tries = 150)
    void noLinkExceedsItsCapacityAndNoIdealTimeBeatsAFloor(@ForAll long seed) {
        RandomMatmuls matmul = new RandomMatmuls(seed);
        Result result = Replay.run(matmul.scenario("ideal"), Probes.NONE.with(Window.wholeRun(64)));
        Chip chip = result.scenario().chip();
        double hbm = chip.get(Figure.BW_HBM) * (1 + 1e-6);
        double l2 = chip.get(Figure.BW_L2) * (1 + 1e-6);

        Timeline timeline = result.timelines().get(0);
        double read = 0;
        for (int bin = 0; bin < timeline.bins(); bin++) {
            assertThat(timeline.bytesPerSecond(Channel.HBM_READ, bin) + timeline.bytesPerSecond(Channel.HBM_WRITE, bin))
                    .isLessThan(hbm);
            assertThat(timeline.bytesPerSecond(Channel.L2_READ, bin)).isLessThan(l2);
            assertThat(timeline.bytesPerSecond(Channel.L2_WRITE, bin)).isLessThan(l2);
            read += timeline.bytesPerSecond(Channel.L2_READ, bin)
                    * (double) (timeline.edgePicos(bin + 1) - timeline.edgePicos(bin))
                    / 1e12;
        }
        assertThat(read).isCloseTo((double) result.traffic().bytes(Channel.L2_READ), withinPercentage(1e-6));

        double seconds = result.timeUs() / 1e6;
        double flops = 2.0 * matmul.batch * matmul.m * matmul.n * matmul.k;
        double usedShare = (double) result.firstKernel().units().size() / chip.cores();
        double peak = chip.cubeFlops(matmul.elementBytes == 4 ? DataType.FP32 : DataType.BF16);
        assertThat(seconds).isGreaterThan(flops / (peak * usedShare));
        assertThat(seconds).isGreaterThan(read / (l2 * (chip.l2Sharing() == L2Sharing.SLICED ? usedShare : 1)));
    }

    @Property(seed = "4", tries = 40)
    void uncontendedCoresTakeAsLongAsOne(@ForAll long seed, @ForAll boolean ideal) {
        Random random = new Random(seed);
        int cores = 2 + random.nextInt(35);
        String tile = "m: " + (1 + random.nextInt(128)) + ", n: " + (1 + random.nextInt(256)) + ", k: "
                + (1 + random.nextInt(3000)) + ", base_m: 128, base_n: 256, l2: warm";
        String[] settings = {"timing=" + (ideal ? "ideal" : "calibrated"), "chip.l2_size=4GiB"};
        assertThat(Scenarios.kernel(tile + ", batch: " + cores, settings).timeUs())
                .isEqualTo(Scenarios.kernel(tile, settings).timeUs());
    }

    @Test
    void bytesDoNotDependOnContention() {
        String keys = "m: 1000, n: 3000, k: 2000, base_m: 128, base_n: 256";
        KernelResult contended = Scenarios.kernel(keys, "chip.bw_hbm=0.2TB/s");
        KernelResult free = Scenarios.kernel(keys, "chip.bw_hbm=1e18", "chip.bw_l2=1e18");
        for (Channel channel : Channel.values()) {
            assertThat(contended.bytes(channel)).isEqualTo(free.bytes(channel));
        }
        assertThat(free.pipe(PipeKind.MTE1).waitUs().get(PipeKind.MTE2)).isLessThan(1e-4);
    }
}
