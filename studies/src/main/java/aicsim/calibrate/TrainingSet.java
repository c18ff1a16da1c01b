package aicsim.calibrate;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Constant;
import aicsim.hardware.chip.Timing;
import aicsim.input.InputException;
import aicsim.validate.Measurement;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Measurements that can share one set of constants.
 *
 * @param base the chip whose constants the fit starts from, and which the result describes
 */
public record TrainingSet(List<Measurement> rows, Chip base) {
    public TrainingSet {
        for (Measurement row : rows) {
            if (row.scenario().timing() != Timing.CALIBRATED) {
                throw row.origin().place().error("timing: ideal timing has no constants to fit");
            }
        }
    }

    /** The rows of the base's family. */
    public static TrainingSet of(List<Measurement> rows, Chip base) {
        List<Measurement> ofFamily = rows.stream()
                .filter(row -> row.scenario().chip().family() == base.family())
                .toList();
        if (ofFamily.isEmpty()) {
            throw new InputException("--base: no row was measured on a chip of the " + base.family() + " family");
        }
        return new TrainingSet(ofFamily, base);
    }

    /** All of the rows, which must not be empty. The base is the chip that most of them name. */
    public static TrainingSet of(List<Measurement> rows) {
        Chip first = rows.get(0).scenario().chip();
        for (Measurement row : rows) {
            Chip chip = row.scenario().chip();
            if (chip.family() != first.family()) {
                throw row.origin()
                        .place()
                        .error("chip: " + chip.name() + " and " + first.name() + " are of different families, each with"
                                + " constants of its own; choose one with --base " + chip.preset() + " or --base "
                                + first.preset());
            }
            for (Constant constant : Constant.all()) {
                if (chip.get(constant) != first.get(constant)) {
                    throw row.origin()
                            .place()
                            .error(constant.key() + " differs from the first row's, and the fit gives all rows the"
                                    + " same constants; choose where it starts with --base CHIP");
                }
            }
        }
        Map<Map<String, Object>, List<Chip>> uses = rows.stream()
                .map(row -> row.scenario().chip())
                .collect(Collectors.groupingBy(Chip::toPlain, LinkedHashMap::new, Collectors.toList()));
        return new TrainingSet(
                rows,
                uses.values().stream()
                        .max(Comparator.comparingInt(List::size))
                        .orElseThrow()
                        .get(0));
    }
}
