package aicsim.hardware.chip;

import aicsim.input.Names;
import aicsim.input.Quantity;
import aicsim.input.Value;
import java.util.List;
import java.util.Optional;

/**
 * The chip that a platform INI describes. Cores, clock and buffers are the file's. Its memory rates are known to
 * mislead, so bandwidths come from the nearest preset, as do the calibrated constants.
 */
final class PlatformChip {
    private static final String VERSION = "version";
    private static final String SOC = "SoCInfo";
    private static final String CORE = "AICoreSpec";
    private static final String RATES = "AICoreMemoryRates";

    private final PlatformIni ini;
    private final String name;
    private final Family family;
    private final int cores;
    private final double frequency;

    PlatformChip(PlatformIni ini) {
        this.ini = ini;
        this.name = ini.require(VERSION, "SoC_version").asText();
        this.family = family();
        this.cores = (int) Figure.CORES.read(ini.require(SOC, "ai_core_cnt"));
        this.frequency = Math.rint(megahertz(ini.require(CORE, "cube_freq")) * 1e6);
    }

    Chip read() {
        requireUsualCores();
        Optional<Double> hbmSize = ini.get(SOC, "memory_size").map(Figure.HBM_SIZE::read);
        IniRules rules = family.iniRules();
        NearestPreset.Part part = new NearestPreset.Part(name, family, cores, frequency);
        NearestPreset nearest = rules.productLines().isEmpty()
                ? NearestPreset.byHbmSize(part, hbmSize)
                : NearestPreset.byDdrRate(part, IniRules.rate(ini.require(RATES, "ddr_rate")));
        Chip preset = nearest.preset();

        Chip.Builder chip = preset.toBuilder().name(name);
        for (Parameter parameter : Parameter.all()) {
            chip.set(parameter, preset.get(parameter), NearestPreset.cite(preset, parameter));
        }
        chip.set(Figure.CORES, cores, ini.cite(SOC, "ai_core_cnt"));
        chip.set(Figure.FREQUENCY, frequency, ini.cite(CORE, "cube_freq") + otherClock(preset));
        chip.set(Figure.BW_HBM, nearest.hbm().value(), nearest.hbm().source() + implied("ddr_rate"));
        chip.set(Figure.BW_L2, nearest.l2().value(), nearest.l2().source() + implied("l2_rate"));
        hbmSize.ifPresent(size -> chip.set(Figure.HBM_SIZE, size, ini.cite(SOC, "memory_size")));
        take(chip, Figure.L2_SIZE, SOC, "l2_size");
        take(chip, Figure.L1_SIZE, CORE, "l1_size");
        take(chip, Figure.L0A_SIZE, CORE, "l0_a_size");
        take(chip, Figure.L0B_SIZE, CORE, "l0_b_size");
        take(chip, Figure.L0C_SIZE, CORE, "l0_c_size");
        take(chip, Figure.UB_SIZE, CORE, "ub_size");
        rules.trustedRates().forEach((figure, key) -> take(chip, figure, RATES, key));
        return chip.build();
    }

    /** Not by {@code SoC_version}: the part called Ascend910B is a first-generation 910. */
    private Family family() {
        Value series = ini.require(VERSION, "Short_SoC_version");
        Family named = Presets.families().stream()
                .filter(known -> known.iniRules().answersTo(series))
                .findFirst()
                .orElseThrow(() -> series.error(Names.quote(name) + " is of the family " + Names.quote(series.asText())
                        + ", which aicsim does not model; it has " + knownFamilies()));
        ini.get(VERSION, "NpuArch").ifPresent(architecture -> {
            if (!named.iniRules().answersTo(architecture)) {
                throw architecture.error(Names.quote(name) + " has the architecture "
                        + Names.quote(architecture.asText()) + ", which is not that of the family " + named);
            }
        });
        return named;
    }

    private static String knownFamilies() {
        List<String> names = Presets.families().stream()
                .flatMap(known -> known.iniRules().listedAs().stream())
                .sorted()
                .toList();
        int last = names.size() - 1;
        return String.join(", ", names.subList(0, last)) + " and " + names.get(last);
    }

    private void requireUsualCores() {
        requireCount("cube_core_cnt", cores);
        requireCount("vector_core_cnt", cores * Chip.VECTOR_CORES_PER_CORE);
        ini.get("VectorCoreSpec", "vec_freq").ifPresent(clock -> {
            if (Math.rint(megahertz(clock) * 1e6) != frequency) {
                throw clock.error("differs from cube_freq; aicsim has one clock for both");
            }
        });
    }

    private void requireCount(String key, int expected) {
        ini.get(SOC, key).ifPresent(count -> {
            if (count.asInt(0, Integer.MAX_VALUE) != expected) {
                throw count.error("must be " + expected + " to go with ai_core_cnt=" + cores
                        + ", since an AI Core is one cube core and two vector cores");
            }
        });
    }

    private void take(Chip.Builder chip, Figure figure, String section, String key) {
        chip.set(figure, figure.read(ini.require(section, key)), ini.cite(section, key));
    }

    private String otherClock(Chip preset) {
        double usual = preset.get(Figure.FREQUENCY);
        return usual == frequency ? "" : "; preset " + preset.name() + " has " + Quantity.FREQUENCY.format(usual);
    }

    private String implied(String key) {
        return ini.get(RATES, key)
                .map(rate -> "; this INI's " + key + " would give "
                        + Quantity.BANDWIDTH.format(IniRules.rate(rate) * cores * frequency))
                .orElse("");
    }

    private static double megahertz(Value clock) {
        return clock.as(Quantity.NUMBER, 10, 100_000);
    }
}
