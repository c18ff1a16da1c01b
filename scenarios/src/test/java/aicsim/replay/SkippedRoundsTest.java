package aicsim.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import aicsim.Scenarios;
import aicsim.core.pipe.Instruction;
import aicsim.core.pipe.Observer;
import aicsim.core.pipe.Processor;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.memory.Channel;
import aicsim.result.KernelResult;
import aicsim.result.Measure;
import aicsim.result.Result;
import aicsim.result.Sampling;
import aicsim.result.Timeline;
import aicsim.result.Window;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Sampling inside a kernel, against detailed replay. The kernels take few cores, so as to have many rounds. */
class SkippedRoundsTest {
    private static final String B2 = "Ascend910B2";
    private static final String PR = "Ascend950PR";
    private static final String MATMUL = "op: matmul, m: 16384, n: 16384, k: 2048, cores: 4";
    private static final String SAMPLED = "fidelity=sampled";

    private static final String PROGRAM = """
            op: program, cores: 2, tensors: {x: 4GiB},
            flags: {full: {from: vector_mte2, to: vector}, free: {from: vector, to: vector_mte2, initial: 2}},
            vector: [{loop: 20000, do: [
              {wait: free}, {load: x, bytes: 32KiB}, {set: full}, {wait: full}, {busy: vector, time: 10us}, {set: free}]}]""";

    private static String scenario(String chip, String kernel) {
        return "{chip: " + chip + ", kernels: [{" + kernel + "}]}";
    }

    private static Result sampled(String yaml) {
        return Replay.run(Scenarios.read(yaml, SAMPLED));
    }

    private static Sampling sampling(Result result) {
        return result.sampling().orElseThrow();
    }

    private static Result assertSkipsAndAgrees(String chip, String kernel) {
        Result result = assertAgrees(chip, kernel);
        assertThat(result.simulatedShare()).as(kernel).isLessThan(0.7);
        assertThat(sampling(result).reason()).startsWith("rounds of 1 large kernel were projected");
        assertThat(sampling(result).checkError()).isPresent();
        return result;
    }

    /** Time within 1%, and bytes and counts within 3%. The bytes of HBM are judged together. */
    private static Result assertAgrees(String chip, String kernel) {
        Result detailed = Replay.run(Scenarios.read(scenario(chip, kernel)));
        Result result = sampled(scenario(chip, kernel));
        String what = chip + ", " + kernel + ": " + sampling(result);
        assertThat(result.timeUs()).as(what).isCloseTo(detailed.timeUs(), withinPercentage(1));
        assertThat(result.instructions()).as(what).isCloseTo(detailed.instructions(), withinPercentage(3));
        assertThat(hbmBytes(result)).as(what).isCloseTo(hbmBytes(detailed), withinPercentage(3));
        for (Channel port : List.of(Channel.L2_READ, Channel.L2_WRITE)) {
            assertThat(result.traffic().bytes(port))
                    .as(port + " of " + what)
                    .isCloseTo(detailed.traffic().bytes(port), withinPercentage(3));
        }
        KernelResult own = result.firstKernel();
        assertThat(own.macs()).as(what).isCloseTo(detailed.firstKernel().macs(), withinPercentage(3));
        own.pipes().forEach((pipe, times) -> {
            double waitUs =
                    times.waitUs().values().stream().mapToDouble(us -> us).sum();
            assertThat(times.busyUs() + waitUs + times.idleUs()).as(what).isCloseTo(own.timeUs(), within(1e-3));
            assertThat(times.idleUs()).as(what).isNotNegative();
            assertThat(times.busyUs())
                    .as(pipe + " of " + what)
                    .isCloseTo(detailed.firstKernel().pipes().get(pipe).busyUs(), within(0.03 * own.timeUs()));
        });
        return result;
    }

    private static long hbmBytes(Result result) {
        return result.traffic().bytes(Channel.HBM_READ) + result.traffic().bytes(Channel.HBM_WRITE);
    }

    @Example
    void aMatmulKeepsItsMacsAndStoresAllOfC() {
        Result result = assertSkipsAndAgrees(PR, MATMUL);
        assertThat(result.firstKernel().macs()).isCloseTo(2048.0 * 16384 * 16384, withinPercentage(0.1));
        assertThat(result.traffic().bytes(Channel.L2_WRITE)).isCloseTo(2L * 16384 * 16384, withinPercentage(0.1));
    }

    @Example
    void cubeAndVectorCoresLeaveOutTheSameRounds() {
        assertSkipsAndAgrees(B2, "op: matmul, m: 8192, n: 8192, k: 2048, dtype_b: int8, cores: 2");
        assertSkipsAndAgrees(B2, "op: attention, heads: 4, q_len: 8192, head_dim: 128, dtype_kv: int8, cores: 2");
        assertSkipsAndAgrees(B2, "op: attention, heads: 4, q_len: 8192, head_dim: 128, backward: true, cores: 2");
    }

    @Example
    void jobsThatShareStripsOrAreCountedByABarrierStayTogether() {
        String matmul = "op: matmul, n: 12288, k: 8192, cores: 5, ";
        assertSkipsAndAgrees(PR, matmul + "m: 33024, strategy: stream_k");
        assertSkipsAndAgrees(B2, matmul + "m: 8448, strategy: single_core_split_k");
    }

    @Example
    void aCoreThatLagsByChanceIsNotTakenForASlowOne() {
        assertSkipsAndAgrees(B2, "op: attention, heads: 1, q_len: 49152, head_dim: 128");
    }

    @Example
    void coresThatFallOutOfStepAfterTheirFirstFetchesAreTimedAfterThat() {
        assertSkipsAndAgrees(B2, "op: attention, heads: 1, q_len: 57344, head_dim: 128");
    }

    @Example
    void roundsMayBeOfUnequalWork() {
        assertSkipsAndAgrees(PR, "op: attention, heads: 1, q_len: 32768, head_dim: 128, causal: true, cores: 4");
        assertSkipsAndAgrees(
                PR, "op: matmul, m: 131072, n: 2048, k: 4096, group_list: {experts: 16, skew: 1}, cores: 4");
    }

    @Example
    void aNarrowCacheIsConvertedForTheBlocksThatWereLeftOut() {
        Result result = assertSkipsAndAgrees(
                PR, "op: attention, heads: 16, q_len: 4096, head_dim: 128, dtype_kv: int8, cores: 2");
        long queriesAndCache = 16L * 4096 * 128 * (2 + 1 + 1);
        assertThat(result.traffic().bytes(Channel.HBM_READ)).isCloseTo(queriesAndCache, withinPercentage(1));
    }

    @Example
    void whatStaysInL2IsFetchedOnceAndATaskKeepsItsLength() {
        String attention = "op: attention, heads: 1, q_len: 24576, head_dim: 128, cores: 4";
        Result result = assertSkipsAndAgrees(PR, attention);
        assertThat(result.traffic().bytes(Channel.HBM_READ)).isCloseTo(3L * 24576 * 128 * 2, withinPercentage(1));

        double taskUs = result.timeUs() / (24576 / 128 / 4);
        assertThat(result.streams().get(0).latencies().get(Measure.TILE).meanMicros())
                .isCloseTo(taskUs, withinPercentage(5));
    }

    @Example
    void vectorKernelsCopiesAndCollectivesSkipToo() {
        assertSkipsAndAgrees(B2, "op: vector, fn: add, m: 262144, n: 8192, cores: 2");
        assertSkipsAndAgrees(B2, "op: copy, bytes: 16GiB, cores: 2");
        assertSkipsAndAgrees(B2, "op: all_reduce, bytes: 16GiB, ranks: 4, engine: cores");
    }

    @Example
    void aProgramTakesTheTimeOfAllItsTurnsAndLoadsAllItsTiles() {
        Result result = assertSkipsAndAgrees(B2, PROGRAM);
        assertThat(result.timeUs()).isCloseTo(20_000 * 10.0, withinPercentage(0.1));
        assertThat(result.traffic().bytes(Channel.HBM_READ)).isCloseTo(4L * 20_000 * 32_768, withinPercentage(0.1));
    }

    @Example
    void aProgramsPrologueTailAndOddTurnsAreSimulated() {
        String uneven = PROGRAM.replace("loop: 20000, do: [", """
                loop: 20000 + 40 * core, as: i, do: [{when: (i < 3) + (i == 500), do: [{busy: vector, time: 5ms}]},
                  {when: i >= 19990, do: [{loop: i % 4, do: [{busy: vector, time: 1ms}]}]},""");
        double tailMs = IntStream.range(19_990, 20_040).map(i -> i % 4).sum();

        assertThat(assertSkipsAndAgrees(B2, uneven).timeUs())
                .isCloseTo(20_040 * 10.0 + 4 * 5000 + 1000 * tailMs, withinPercentage(0.1));
    }

    @Example
    void coresThatMeetAtABarrierLeaveOutTheSameRounds() {
        assertSkipsAndAgrees(B2, PROGRAM.replace("{set: free}]", "{set: free}, {barrier: all}]"));
    }

    @Example
    void aProgramWhoseTurnsOrCoresDifferRunsInDetail() {
        for (String time : List.of("1ns * i", "10us * (core + 1)", "10us * (half + 1)", "10us * (i % 2)")) {
            String varied =
                    PROGRAM.replace("loop: 20000,", "loop: 13000, as: i,").replace("10us", time);
            assertThat(sampling(sampled(scenario(B2, varied))).reason())
                    .as(time)
                    .isEqualTo("1 large kernel with no loop whose rounds can be left out ran in detail");
        }
    }

    @Example
    void aProgramWhoseTurnsLeaveFlagsOverRunsInDetail() {
        String lender = PROGRAM.replace("flags: {", "flags: {owed: {from: vector, to: mte3}, ")
                .replace(
                        "loop: 20000, do: [",
                        "loop: 1500, do: [{set: owed}, {loop: 60, do: [{busy: vector, cycles: 9}]},")
                .replace("{set: free}]}]", "{set: free}]}, {loop: 1500, do: [{wait: owed}]}]");
        assertThat(sampling(assertAgrees(B2, lender)).reason())
                .isEqualTo("1 large kernel with no loop whose rounds can be left out ran in detail");

        Result onChip = sampled(scenario(B2, "op: program, cube: [{loop: 20000, do: [{busy: cube, time: 1us}]}]"));
        assertThat(onChip.simulatedShare()).isEqualTo(1);
        assertThat(sampling(onChip).reason()).endsWith("ran in detail");
    }

    @Example
    void aKernelThatAnotherStreamCouldMeetRunsInDetailAndSaysSo() {
        String streams = "{chip: " + B2 + ", streams: [{name: large, core_ids: 0-3, kernels: [{" + MATMUL + "}]},"
                + " {name: small, core_ids: 4-7, WHEN, kernels: [{op: copy, bytes: 1MiB}]}]}";
        String beside = streams.replace("WHEN", "start: 1ms");
        Result result = sampled(beside);
        assertThat(result.timeUs()).isEqualTo(Replay.run(Scenarios.read(beside)).timeUs());
        assertThat(sampling(result).reason()).contains("another stream", "ran in detail");
        assertThat(sampling(result).checkError()).isEmpty();

        assertThat(sampled(streams.replace("WHEN", "after: large")).simulatedShare())
                .isLessThan(0.7);
    }

    @Example
    void aKernelThatIsTooLargeEvenToSampleIsRefusedAtOnce() {
        assertThatThrownBy(() -> Scenarios.read(scenario(PR, "op: matmul, m: 1e7, n: 1e7, k: 1e7"), SAMPLED))
                .hasMessageContaining("past the limit");
    }

    @Example
    void watchersChangeNothingAndSeeWhatWasSimulated() {
        long[] seen = {0, 0};
        Observer counter = new Observer() {
            @Override
            public void ran(Processor processor, Instruction instruction, long start, long end) {
                seen[0]++;
                seen[1] += instruction.pipe() == PipeKind.CUBE.ordinal() ? end - start : 0;
            }

            @Override
            public void skipped(String name, int group, long start, long end) {
                seen[1] += 4 * (end - start);
            }
        };
        Window window = Window.wholeRun(64);
        String yaml = scenario(PR, MATMUL);
        Result result = Replay.run(
                Scenarios.read(yaml, SAMPLED), Probes.NONE.with(counter).with(window));

        assertThat(result.timeUs()).isEqualTo(sampled(yaml).timeUs());
        assertThat((double) seen[0] / (double) result.instructions()).isCloseTo(result.simulatedShare(), within(1e-9));
        assertThat((double) seen[1] / 4e6)
                .as("Cube is always busy or in a gap")
                .isCloseTo(result.timeUs(), withinPercentage(5));
        Timeline timeline = result.timeline(window);
        double mean = (double) result.traffic().bytes(Channel.L2_READ) / result.timeUs() * 1e6;
        IntStream.range(1, timeline.bins() - 1)
                .forEach(bin -> assertThat(timeline.bytesPerSecond(0, Channel.L2_READ, bin))
                        .isCloseTo(mean, withinPercentage(15)));
    }

    @Property(tries = 12, seed = "1", shrinking = ShrinkingMode.OFF)
    void anyLargeKernelAgreesWithDetail(@ForAll long seed) {
        Random random = new Random(seed);
        assertAgrees(random.nextBoolean() ? B2 : PR, randomKernel(random) + ", cores: " + random.nextInt(2, 7));
    }

    private static String randomKernel(Random random) {
        String matmul = "op: matmul, n: " + random.nextInt(3000, 9000) + ", k: " + 64 * random.nextInt(32, 96);
        return switch (random.nextInt(5)) {
            case 0, 1 -> matmul + ", m: " + random.nextInt(8000, 20_000);
            case 2 ->
                matmul + ", m: 20000, group_list: {experts: " + random.nextInt(2, 40) + ", skew: " + random.nextInt(2)
                        + "}";
            case 3 ->
                "op: attention, head_dim: 128, heads: " + random.nextInt(2, 6) + ", q_len: "
                        + random.nextInt(9000, 14_000) + ", causal: " + random.nextBoolean();
            default ->
                "op: vector, fn: " + (random.nextBoolean() ? "add" : "rms_norm") + ", n: "
                        + 16 * random.nextInt(256, 1024) + ", m: " + random.nextInt(120_000, 200_000);
        };
    }
}
