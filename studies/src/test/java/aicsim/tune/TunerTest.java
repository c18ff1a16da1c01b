package aicsim.tune;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import aicsim.Scenarios;
import aicsim.input.Fields;
import aicsim.input.Place;
import aicsim.kernel.Kernel;
import aicsim.kernel.matmul.Matmul;
import aicsim.kernel.matmul.RaggedMatmul;
import aicsim.kernel.matmul.spec.Strategy;
import aicsim.replay.Replay;
import aicsim.scenario.Address;
import aicsim.scenario.Overrides;
import aicsim.scenario.Scenario;
import aicsim.scenario.ScenarioReader;
import aicsim.scenario.Tweaks;
import aicsim.study.Parallel;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TunerTest {
    private static final double SMALL_BUDGET = 3e5;

    enum Scarce {
        CORE,
        L2,
        HBM
    }

    private static Tuning tune(int m, int n, int k, int threads, double budget, String... settings) {
        ScenarioReader reader = new ScenarioReader(Overrides.parse(List.of(settings)), budget);
        return new Tuner(new Parallel(threads), () -> {})
                .tune(
                        reader.readKernel(Fields.of(Place.of("shape"), Map.of("m", m, "n", n, "k", k))),
                        reader.overrides(),
                        Optional.empty());
    }

    private static String pasted(Kernel kernel) {
        return kernel.description().tiling().entrySet().stream()
                .map(key -> ", " + key.getKey() + ": " + key.getValue())
                .collect(Collectors.joining());
    }

    private static SearchSpace spaceOf(Scenario scenario) {
        Set<String> written =
                scenario.streams().get(0).kernels().get(0).toPlain().keySet();
        return SearchSpace.of(scenario, new Tweaks(scenario, new Address(0, 0), written));
    }

    private static CutCoverage cuts(Tuning tuning) {
        return tuning.cuts().orElseThrow();
    }

    private static double lowerBoundUs(Scenario scenario) {
        SearchSpace space = spaceOf(scenario);
        return LowerBound.of(space.library(), space.chip()).timeUs();
    }

    /** With one resource scarce and the others ample, the lower bound has little slack in which an error could hide. */
    @Property(seed = "1", tries = 500, shrinking = ShrinkingMode.OFF)
    void noKernelBeatsItsLowerBound(
            @ForAll Strategy strategy, @ForAll long seed, @ForAll boolean ideal, @ForAll Scarce scarce) {
        Scenario scenario = new RaggedMatmul(strategy, seed)
                .scenarioWith(
                        "timing=" + (ideal ? "ideal" : "calibrated"),
                        "chip.bw_l2=" + (scarce == Scarce.L2 ? "10GB/s" : "1000TB/s"),
                        "chip.bw_hbm=" + (scarce == Scarce.HBM ? "10GB/s" : "1000TB/s"));

        assertThat(lowerBoundUs(scenario))
                .isPositive()
                .isLessThanOrEqualTo(Replay.run(scenario).timeUs());
    }

    @Property(seed = "2", tries = 15, shrinking = ShrinkingMode.OFF)
    void noBufferLayoutBeatsItsPartitionsLowerBound(@ForAll Strategy strategy, @ForAll long seed) {
        RaggedMatmul matmul = new RaggedMatmul(strategy, seed);
        SearchSpace space = spaceOf(matmul.scenario("ideal", ""));
        List<Partition> partitions = space.partitions(new Parallel(1));
        Partition partition = partitions.get(new Random(seed).nextInt(partitions.size()));

        assertThat(space.tilingsOf(partition))
                .allMatch(kernel ->
                        Replay.run(matmul.scenario("ideal", pasted(kernel))).timeUs()
                                >= partition.lowerBound().timeUs());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "m: 2304, n: 2048, k: 4096, base_m: 256, base_n: 256, l2: warm",
                "m: 2304, n: 2048, k: 4096, base_m: 64, base_n: 128, l2: warm",
                "m: 16, n: 9216, k: 8192"
            })
    void aLowerBoundIsNearTheTimeOfAKernelThatOneResourceBinds(String keys) {
        Scenario scenario = Scenarios.ofKernel(keys);

        assertThat(lowerBoundUs(scenario)).isCloseTo(Replay.run(scenario).timeUs(), withinPercentage(5));
    }

    @Test
    void pruningLosesNothingThatSimulatingEveryTilingFinds() {
        Tuning tuning = tune(64, 96, 160, 1, 1e9, "chip=Ascend950DT", "timing=ideal", "cores=4");
        SearchSpace space = spaceOf(tuning.scenario());
        Map<KernelVariant, Double> fastest = space.partitions(new Parallel(1)).stream()
                .flatMap(space::tilingsOf)
                .collect(Collectors.toMap(
                        kernel -> KernelVariant.of(kernel.tiling()),
                        kernel -> Scenarios.kernel("m: 64, n: 96, k: 160, cores: 4" + pasted(kernel))
                                .timeUs(),
                        Math::min));
        fastest.merge(KernelVariant.of(space.library().tiling()), tuning.given().timeUs(), Math::min);

        assertThat(cuts(tuning).pruned()).isPositive();
        assertThat(cuts(tuning).unfinished()).isZero();
        assertThat(tuning.best())
                .map(Trial::timeUs)
                .isEqualTo(fastest.values().stream().sorted().limit(5).toList());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "chip=Ascend950DT",
                "chip=Ascend910B2",
                "dtype=mxfp4",
                "dtype_b=int8",
                "epilogue=gelu",
                "batch=40",
                "group_list=100 0 50"
            })
    void theBestAreSortedFitAndAreNeverSlowerThanTheLibrary(String setting) {
        Tuning tuning = tune(150, 330, 700, 1, SMALL_BUDGET, setting);

        assertThat(tuning.best())
                .hasSize(5)
                .allMatch(timed -> ((Matmul) timed.kernel()).footprint().fits());
        assertThat(tuning.best()).map(Trial::timeUs).isSorted();
        assertThat(tuning.best().get(0).timeUs())
                .isBetween(cuts(tuning).lowerBoundUs(), tuning.given().timeUs());
        assertThat(tuning.given().timeUs())
                .isEqualTo(Replay.run(tuning.scenario()).timeUs());
    }

    @Test
    void theOutcomeDoesNotDependOnTheThreadsEvenWhenTheBudgetEndsTheSearch() {
        Tuning alone = tune(700, 900, 1100, 1, 2e6);
        Tuning shared = tune(700, 900, 1100, 3, 2e6);

        assertThat(cuts(alone).unfinished()).isPositive();
        assertThat(shared.simulated()).isEqualTo(alone.simulated());
        assertThat(shared.best())
                .map(timed -> timed.timeUs() + pasted(timed.kernel()))
                .isEqualTo(alone.best().stream()
                        .map(timed -> timed.timeUs() + pasted(timed.kernel()))
                        .toList());
    }

    @Test
    void aTilingKeyThatIsSetHoldsForEveryTiling() {
        Tuning tuning = tune(700, 900, 1100, 1, SMALL_BUDGET, "base_k=48", "l0_buffers=1");

        assertThat(tuning.best()).hasSize(5).allSatisfy(timed -> assertThat(pasted(timed.kernel()))
                .contains("base_k: 48,", "l0_buffers: 1,"));
    }
}
