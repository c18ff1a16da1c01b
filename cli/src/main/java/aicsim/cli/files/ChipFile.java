package aicsim.cli.files;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Constant;
import aicsim.hardware.chip.ErrorRange;
import aicsim.hardware.chip.Parameter;
import aicsim.hardware.chip.Presets;
import aicsim.input.Formats;
import aicsim.input.Names;
import aicsim.input.Quantity;
import aicsim.result.Decimals;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;

/** A chip as a file that depends on no other: its preset, the figures that differ from it, every constant, and the ranges. */
public final class ChipFile {
    private ChipFile() {}

    public static String text(Chip chip) {
        Chip preset = Presets.get(chip.preset());
        StringBuilder values = new StringBuilder("# Written by aicsim calibrate.\nversion: " + Formats.VERSION
                + "\nbase: " + chip.preset() + "\nname: " + quoted(chip.name()) + "\n");
        StringBuilder sources = new StringBuilder("\nsources:\n");
        if (chip.l2Sharing() != preset.l2Sharing()) {
            values.append("l2_sharing: " + Names.of(chip.l2Sharing()) + "\n");
            sources.append("  l2_sharing: " + quoted(chip.source("l2_sharing")) + "\n");
        }
        for (Parameter parameter : Parameter.all()) {
            if (parameter instanceof Constant || chip.get(parameter) != preset.get(parameter)) {
                values.append(parameter.key() + ": " + exact(parameter, chip.get(parameter))
                        + (parameter instanceof Constant constant ? "  # " + constant.meaning() : "") + "\n");
                sources.append("  " + parameter.key() + ": " + quoted(chip.source(parameter.key())) + "\n");
            }
        }
        return values + ranges(chip) + sources;
    }

    private static String ranges(Chip chip) {
        StringBuilder text = new StringBuilder("\nranges:" + (chip.ranges().isEmpty() ? " []" : "")
                + "  # 8 in 10 real kernels take from low to high times their simulated time\n");
        for (ErrorRange range : chip.ranges()) {
            text.append("  - {op: " + range.op() + ", length: " + Names.of(range.length()) + ", low: "
                    + Decimals.plain(range.low()) + ", high: " + Decimals.plain(range.high()) + "}\n");
        }
        return text.toString();
    }

    private static String exact(Parameter parameter, double value) {
        return parameter.quantity() == Quantity.BANDWIDTH
                ? Decimals.plain(value / 1e9) + "GB/s"
                : Decimals.plain(value);
    }

    private static String quoted(String text) {
        return ScenarioYaml.quoted(text, ScalarStyle.DOUBLE_QUOTED);
    }
}
