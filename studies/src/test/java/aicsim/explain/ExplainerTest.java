package aicsim.explain;

import static org.assertj.core.api.Assertions.assertThat;

import aicsim.RandomKernel;
import aicsim.Scenarios;
import aicsim.explain.Explanation.Assumption;
import aicsim.explain.Explanation.WhatIf;
import aicsim.explain.Explanation.Who;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Limit;
import aicsim.hardware.chip.Parameter;
import aicsim.hardware.chip.Presets;
import aicsim.op.Ops;
import aicsim.replay.Replay;
import aicsim.result.Measure;
import aicsim.result.Result;
import aicsim.study.Parallel;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExplainerTest {
    private static final String ATTENTION =
            "{kernels: [{op: attention, heads: 4, q_len: 1024, head_dim: 128, lookahead: 1}]}";
    private static final String NEIGHBOURS = """
            streams:
              - {name: bulk, core_ids: 0-27, kernels: [{op: copy, to: l1, bytes: 256MiB}]}
              - {name: decode, core_ids: 28-31, repeat: 3, kernels: [{m: 16, n: 1024, k: 2048}]}
            """;

    private static Explanation explain(String yaml, int threads) {
        return new Explainer(new Parallel(threads), () -> {}).explain(Scenarios.run(yaml), 0);
    }

    private static Result rerun(String yaml, List<String> set) {
        return Replay.run(Scenarios.read(yaml, set.toArray(String[]::new)));
    }

    @Test
    void everyChangeReplaysToItsTimeAndTheBestComesFirst() {
        for (int seed = 0; seed < 25; seed++) {
            RandomKernel kernel = new RandomKernel(seed);
            List<WhatIf> changes = explain(kernel.yaml(), 1).whatIf();
            assertThat(changes)
                    .hasSizeLessThanOrEqualTo(12)
                    .extracting(change -> change.rerun().timeUs())
                    .isSorted();
            for (WhatIf change : changes) {
                assertThat(rerun(kernel.yaml(), change.rerun().set()).timeUs())
                        .as("%s with %s", kernel, change)
                        .isEqualTo(change.rerun().timeUs());
            }
        }
    }

    @Test
    void stagesThatTakeTurnsAreToldToLookAhead() {
        Explanation found = explain(ATTENTION, 2);
        WhatIf best = found.whatIf().get(0);
        assertThat(best.who()).isEqualTo(Who.AUTHOR);
        assertThat(best.rerun().set()).singleElement().asString().startsWith("lookahead=");
        assertThat(found.gain(best.rerun())).isGreaterThan(0.1);
        assertThat(explain(ATTENTION, 1).whatIf()).isEqualTo(found.whatIf());
    }

    @Test
    void aQuarterMoreOfASaturatedLinkSavesAFifth() {
        String load = "{op: copy, to: l1, bytes: 256MiB}";
        String gather = "{op: all_gather, ranks: 4, bytes: 64MiB}";
        String onOwnLink = gather.replace("}", ", link_bw: 200GB/s}");
        for (String stream : List.of(
                "kernels: [" + load + "]",
                "bw_hbm_limit: 100GB/s, kernels: [" + load + "]",
                "kernels: [" + onOwnLink + "]",
                "kernels: [" + onOwnLink + ", " + gather + "]")) {
            Explanation found = explain("{timing: ideal, streams: [{" + stream + "}]}", 1);
            assertThat(found.whatIf().get(0).who()).isEqualTo(Who.ARCHITECT);
            assertThat(found.gain(found.whatIf().get(0).rerun())).isBetween(0.195, 0.205);
        }
    }

    @Test
    void aCollectiveAtTheRateOfItsSendersIsOfferedMoreOfThat() {
        Explanation found = explain(
                "{chip: {base: Ascend950PR, bw_core_link: 8GB/s}, kernels: [{op: all_reduce, ranks: 4, bytes: 1MiB}]}",
                1);

        assertThat(found.whatIf())
                .filteredOn(change -> found.gain(change.rerun()) > 0.1)
                .extracting(change -> change.rerun().set())
                .contains(List.of("chip.bw_core_link=10GB/s"));
    }

    @Test
    void sizesDoNotCrowdOutABandwidthThatIsOnThePath() {
        Explanation found = explain("kernels: [{m: 1024, n: 1024, k: 2048}]", 1);

        assertThat(found.causes().get(Limit.L2_READ)).isGreaterThan(0.1);
        assertThat(found.whatIf()).extracting(change -> change.rerun().set()).contains(List.of("chip.bw_l2=6.5TB/s"));
    }

    @Test
    void theStreamThatSuffersIsOfferedTheSharingControls() {
        Explanation found = explain(NEIGHBOURS, 1);
        assertThat(found.goal().latency()).contains("decode");
        assertThat(found.whatIf())
                .extracting(change -> change.rerun().figureUs())
                .isSorted();
        assertThat(found.whatIf())
                .filteredOn(change -> found.gain(change.rerun()) > 0.2)
                .extracting(change -> change.rerun().set().get(0).split("=", -1)[0])
                .contains("decode.hbm_weight", "bulk.bw_hbm_limit");
        Rerun best = found.whatIf().get(0).rerun();
        assertThat(rerun(NEIGHBOURS, best.set())
                        .streams()
                        .get(1)
                        .latency(Measure.REQUEST)
                        .meanMicros())
                .isEqualTo(best.figureUs());
    }

    @ParameterizedTest
    @ValueSource(strings = {"after: first, kernels: [{", "kernels: [{waits_for: first.load, "})
    void streamsThatRunOnceAndWaitForEachOtherAreOneJob(String second) {
        Explanation found = explain(
                "{timing: ideal, streams: [{name: first, kernels: [{name: load, op: program, time: 1us}]},"
                        + " {name: second, " + second + "op: copy, to: l1, bytes: 64MiB}]}]}",
                1);

        assertThat(found.goal().latency()).isEmpty();
        assertThat(found.whatIf().get(0).rerun().set()).containsExactly("chip.bw_hbm=2TB/s");
        assertThat(found.gain(found.whatIf().get(0).rerun())).isBetween(0.19, 0.2);
    }

    @Test
    void whereNoStreamSuffersTheSlowestIsExplained() {
        Explanation found = explain("""
                streams:
                  - {name: quick, core_ids: 0, repeat: 2, kernels: [{op: program, time: 1us}]}
                  - {name: slow, core_ids: 1, repeat: 2, kernels: [{op: program, time: 9us}]}
                """, 1);

        assertThat(found.goal().latency()).contains("slow");
    }

    /** The search by groups against one replay for each end of each assumed key. */
    @ParameterizedTest
    @ValueSource(strings = {"Ascend950DT", "Ascend910B2"})
    void theAssumptionsNamedAreThoseThatMoveTheTime(String preset) {
        String yaml = ATTENTION.replace("{kernels", "{chip: " + preset + ", kernels");
        Chip chip = Presets.get(preset);
        double usual = rerun(yaml, List.of()).timeUs();
        Set<String> expected = new HashSet<>();
        BiConsumer<String, Object> vary = (key, value) -> {
            if (Math.abs(rerun(yaml, List.of("chip." + key + "=" + value)).timeUs() / usual - 1) > 0.03) {
                expected.add(key);
            }
        };
        Stream.of("pooled", "sliced").forEach(sharing -> vary.accept("l2_sharing", sharing));
        for (Parameter parameter : Parameter.all()) {
            if (chip.source(parameter.key()).startsWith("assumed")) {
                vary.accept(
                        parameter.key(),
                        parameter.plausible(chip.get(parameter)).min());
                vary.accept(
                        parameter.key(),
                        parameter.plausible(chip.get(parameter)).max());
            }
        }
        assertThat(explain(yaml, 1).restsOn())
                .extracting(Assumption::key)
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void whatTheUserHasSetIsNoAssumption() {
        String yaml = "{chip: %s, kernels: [{op: copy, to: l1, bytes: 32MiB, l2: warm}]}";
        assertThat(explain(yaml.formatted("Ascend950DT"), 1).restsOn())
                .extracting(Assumption::key)
                .contains("bw_l2");
        assertThat(explain(yaml.formatted("{base: Ascend950DT, bw_l2: 7TB/s}"), 1)
                        .restsOn())
                .extracting(Assumption::key)
                .doesNotContain("bw_l2");
    }

    @Test
    void everyKeyThatIsRankedExists() {
        assertThat(Ops.allKeys()).containsAll(KernelProposals.OVERLAPS);
        KernelProposals.EASES.keySet().forEach(keys -> assertThat(Ops.allKeys()).containsAll(keys));
    }
}
