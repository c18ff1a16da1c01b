package aicsim.hardware.chip;

import aicsim.input.Names;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** The preset that is nearest to a part, and the bandwidths that the part is taken to have. */
record NearestPreset(Chip preset, Bandwidth hbm, Bandwidth l2) {
    /** In bytes per second. */
    record Bandwidth(double value, String source) {}

    /** On 950, {@code ddr_rate} follows the memory that is fitted, whatever the cores and the clock. */
    private static final double PR_RATE = 31;

    private static final double SMALL_PR_RATE = 27;
    private static final double DT_RATE = 80;

    static NearestPreset of950(String name, int cores, double ddrRate) {
        String lower = Names.lower(name);
        boolean isDt = lower.contains("950dt") || (!lower.contains("950pr") && ddrRate > PR_RATE);
        String series = isDt ? "Ascend950DT" : "Ascend950PR";
        Chip preset = presets(series)
                .min(Comparator.comparingInt(chip -> Math.abs(chip.cores() - cores)))
                .orElseThrow();
        Bandwidth hbm = !isDt && ddrRate == SMALL_PR_RATE
                ? scaled(Presets.get("Ascend950PR_C28"), Figure.BW_HBM, 1, "")
                : scaled(Presets.get(series), Figure.BW_HBM, ddrRate / (isDt ? DT_RATE : PR_RATE), "ddr_rate");
        return new NearestPreset(
                preset, hbm, scaled(preset, Figure.BW_L2, Math.min(1, (double) cores / preset.cores()), "cores"));
    }

    /** An A3 INI describes one die, which has a twin among the A2 parts. The size of HBM tells its stacks. */
    static NearestPreset of910(int cores, double frequency, Optional<Double> hbmSize) {
        Comparator<Chip> likeness = Comparator.<Chip>comparingInt(chip -> Math.abs(chip.cores() - cores))
                .thenComparingDouble(chip -> Math.abs(chip.get(Figure.FREQUENCY) - frequency));
        Chip preset = presets("Ascend910B").min(likeness).orElseThrow();
        double size = hbmSize.orElse(preset.get(Figure.HBM_SIZE));
        Chip sameMemory = presets("Ascend910B")
                .min(Comparator.<Chip>comparingDouble(chip -> Math.abs(chip.get(Figure.HBM_SIZE) - size))
                        .thenComparing(likeness))
                .orElseThrow();
        double pace = cores * frequency / (preset.cores() * preset.get(Figure.FREQUENCY));
        return new NearestPreset(
                preset, scaled(sameMemory, Figure.BW_HBM, 1, ""), scaled(preset, Figure.BW_L2, pace, "cores x clock"));
    }

    static String cite(Chip preset, Parameter parameter) {
        return "preset " + preset.name() + " (" + preset.source(parameter.key()) + ")";
    }

    private static Stream<Chip> presets(String series) {
        return Presets.NAMES.stream().filter(name -> name.startsWith(series)).map(Presets::get);
    }

    private static Bandwidth scaled(Chip preset, Figure figure, double factor, String by) {
        return factor == 1
                ? new Bandwidth(preset.get(figure), cite(preset, figure))
                : new Bandwidth(
                        Math.rint(preset.get(figure) * factor),
                        "assumed: that of preset " + preset.name() + ", scaled by " + by);
    }
}
