package aicsim.validate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import aicsim.hardware.chip.Presets;
import aicsim.hardware.chip.Timing;
import aicsim.scenario.Overrides;
import aicsim.scenario.ScenarioReader;
import aicsim.study.Parallel;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class AgreementTest {
    @Test
    void theBuiltInCasesCoverEveryBranchTermBoundCauseAndPreset() {
        Agreement all = judge(source().builtIn());

        assertThat(all.failures(List.of())).isEmpty();
        assertThat(all.points()).hasSizeGreaterThanOrEqualTo(44).allMatch(point -> point.timing() == Timing.IDEAL);
        assertThat(all.points()).map(CaseOutcome::chip).containsAll(Presets.NAMES);
        assertThat(all.byBranch().values())
                .hasSize(3)
                .allMatch(cases -> cases.points().size() >= 5);
        assertThat(all.byTerm()).containsOnlyKeys("t_cube", "t_mte1", "t_mte2", "t_fixpipe");
        assertThat(all.byBound()).containsKeys("cube", "mte1", "fixpipe", "vector", "hbm", "l2_read", "l2_write");
        all.causes()
                .forEach((cause, shares) ->
                        assertThat(shares.max() > 0.1).as("%s", cause).isEqualTo(cause != Cause.OVERHEADS));
    }

    @Test
    void calibratedTimingAddsTheBoundsThatOnlyItHas() {
        List<ValidationCase> cases = source("timing=calibrated").builtIn().stream()
                .filter(validationCase -> validationCase.origin().id().matches("tiny|one-core-small-tiles"))
                .toList();

        assertThat(judge(cases).byBound()).containsKeys("launch", "mte2");
    }

    @Test
    void everyBuiltInCaseCanBePlannedOnEveryPreset() {
        for (String preset : Presets.NAMES) {
            assertThat(source("chip=" + preset).builtIn())
                    .allMatch(validationCase ->
                            validationCase.scenario().get().chip().name().equals(preset));
        }
    }

    /** A short K and a small L2 keep the cases quick, and still in every branch. */
    @Property(seed = "5", tries = 6)
    void randomCasesBreakNothingAndTheirCausesAddUp(@ForAll long seed, @ForAll Timing timing) {
        Agreement all =
                judge(source("timing=" + timing, "k=300", "chip.l2_size=4MiB").random(12, seed));

        assertThat(all.badRows()).isEmpty();
        assertThat(all.points()).hasSize(12).allSatisfy(point -> {
            assertThat(point.violations()).isEmpty();
            assertThat(point.causesUs().values().stream().reduce(0.0, Double::sum))
                    .isCloseTo(point.timeUs() - point.micros(Predictor.ANALYTIC).orElseThrow(), within(1e-6));
            assertThat(point.causesUs()).allSatisfy((cause, micros) -> {
                switch (cause) {
                    case OVERLAP -> assertThat(micros).isLessThan(1e-6);
                    case TRAFFIC, EVICTION, PADDING, OVERHEADS ->
                        assertThat(micros).isFinite();
                    default -> assertThat(micros).as("%s", cause).isGreaterThan(-1e-6);
                }
            });
        });
    }

    @Test
    void aSeedGivesTheSameCasesHoweverManyAreDrawn() {
        assertThat(keys(source().random(9, 7)).subList(0, 3))
                .isEqualTo(keys(source().random(3, 7)))
                .doesNotHaveDuplicates()
                .doesNotContainAnyElementsOf(keys(source().random(3, 8)));
    }

    @Test
    void aBrokenInvariantFailsTheRun() {
        CaseOutcome sound = judge(source("k=64").random(1, 1)).points().get(0);
        CaseOutcome broken = new CaseOutcome(
                sound.validationCase(),
                sound.chip(),
                sound.timing(),
                sound.kernel(),
                sound.timeUs(),
                sound.bound(),
                sound.analytic(),
                sound.predictedUs(),
                sound.causesUs(),
                List.of(new Violation(Invariant.MACS, "")));

        assertThat(new Agreement(List.of(sound, broken), List.of()).failures(List.of()))
                .singleElement()
                .asString()
                .startsWith("1 of 2 cases break an invariant");
    }

    private static List<Map<String, Object>> keys(List<ValidationCase> cases) {
        return cases.stream()
                .map(validationCase -> validationCase.scenario().get().toPlain())
                .toList();
    }

    private static ValidationCases source(String... settings) {
        return new ValidationCases(new ScenarioReader(Overrides.parse(List.of(settings))));
    }

    private static Agreement judge(List<ValidationCase> cases) {
        return Agreement.of(cases, new Parallel(2), () -> {});
    }
}
