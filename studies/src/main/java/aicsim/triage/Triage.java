package aicsim.triage;

import aicsim.hardware.chip.Chip;
import aicsim.profile.Coverage;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/**
 * What an export's kernels took, and what they would take by simulation.
 *
 * @param findings the most time above its range first
 * @param coverage its imported rows are those of the findings
 * @param simulatedKernels how many different kernels there were to simulate
 */
public record Triage(
        Path file, Chip chip, List<Finding> findings, Coverage coverage, int simulatedKernels, List<String> warnings) {
    public double recoverableUs() {
        return findings.stream().map(Finding::recoverableUs).reduce(0.0, Double::sum);
    }

    public double aboveRangeUs() {
        return findings.stream()
                .flatMap(finding -> finding.aboveRangeUs().stream())
                .reduce(0.0, Double::sum);
    }

    public double simulatedInStepUs() {
        return inStepUs(findings);
    }

    /** The measured time of the rows whose work is inferred or impossible, and of which nothing can be said. */
    public double unjudgedUs() {
        return measuredUs(findings.stream()
                .filter(finding -> finding.aboveRangeUs().isEmpty())
                .toList());
    }

    /** The signed relative error of the sum in the step, over the rows that are predictions; empty if none is. */
    public Optional<Double> sumError() {
        List<Finding> predictions = predictions();
        return predictions.isEmpty()
                ? Optional.empty()
                : Optional.of(inStepUs(predictions) / measuredUs(predictions) - 1);
    }

    /** The median over those rows of the size of the error, each row having the mean times of its kernel. */
    public Optional<Double> medianError() {
        ToDoubleFunction<Finding> error = finding ->
                Math.abs(finding.inStep().timeUs() / finding.measured().durationUs() - 1);
        List<Finding> sorted =
                predictions().stream().sorted(Comparator.comparingDouble(error)).toList();
        long rows = sorted.stream().mapToLong(Finding::count).sum();
        long passed = 0;
        for (Finding finding : sorted) {
            passed += finding.count();
            if (2 * passed > rows) {
                return Optional.of(error.applyAsDouble(finding));
            }
        }
        return Optional.empty();
    }

    private List<Finding> predictions() {
        return findings.stream().filter(Finding::isPrediction).toList();
    }

    private static double measuredUs(List<Finding> some) {
        return some.stream().map(Finding::totalUs).reduce(0.0, Double::sum);
    }

    private static double inStepUs(List<Finding> some) {
        return some.stream()
                .map(finding -> (double) finding.count() * finding.inStep().timeUs())
                .reduce(0.0, Double::sum);
    }

    /** With L2 empty for each kernel. */
    public double simulatedUs() {
        return findings.stream()
                .map(finding -> (double) finding.count() * finding.simulated().timeUs())
                .reduce(0.0, Double::sum);
    }
}
