package aicsim.calibrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import aicsim.Scenarios;
import aicsim.calibrate.Calibration.Finding;
import aicsim.calibrate.Calibration.Status;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Constant;
import aicsim.hardware.chip.ErrorRange;
import aicsim.hardware.chip.Presets;
import aicsim.hardware.chip.Timing;
import aicsim.input.Place;
import aicsim.replay.Replay;
import aicsim.scenario.Scenario;
import aicsim.study.Parallel;
import aicsim.validate.Accuracy;
import aicsim.validate.CaseOrigin;
import aicsim.validate.Measurement;
import aicsim.validate.Prediction;
import aicsim.validate.Predictor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The measurements are simulated with planted constants, so the right answer is known. */
class CalibratorTest {
    private static final Chip START = Presets.get("Ascend950DT").under(Timing.IDEAL).toBuilder()
            .set(Constant.LAUNCH_US, 3, "guess")
            .set(Constant.VECTOR_LAUNCH_US, 2, "guess")
            .set(Constant.HBM_EFFICIENCY, 0.95, "guess")
            .set(Constant.BW_CORE_PORT, 200e9, "guess")
            .set(Constant.BW_CORE_MISS, 400e9, "guess")
            .set(Constant.L2_LATENCY_CYCLES, 100, "guess")
            .set(Constant.MISS_LATENCY_CYCLES, 100, "guess")
            .build();
    private static final Chip PLANTED = START.toBuilder()
            .set(Constant.LAUNCH_US, 7, "")
            .set(Constant.HBM_EFFICIENCY, 0.7, "")
            .build();

    private static final Calibrator.Options PLAIN = new Calibrator.Options(List.of(), Set.of(), false, 2e9);

    /** Short matmuls show the launch, and long copies to L1 show HBM. */
    private static final List<String> KERNELS = IntStream.rangeClosed(1, 6)
            .boxed()
            .flatMap(i -> List.of("m: 64, n: 64, k: " + 64 * i, "op: copy, to: l1, bytes: " + 40 * i + "MiB").stream())
            .toList();

    @Test
    void recoversPlantedConstantsAndKeepsThoseThatNoRowShows() {
        Calibration fit = fit(measure(KERNELS, PLANTED));

        assertThat(fit.chip().get(Constant.LAUNCH_US)).isCloseTo(7, withinPercentage(3));
        assertThat(fit.chip().get(Constant.HBM_EFFICIENCY)).isCloseTo(0.7, withinPercentage(2));
        assertThat(fit.chip().source("launch_us")).isEqualTo("fitted to 12 measurements");
        assertThat(median(fit.before())).isGreaterThan(0.25);
        assertThat(median(fit.crossValidated().orElseThrow())).isLessThan(0.02);

        assertThat(finding(fit, Constant.VECTOR_LAUNCH_US).status()).isEqualTo(Status.UNUSED);
        // Latency adds to these kernels as the launch does, but far less.
        assertThat(finding(fit, Constant.MISS_LATENCY_CYCLES).status()).isEqualTo(Status.UNDETERMINED);
        for (Finding finding : fit.findings()) {
            if (finding.status() != Status.FITTED) {
                Constant kept = finding.parameter().constant();
                assertThat(fit.chip().get(kept)).isEqualTo(START.get(kept));
                assertThat(fit.chip().source(kept.key())).isEqualTo(START.source(kept.key()));
            }
        }
    }

    @Test
    void aMislabelledRowHardlyPullsTheFit() {
        List<Measurement> rows = new ArrayList<>(measure(KERNELS, PLANTED));
        rows.set(0, row(1, rows.get(0).scenario(), 5 * rows.get(0).timeUs()));

        assertThat(fit(rows).chip().get(Constant.LAUNCH_US)).isCloseTo(7, withinPercentage(3));
    }

    @Test
    void timesThatBeatTheDataSheetStopAtTheBound() {
        List<Measurement> rows = measure(KERNELS, START).stream()
                .map(row -> row(row.origin().number(), row.scenario(), 0.9 * row.timeUs()))
                .toList();

        Finding efficiency = finding(fit(rows), Constant.HBM_EFFICIENCY);

        assertThat(efficiency.value()).isEqualTo(1);
        assertThat(efficiency.isAtBound()).isTrue();
    }

    /** Only one shape shows the vector launch, so a fit without that shape cannot know it, however many rows it has. */
    @Test
    void crossValidationLeavesOutEveryRowOfAShape() {
        List<String> kernels = new ArrayList<>(KERNELS);
        List.of("relu", "gelu", "sigmoid").forEach(fn -> kernels.add("op: vector, m: 8, n: 64, fn: " + fn));
        Chip slowVectors =
                START.toBuilder().set(Constant.VECTOR_LAUNCH_US, 8, "").build();

        Calibration fit = fit(measure(kernels, slowVectors));

        assertThat(fit.shapes()).isEqualTo(KERNELS.size() + 1);
        for (int i = KERNELS.size(); i < kernels.size(); i++) {
            Prediction heldOut = fit.crossValidated().orElseThrow().points().get(i);
            assertThat(Math.abs(fit.after().points().get(i).error())).isLessThan(0.02);
            assertThat(heldOut.timeUs()).isCloseTo(fit.before().points().get(i).timeUs(), withinPercentage(3));
        }
    }

    @Test
    void oneRowDeterminesOneConstantAndCannotBeCrossValidated() {
        Calibration fit = fit(measure(KERNELS.subList(0, 1), PLANTED));

        assertThat(fit.findings())
                .filteredOn(finding -> finding.status() == Status.FITTED)
                .extracting(finding -> finding.parameter().constant())
                .containsExactly(Constant.LAUNCH_US);
        assertThat(fit.crossValidated()).isEmpty();
    }

    @Test
    void aFitCanStartFromZero() {
        Chip noLaunch = START.toBuilder().set(Constant.LAUNCH_US, 0, "").build();
        TrainingSet trainingSet = new TrainingSet(measure(KERNELS.subList(0, 4), START), noLaunch);

        Chip fitted = new Calibrator(trainingSet, PLAIN)
                .run(new Parallel(1), () -> {})
                .chip();

        assertThat(fitted.get(Constant.LAUNCH_US)).isCloseTo(3, withinPercentage(10));
    }

    @Test
    void threadsAndRepeatedRowsChangeNeitherTheFitNorTheWork() {
        List<String> twice = List.of(KERNELS.get(0), KERNELS.get(1), KERNELS.get(0), KERNELS.get(1));
        Calibrator calibrator = new Calibrator(new TrainingSet(measure(twice, PLANTED), START), PLAIN);
        AtomicLong simulations = new AtomicLong();

        Calibration onOne = calibrator.run(new Parallel(1), simulations::incrementAndGet);

        assertThat(calibrator.run(new Parallel(3), () -> {}).findings()).isEqualTo(onOne.findings());
        assertThat(simulations.get()).isLessThanOrEqualTo(calibrator.simulations() / 2);
    }

    @Test
    void aHarnessKeepsItsOverheadOutOfTheChip() {
        List<Measurement> rows = new ArrayList<>(measure(KERNELS.subList(0, 4), PLANTED));
        for (Measurement row : measure(KERNELS, PLANTED)) {
            rows.add(row(rows.size() + 1, "Events", row.scenario(), row.timeUs() + 30));
        }
        Calibration fit = fit(rows, START, new Calibrator.Options(List.of("events"), Set.of(), false, 2e9));

        assertThat(fit.overheadsUs().get("Events")).isCloseTo(30, withinPercentage(4));
        assertThat(fit.chip().get(Constant.LAUNCH_US)).isCloseTo(7, withinPercentage(5));
        // Its rows are judged as they were published.
        Prediction harnessed = fit.crossValidated().orElseThrow().points().get(4);
        assertThat(harnessed.timeUs()).isCloseTo(rows.get(4).timeUs() - 30, withinPercentage(5));
    }

    /** Two sources time the same shapes and disagree by 2 µs, which only leaving out a source can show in full. */
    @Test
    void aSourceThatIsHeldOutIsPredictedByTheOthersAlone() {
        List<Measurement> rows = new ArrayList<>();
        for (Measurement row : measure(KERNELS, PLANTED)) {
            rows.add(row(rows.size() + 1, "quick", row.scenario(), row.timeUs()));
            rows.add(row(rows.size() + 1, "slow", row.scenario(), row.timeUs() + 2));
        }
        List<Prediction> heldOut = fit(rows).bySource().orElseThrow().points();

        assertThat(heldOut.get(0).timeUs()).isCloseTo(rows.get(1).timeUs(), withinPercentage(5));
        assertThat(heldOut.get(1).timeUs()).isCloseTo(rows.get(0).timeUs(), withinPercentage(5));
    }

    @Test
    void pruningMakesNeutralAnEffectThatTheRowsLackAndKeepsOneThatTheyHave() {
        List<String> kernels = new ArrayList<>(KERNELS);
        IntStream.rangeClosed(1, 6).forEach(i -> kernels.add("m: 64, n: 64, epilogue: relu, k: " + 64 * i));
        Chip start = START.toBuilder().set(Constant.MIXED_LAUNCH_US, 4, "").build();
        Calibration fit = fit(measure(kernels, PLANTED), start, new Calibrator.Options(List.of(), Set.of(), true, 2e9));

        assertThat(finding(fit, Constant.MIXED_LAUNCH_US).status()).isEqualTo(Status.NEUTRAL);
        assertThat(fit.chip().get(Constant.MIXED_LAUNCH_US)).isZero();
        assertThat(fit.chip().get(Constant.HBM_EFFICIENCY)).isCloseTo(0.7, withinPercentage(2));
    }

    @Test
    void aTightLimitLeavesTheLongestRowOutOfTheSearchButJudgesIt() {
        List<String> kernels = new ArrayList<>(KERNELS);
        kernels.add("m: 4096, n: 4096, k: 8192");
        List<Measurement> rows = measure(kernels, PLANTED);
        double withAll = new Calibrator(new TrainingSet(rows, START), PLAIN).instructionEstimate();
        Calibration fit = fit(rows, START, new Calibrator.Options(List.of(), Set.of(), false, withAll / 1000));

        assertThat(fit.fittedRows()).isEqualTo(KERNELS.size());
        Prediction longest = fit.crossValidated().orElseThrow().points().get(KERNELS.size());
        assertThat(longest.timeUs()).isCloseTo(rows.get(KERNELS.size()).timeUs(), withinPercentage(2));
    }

    /** Copies are off by factors spread evenly from 0.8 to 1.2, so eight in ten lie within 0.84 to 1.16. */
    @Test
    void theRangesHoldEightInTenAndCoverOnlyWhatWasMeasured() {
        List<String> copies = IntStream.range(0, 41)
                .mapToObj(i -> "op: copy, to: l1, bytes: " + (4 + i) + "MiB")
                .toList();
        List<Double> factors = new ArrayList<>(
                IntStream.range(0, 41).mapToObj(i -> 0.8 + i / 100.0).toList());
        Collections.shuffle(factors, new Random(1));
        List<Measurement> rows = measure(copies, PLANTED).stream()
                .map(row -> row(
                        row.origin().number(),
                        row.scenario(),
                        row.timeUs() * factors.get(row.origin().number() - 1)))
                .toList();
        Calibration fit = fit(rows);

        assertThat(fit.chip().ranges()).singleElement().satisfies(range -> {
            assertThat(range.op()).isEqualTo("copy");
            assertThat(range.length()).isEqualTo(ErrorRange.Length.SHORT);
            assertThat(range.high() / range.low()).isCloseTo(1.16 / 0.84, withinPercentage(10));
        });
        assertThat(fit.crossValidated().orElseThrow().inRange().orElseThrow().share())
                .isBetween(0.7, 0.9);
    }

    private static Calibration fit(List<Measurement> rows) {
        return fit(rows, START, PLAIN);
    }

    private static Calibration fit(List<Measurement> rows, Chip start, Calibrator.Options options) {
        return new Calibrator(new TrainingSet(rows, start), options).run(new Parallel(1), () -> {});
    }

    private static List<Measurement> measure(List<String> kernels, Chip truth) {
        List<Measurement> rows = new ArrayList<>();
        for (String keys : kernels) {
            Scenario scenario = Scenarios.ofKernel(keys, "timing=calibrated");
            rows.add(row(
                    rows.size() + 1,
                    scenario,
                    Replay.run(scenario.withConstantsOf(truth)).timeUs()));
        }
        return rows;
    }

    private static Measurement row(int number, Scenario scenario, double timeUs) {
        return row(number, "", scenario, timeUs);
    }

    private static Measurement row(int number, String source, Scenario scenario, double timeUs) {
        return new Measurement(
                new CaseOrigin(number, Place.of("test"), "", source, ""),
                "",
                "",
                scenario,
                scenario.streams().get(0).kernels().get(0),
                timeUs,
                Map.of(),
                "",
                Optional.empty());
    }

    private static Finding finding(Calibration fit, Constant constant) {
        return fit.findings().stream()
                .filter(finding -> finding.parameter().constant() == constant)
                .findFirst()
                .orElseThrow();
    }

    private static double median(Accuracy accuracy) {
        return accuracy.errors(Predictor.SIMULATION).orElseThrow().median();
    }
}
