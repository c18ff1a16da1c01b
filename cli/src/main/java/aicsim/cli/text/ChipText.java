package aicsim.cli.text;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Constant;
import aicsim.hardware.chip.DataType;
import aicsim.hardware.chip.Figure;
import aicsim.hardware.chip.Parameter;
import aicsim.hardware.chip.Presets;
import aicsim.hardware.chip.Timing;
import aicsim.input.Names;
import aicsim.input.Quantity;
import aicsim.result.Decimals;
import java.util.List;
import java.util.stream.Collectors;

/** Chips as text. */
public final class ChipText {
    private ChipText() {}

    public static String list(List<Chip> chips) {
        TextTable table = new TextTable(
                "lrrrrrlr", "chip", "cores", "clock", "bw_hbm", "bw_l2", "l2_size", "l2_sharing", "Cube bf16 TFLOPS");
        for (Chip chip : chips) {
            table.add(
                    chip.name() + (chip.name().equals(Presets.DEFAULT) ? " (default)" : ""),
                    value(chip, Figure.CORES),
                    value(chip, Figure.FREQUENCY),
                    value(chip, Figure.BW_HBM),
                    value(chip, Figure.BW_L2),
                    value(chip, Figure.L2_SIZE),
                    Names.of(chip.l2Sharing()),
                    tflops(chip, DataType.BF16));
        }
        return table.toString();
    }

    public static String of(Chip chip) {
        TextTable figures = new TextTable("lrl", "figure", "value", "source");
        for (Figure figure : Figure.values()) {
            figures.add(figure.key(), value(chip, figure), chip.source(figure.key()));
        }
        figures.add("l2_sharing", Names.of(chip.l2Sharing()), chip.source("l2_sharing"));
        figures.add("bw_l2_pc", Quantity.BANDWIDTH.format(chip.l2BandwidthPerCore()), "derived: bw_l2 / cores");

        TextTable constants = new TextTable("lrl", "constant of calibrated timing", "value", "source");
        for (Constant constant : Constant.all()) {
            constants.add(constant.key(), value(chip, constant), chip.source(constant.key()));
        }
        String peaks = chip.family().cubeTypes().stream()
                .map(type -> type + " " + tflops(chip, type))
                .collect(Collectors.joining(", "));
        return Text.printable(chip.name()) + ", of the " + chip.family() + " family\n\n" + figures + "\n"
                + Text.paragraph("Cube TFLOPS, derived from cores and clock: " + peaks) + "\n" + constants
                + ranges(chip);
    }

    private static String ranges(Chip chip) {
        if (chip.ranges().isEmpty()) {
            return "\nThe chip has no ranges, so its times are unchecked.\n";
        }
        TextTable table = new TextTable("llrr", "op", "length", "low", "high");
        chip.ranges()
                .forEach(range -> table.add(
                        range.op(),
                        Names.of(range.length()),
                        ErrorTable.signed(range.low() - 1),
                        ErrorTable.signed(range.high() - 1)));
        return "\nRanges around the simulated time, in which 8 in 10 real kernels fall\n" + table;
    }

    /** One line that says what a run was made on. */
    public static String headline(Chip chip, Timing timing) {
        return Text.printable(chip.name()) + ": " + Text.count(chip.cores(), "core") + " at "
                + value(chip, Figure.FREQUENCY)
                + ", HBM " + value(chip, Figure.BW_HBM) + ", L2 " + value(chip, Figure.BW_L2) + " "
                + Names.of(chip.l2Sharing()) + ", " + Names.of(timing) + " timing\n";
    }

    private static String value(Chip chip, Parameter parameter) {
        return parameter.quantity().format(chip.get(parameter));
    }

    private static String tflops(Chip chip, DataType type) {
        return Decimals.fixed(chip.cubeFlops(type) / 1e12, 1);
    }
}
