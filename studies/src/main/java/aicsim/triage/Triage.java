package aicsim.triage;

import aicsim.hardware.chip.Chip;
import aicsim.profile.Coverage;
import java.nio.file.Path;
import java.util.List;

/**
 * What an export's kernels took, and what they would take by simulation.
 *
 * @param findings the most recoverable time first
 * @param coverage its imported rows are those of the findings
 * @param simulatedKernels how many different kernels there were to simulate
 */
public record Triage(
        Path file, Chip chip, List<Finding> findings, Coverage coverage, int simulatedKernels, List<String> warnings) {
    public double recoverableUs() {
        return findings.stream().map(Finding::recoverableUs).reduce(0.0, Double::sum);
    }

    public double simulatedUs() {
        return findings.stream()
                .map(finding -> (double) finding.count() * finding.simulated().timeUs())
                .reduce(0.0, Double::sum);
    }
}
