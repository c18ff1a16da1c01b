package aicsim.calibrate;

import aicsim.hardware.chip.Chip;
import aicsim.validate.Measurement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a position means: first come the constants that may be fitted, and then the overheads of harnesses. */
final class FitSpace {
    private final Chip startChip;
    private final List<FreeConstant> constants;
    private final List<Harness> harnesses = new ArrayList<>();
    private final double[] start;

    /** A harnessed source without rows gets no overhead. */
    FitSpace(TrainingSet trainingSet, List<String> harnessed, Set<String> kept) {
        this.startChip = trainingSet.base();
        this.constants = FreeConstant.around(startChip).stream()
                .filter(free -> !kept.contains(free.constant().key()))
                .toList();
        List<String> names = harnessed.stream().map(Measurement::fold).toList();
        for (Measurement row : trainingSet.rows()) {
            if (names.contains(Measurement.fold(row.source())) && harnessOf(row).isEmpty()) {
                harnesses.add(new Harness(row.source(), constants.size() + harnesses.size()));
            }
        }
        this.start = new double[constants.size() + harnesses.size()];
        for (int i = 0; i < constants.size(); i++) {
            start[i] =
                    constants.get(i).positionOf(startChip.get(constants.get(i).constant()));
        }
    }

    List<FreeConstant> constants() {
        return constants;
    }

    List<Harness> harnesses() {
        return harnesses;
    }

    Optional<Harness> harnessOf(Measurement row) {
        return harnesses.stream()
                .filter(harness -> Measurement.fold(harness.source()).equals(Measurement.fold(row.source())))
                .findFirst();
    }

    double[] start() {
        return start;
    }

    Chip chipAt(double[] position) {
        return chipAt(position, "on trial");
    }

    /** The starting chip, with the constants that have moved. */
    Chip chipAt(double[] position, String source) {
        Chip.Builder chip = startChip.toBuilder();
        for (int i = 0; i < constants.size(); i++) {
            if (position[i] != start[i]) {
                chip.set(constants.get(i).constant(), constants.get(i).valueAt(position[i]), source);
            }
        }
        return chip.build();
    }
}
