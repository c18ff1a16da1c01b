package aicsim.hardware.chip;

import aicsim.hardware.chip.IniRules.DdrRate;
import aicsim.hardware.chip.IniRules.ProductLine;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The preset that is nearest to a part, and the bandwidths that the part is taken to have. */
record NearestPreset(Chip preset, Bandwidth hbm, Bandwidth l2) {
    /** In bytes per second. */
    record Bandwidth(double value, String source) {}

    /** A chip as its platform INI introduces it. */
    record Part(String name, Family family, int cores, double frequency) {
        /** Orders presets by how near their cores are, and then their clock; its namesake wins a tie. */
        Comparator<Chip> nearestFirst() {
            return Comparator.<Chip>comparingInt(chip -> Math.abs(chip.cores() - cores))
                    .thenComparingDouble(chip -> Math.abs(chip.get(Figure.FREQUENCY) - frequency))
                    .thenComparing(chip -> !chip.name().equalsIgnoreCase(name));
        }
    }

    /** In a family with product lines, {@code ddr_rate} tells which memory is fitted. */
    static NearestPreset byDdrRate(Part part, double ddrRate) {
        ProductLine line = productLine(part, ddrRate);
        Chip preset = Presets.of(part.family()).stream()
                .filter(chip -> line.includes(chip.name()))
                .min(part.nearestFirst())
                .orElseThrow();
        DdrRate known = line.ddrRates().stream()
                .filter(rate -> rate.bytesPerCycle() == ddrRate)
                .findFirst()
                .orElse(line.fullMemory());
        Bandwidth hbm = scaled(Presets.get(known.preset()), Figure.BW_HBM, ddrRate / known.bytesPerCycle(), "ddr_rate");
        return new NearestPreset(preset, hbm, l2Of(part, preset));
    }

    /** In any other, the size of HBM tells its stacks. */
    static NearestPreset byHbmSize(Part part, Optional<Double> hbmSize) {
        List<Chip> presets = Presets.of(part.family());
        Chip preset = presets.stream().min(part.nearestFirst()).orElseThrow();
        double size = hbmSize.orElse(preset.get(Figure.HBM_SIZE));
        Chip sameMemory = presets.stream()
                .min(Comparator.<Chip>comparingDouble(chip -> Math.abs(chip.get(Figure.HBM_SIZE) - size))
                        .thenComparing(part.nearestFirst()))
                .orElseThrow();
        return new NearestPreset(preset, unscaled(sameMemory, Figure.BW_HBM), l2Of(part, preset));
    }

    static String cite(Chip preset, Parameter parameter) {
        return "preset " + preset.name() + " (" + preset.source(parameter.key()) + ")";
    }

    /** The line that the part is named for, or else the slowest that reaches its rate, or else the fastest. */
    private static ProductLine productLine(Part part, double ddrRate) {
        List<ProductLine> lines = part.family().iniRules().productLines();
        return lines.stream()
                .filter(line -> line.includes(part.name()))
                .findFirst()
                .or(() -> lines.stream()
                        .filter(line -> line.fullMemory().bytesPerCycle() >= ddrRate)
                        .findFirst())
                .orElse(lines.get(lines.size() - 1));
    }

    private static Bandwidth l2Of(Part part, Chip preset) {
        return switch (part.family().iniRules().l2Scaling()) {
            case CORES -> scaled(preset, Figure.BW_L2, Math.min(1, (double) part.cores() / preset.cores()), "cores");
            case CORES_AND_CLOCK ->
                scaled(
                        preset,
                        Figure.BW_L2,
                        part.cores() * part.frequency() / (preset.cores() * preset.get(Figure.FREQUENCY)),
                        "cores x clock");
        };
    }

    private static Bandwidth unscaled(Chip preset, Figure figure) {
        return new Bandwidth(preset.get(figure), cite(preset, figure));
    }

    private static Bandwidth scaled(Chip preset, Figure figure, double factor, String by) {
        return factor == 1
                ? unscaled(preset, figure)
                : new Bandwidth(
                        Math.rint(preset.get(figure) * factor),
                        "assumed: that of preset " + preset.name() + ", scaled by " + by);
    }
}
