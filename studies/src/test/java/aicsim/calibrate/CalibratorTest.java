package aicsim.calibrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import aicsim.Scenarios;
import aicsim.calibrate.Calibration.Finding;
import aicsim.calibrate.Calibration.Status;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Constant;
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
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

        Chip fitted = new Calibrator(trainingSet).run(new Parallel(1), () -> {}).chip();

        assertThat(fitted.get(Constant.LAUNCH_US)).isCloseTo(3, withinPercentage(10));
    }

    @Test
    void threadsAndRepeatedRowsChangeNeitherTheFitNorTheWork() {
        List<String> twice = List.of(KERNELS.get(0), KERNELS.get(1), KERNELS.get(0), KERNELS.get(1));
        Calibrator calibrator = new Calibrator(new TrainingSet(measure(twice, PLANTED), START));
        AtomicLong simulations = new AtomicLong();

        Calibration onOne = calibrator.run(new Parallel(1), simulations::incrementAndGet);

        assertThat(calibrator.run(new Parallel(3), () -> {}).findings()).isEqualTo(onOne.findings());
        assertThat(simulations.get()).isLessThanOrEqualTo(calibrator.simulations() / 2);
    }

    private static Calibration fit(List<Measurement> rows) {
        return new Calibrator(new TrainingSet(rows, START)).run(new Parallel(1), () -> {});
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
        return new Measurement(
                new CaseOrigin(number, Place.of("test"), ""),
                "",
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
