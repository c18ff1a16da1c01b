package aicsim.profile;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Figure;
import aicsim.hardware.chip.Presets;
import aicsim.input.Quantity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** An export does not name its chip, but its cycle counts and occupancies give away the clock and the cores. */
public final class ChipClues {
    private static final int MAX_ROWS = 1000;
    private static final int CLOCK_STEP_MHZ = 25;

    /** Below this, the rounding of the export's times blurs the clock. */
    private static final double MIN_TIME_US = 2;

    private final List<Long> clocksMhz = new ArrayList<>();
    private final List<Long> coreCounts = new ArrayList<>();

    ChipClues() {}

    /** Core time is cycles / (clock x blocks), and occupancy is cycles / (clock x cores x duration). */
    void add(Cells cells) {
        if (clocksMhz.size() >= MAX_ROWS || !cells.ranOnCubeCoresAlone()) {
            return;
        }
        ToDoubleFunction<Column> figure =
                column -> cells.numberIfReadable(column).orElse(0.0);
        double timeUs = figure.applyAsDouble(Column.CUBE_CORE_TIME);
        double coreUs = timeUs * figure.applyAsDouble(Column.BLOCK_DIM);
        double cycles = figure.applyAsDouble(Column.CUBE_CORE_CYCLES);
        if (timeUs < MIN_TIME_US || coreUs == 0 || cycles == 0) {
            return;
        }
        clocksMhz.add(Math.round(cycles / coreUs / CLOCK_STEP_MHZ) * CLOCK_STEP_MHZ);
        double occupiedUs = figure.applyAsDouble(Column.DURATION) * figure.applyAsDouble(Column.CUBE_OCCUPANCY) / 100;
        if (occupiedUs > 0) {
            coreCounts.add(Math.round(coreUs / occupiedUs));
        }
    }

    /** A warning, if the export was plainly made on another chip. */
    public Optional<String> against(Chip chip) {
        return fits(chip)
                ? Optional.empty()
                : describe()
                        .map(clues -> clues + ", but " + chip.name() + " has " + chip.cores() + " cores at "
                                + Quantity.FREQUENCY.format(chip.get(Figure.FREQUENCY)));
    }

    /** What the export shows, and the presets that agree with it. */
    public Optional<String> describe() {
        return majority(clocksMhz).map(megahertz -> {
            List<String> alike = Presets.NAMES.stream()
                    .filter(name -> fits(Presets.get(name)))
                    .toList();
            return "the export shows "
                    + majority(coreCounts).map(cores -> cores + " cores at ").orElse("a clock of ")
                    + Quantity.FREQUENCY.format(megahertz * 1e6)
                    + (alike.isEmpty() ? "" : ", like " + String.join(" or ", alike));
        });
    }

    private boolean fits(Chip chip) {
        double clockMhz = chip.get(Figure.FREQUENCY) / 1e6;
        return majority(coreCounts).stream().allMatch(cores -> cores == chip.cores())
                && majority(clocksMhz).stream().allMatch(megahertz -> Math.abs(megahertz - clockMhz) < CLOCK_STEP_MHZ);
    }

    /** A task with more blocks than cores gives other figures, so only what most rows say counts. */
    private static Optional<Long> majority(List<Long> votes) {
        return votes.stream()
                .sorted()
                .skip(votes.size() / 2)
                .findFirst()
                .filter(median -> 2 * Collections.frequency(votes, median) > votes.size());
    }
}
