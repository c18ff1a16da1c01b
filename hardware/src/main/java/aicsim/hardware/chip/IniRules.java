package aicsim.hardware.chip;

import aicsim.input.Fields;
import aicsim.input.Names;
import aicsim.input.Quantity;
import aicsim.input.Value;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * How to read the platform INIs of one family: the {@code ini} section of its data file.
 *
 * @param names its values of {@code Short_SoC_version} and {@code NpuArch}
 * @param listedAs what a message calls it
 * @param trustedRates the figures that are taken from the INI's memory rates, each with its key there
 * @param productLines slowest first; none if {@code ddr_rate} does not tell which memory is fitted
 */
record IniRules(
        List<String> names,
        List<String> listedAs,
        Map<Figure, String> trustedRates,
        List<ProductLine> productLines,
        L2Scaling l2Scaling) {
    /** How L2's bandwidth differs from the nearest preset's. */
    enum L2Scaling {
        /** It falls with fewer cores, and does not rise with more. */
        CORES,
        CORES_AND_CLOCK
    }

    /** The {@code ddr_rate} that the INI of a preset states. */
    record DdrRate(String preset, double bytesPerCycle) {}

    /** The parts that have one kind of memory, and {@code mark} in their names. */
    record ProductLine(String mark, List<DdrRate> ddrRates) {
        boolean includes(String chipName) {
            return Names.lower(chipName).contains(Names.lower(mark));
        }

        DdrRate fullMemory() {
            return ddrRates.get(0);
        }
    }

    static IniRules read(Fields section) {
        section.allowOnly(List.of("names", "listed_as", "trusted_rates", "product_lines", "l2_scales_with"));
        Map<Figure, String> trustedRates = new EnumMap<>(Figure.class);
        for (Value rate : entries(section, "trusted_rates")) {
            trustedRates.put(
                    Value.text(rate.place(), "trusted_rates", rate.key()).asChoice(Figure.class), rate.asText());
        }
        return new IniRules(
                texts(section.require("names")),
                texts(section.require("listed_as")),
                trustedRates,
                entries(section, "product_lines").stream()
                        .map(IniRules::productLine)
                        .toList(),
                section.require("l2_scales_with").asChoice(L2Scaling.class));
    }

    /** One of an INI's memory rates, in bytes per core and cycle. */
    static double rate(Value bytesPerCycle) {
        return bytesPerCycle.as(Quantity.NUMBER, 1, 0x1p16);
    }

    boolean answersTo(Value name) {
        return names.stream().anyMatch(name.asText()::equalsIgnoreCase);
    }

    private static ProductLine productLine(Value line) {
        return new ProductLine(
                line.key(),
                line.asFields().values().stream()
                        .map(rate -> new DdrRate(rate.key(), rate(rate)))
                        .toList());
    }

    private static List<Value> entries(Fields section, String key) {
        return section.get(key).map(mapping -> mapping.asFields().values()).orElse(List.of());
    }

    private static List<String> texts(Value list) {
        return list.asList().stream().map(Value::asText).toList();
    }
}
