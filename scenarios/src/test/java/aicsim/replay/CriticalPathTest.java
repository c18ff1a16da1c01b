package aicsim.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import aicsim.RandomKernel;
import aicsim.Scenarios;
import aicsim.hardware.aicore.Causes;
import aicsim.hardware.chip.Limit;
import aicsim.result.CriticalPath.Mark;
import aicsim.result.CriticalPath.Part;
import aicsim.result.Result;
import aicsim.scenario.Address;
import aicsim.scenario.Scenario;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class CriticalPathTest {
    private static final double CYCLE_US = 1 / 1650.0;

    private static Result traced(Scenario scenario) {
        return Replay.run(scenario, Probes.NONE.withPath(0));
    }

    private static Map<Limit, Double> causes(Result result) {
        return result.path().orElseThrow().byCause();
    }

    private static List<Part> ofStreams(String streams) {
        return traced(Scenarios.read("{chip: Ascend950DT, timing: ideal, streams: [" + streams + "]}"))
                .path()
                .orElseThrow()
                .parts();
    }

    private static Part cube(int stream, int kernel, double us) {
        return new Part(Limit.CUBE, Optional.of(new Address(stream, kernel)), us);
    }

    @Test
    void oneTileByHand() {
        double sliceBytesPerUs = 7.5e6 / 36;
        Map<Limit, Double> causes =
                causes(traced(Scenarios.ofKernel("m: 256, n: 256, k: 64, base_m: 256, base_n: 256, unit_flag: false")));
        assertThat(causes).containsOnlyKeys(Limit.L2_READ, Limit.MTE1, Limit.CUBE, Limit.L2_WRITE);
        assertThat(causes.get(Limit.L2_READ)).isCloseTo(2 * 256 * 64 * 2 / sliceBytesPerUs, within(1e-5));
        assertThat(causes.get(Limit.MTE1)).isCloseTo(2 * 64 * 2 * CYCLE_US, within(1e-5));
        assertThat(causes.get(Limit.CUBE)).isCloseTo(16 * 16 * 4 * CYCLE_US, within(1e-5));
        assertThat(causes.get(Limit.L2_WRITE)).isCloseTo(256 * 256 * 2 / sliceBytesPerUs, within(1e-5));
    }

    @Test
    void workThatNothingWaitsForIsNotOnThePath() {
        String program = "op: program, flags: {done: {from: cube, to: vector}},"
                + " cube: [{busy: mte1, time: 25us}, {busy: cube, time: 10us}, {set: done}],"
                + " vector: [{busy: vector, time: 4us}, {wait: done}, {busy: vector, time: 20us}]";
        assertThat(causes(traced(Scenarios.ofKernel(program)))).isEqualTo(Map.of(Limit.CUBE, 10.0, Limit.VECTOR, 20.0));
    }

    @Test
    void aWaitForCoresATieOrAStreamLeadsIntoTheOtherStream() {
        String first =
                "{name: a, core_ids: 0, kernels: [{name: x, op: program, time: 7us}, {op: program, time: 1us}]}, ";
        assertThat(ofStreams(first + "{core_ids: 0, start: 2us, priority: 1, kernels: [{op: program, time: 5us}]}"))
                .containsExactlyInAnyOrder(cube(0, 0, 7), cube(1, 0, 5), cube(0, 1, 1));
        assertThat(
                        ofStreams(
                                first
                                        + "{core_ids: 1, kernels: [{op: program, time: 3us}, {op: program, time: 5us, waits_for: a.x}]}"))
                .containsExactlyInAnyOrder(cube(0, 0, 7), cube(1, 1, 5));
        assertThat(ofStreams(first + "{core_ids: 1, after: a, kernels: [{op: program, time: 5us}]}"))
                .containsExactlyInAnyOrder(cube(0, 0, 7), cube(0, 1, 1), cube(1, 0, 5));
    }

    @Test
    void onlyAClosedLoopHangsOnItsEarlierRequests() {
        String stream = "{arrivals: {%s, count: 4}, kernels: [{op: program, time: 5us}]}";
        assertThat(ofStreams(stream.formatted("process: fixed, period: 20us")))
                .containsExactlyInAnyOrder(new Part(Limit.ARRIVALS, Optional.empty(), 60), cube(0, 0, 5));
        assertThat(ofStreams(stream.formatted("process: closed_loop, clients: 1, think: 15us")))
                .containsExactlyInAnyOrder(new Part(Limit.ARRIVALS, Optional.empty(), 45), cube(0, 0, 20));
    }

    @Test
    void thePathOfAnyKernelIsUnbrokenAndChangesNoTime() {
        for (int seed = 0; seed < 60; seed++) {
            RandomKernel kernel = new RandomKernel(seed);
            Result result = traced(kernel.scenario());
            assertThat(result.timeUs())
                    .as("%s", kernel)
                    .isEqualTo(Replay.run(kernel.scenario()).timeUs());
            assertAddsUp(result);
            long time = 0;
            for (Mark mark : result.path().orElseThrow().marks()) {
                assertThat(mark.start()).as("%s", kernel).isEqualTo(time);
                time = mark.end();
            }
        }
    }

    /** With no shared link in play, a run is a longest path, and making its flags slower adds at least their part of it. */
    @Test
    void aCauseOnThePathCostsAtLeastItsShareWhenItGrows() {
        String keys =
                "op: attention, heads: 1, q_len: 128, kv_len: 2048, head_dim: 128, lookahead: 0, split_kv: 1, l2: warm";
        Result usual = traced(Scenarios.ofKernel(keys, "timing=calibrated", "chip.flag_cycles=0"));
        Result slower = Replay.run(
                Scenarios.ofKernel(keys, "timing=calibrated", "chip.flag_cycles=0", "chip.cross_core_flag_cycles=202"));
        assertThat(causes(usual).get(Limit.FLAGS)).isGreaterThan(0.1 * usual.timeUs());
        assertThat(100 * (slower.timeUs() - usual.timeUs()))
                .isCloseTo(causes(usual).get(Limit.FLAGS), within(0.02));
    }

    @Test
    void aSampledRunSpendsItsGapsAsItSpendsTheRest() {
        Result large = traced(Scenarios.ofKernel("m: 16384, n: 16384, k: 16384", "fidelity=sampled"));
        Result many = traced(
                Scenarios.read(
                        "{chip: {base: Ascend950PR, l2_size: 1MiB}, fidelity: sampled, streams: [{repeat: 3000, kernels: [{m: 16, n: 256, k: 256}]}]}"));
        for (Result result : List.of(large, many)) {
            assertThat(result.simulatedShare()).isLessThan(0.5);
            assertAddsUp(result);
        }
        assertThat(causes(large).get(Limit.CUBE)).isGreaterThan(0.95 * large.timeUs());
        assertThat(causes(many).get(Limit.LAUNCH)).isCloseTo(3000 * 0.5, within(1e-6));
    }

    @Test
    void marksAreKeptFromTheTimeAskedForAndOnlySoMany() {
        Scenario scenario = Scenarios.read(
                "{timing: calibrated, streams: [{repeat: 8000, kernels: [{op: program, cores: 1, time: 2us}]}]}");
        List<Mark> marks = Replay.run(scenario, Probes.NONE.withPath(1_000_000_000L))
                .path()
                .orElseThrow()
                .marks();
        assertThat(marks).hasSize(Causes.MOST_MARKS);
        assertThat(marks.get(0).start()).isLessThanOrEqualTo(1_000_000_000L);
        assertThat(marks.get(0).end()).isGreaterThan(1_000_000_000L);
    }

    private static void assertAddsUp(Result result) {
        assertThat(causes(result).values().stream().reduce(0.0, Double::sum)).isCloseTo(result.timeUs(), within(1e-6));
    }
}
