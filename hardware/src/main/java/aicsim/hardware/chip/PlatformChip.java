package aicsim.hardware.chip;

import aicsim.input.Names;
import aicsim.input.Quantity;
import aicsim.input.Value;
import java.util.Map;
import java.util.Optional;

/**
 * The chip that a platform INI describes. Cores, clock and buffers are the file's. Its memory rates are known to
 * mislead, so bandwidths come from the preset of the part's tier, as do the calibrated constants.
 */
final class PlatformChip {
    private static final String VERSION = "version";
    private static final String SOC = "SoCInfo";
    private static final String CORE = "AICoreSpec";
    private static final String RATES = "AICoreMemoryRates";

    /** By {@code Short_SoC_version} or {@code NpuArch}. The 950 was Ascend910_95 until January 2026. */
    private static final Map<String, Family> FAMILIES = Map.of(
            "ascend910b", Family.ASCEND910B,
            "ascend910_93", Family.ASCEND910B,
            "2201", Family.ASCEND910B,
            "ascend950", Family.ASCEND950,
            "ascend910_95", Family.ASCEND950,
            "3510", Family.ASCEND950);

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
        NearestPreset tier = family == Family.ASCEND950
                ? NearestPreset.of950(name, cores, rate(ini.require(RATES, "ddr_rate")))
                : NearestPreset.of910(cores, frequency, hbmSize);

        Chip.Builder chip = tier.preset().toBuilder().name(name);
        for (Parameter parameter : Parameter.all()) {
            chip.set(parameter, tier.preset().get(parameter), NearestPreset.cite(tier.preset(), parameter));
        }
        chip.set(Figure.CORES, cores, ini.cite(SOC, "ai_core_cnt"));
        chip.set(Figure.FREQUENCY, frequency, ini.cite(CORE, "cube_freq") + otherClock(tier.preset()));
        chip.set(Figure.BW_HBM, tier.hbm().value(), tier.hbm().source() + implied("ddr_rate"));
        chip.set(Figure.BW_L2, tier.l2().value(), tier.l2().source() + implied("l2_rate"));
        hbmSize.ifPresent(size -> chip.set(Figure.HBM_SIZE, size, ini.cite(SOC, "memory_size")));
        take(chip, Figure.L2_SIZE, SOC, "l2_size");
        take(chip, Figure.L1_SIZE, CORE, "l1_size");
        take(chip, Figure.L0A_SIZE, CORE, "l0_a_size");
        take(chip, Figure.L0B_SIZE, CORE, "l0_b_size");
        take(chip, Figure.L0C_SIZE, CORE, "l0_c_size");
        take(chip, Figure.UB_SIZE, CORE, "ub_size");
        // The INIs of A2 and A3 state twice the rates that the vendor documents and measures.
        if (family == Family.ASCEND950) {
            take(chip, Figure.L0A_BYTES_PER_CYCLE, RATES, "l1_to_l0_a_rate");
            take(chip, Figure.L0B_BYTES_PER_CYCLE, RATES, "l1_to_l0_b_rate");
            take(chip, Figure.UB_BYTES_PER_CYCLE, RATES, "l0_c_to_ub_rate");
        }
        return chip.build();
    }

    /** Not by {@code SoC_version}: the part called Ascend910B is a first-generation 910. */
    private Family family() {
        Value series = ini.require(VERSION, "Short_SoC_version");
        Family named = FAMILIES.get(Names.lower(series.asText()));
        if (named == null) {
            throw series.error(Names.quote(name) + " is of the family " + Names.quote(series.asText())
                    + ", which aicsim does not model; it has Ascend910B (A2), Ascend910_93 (A3) and Ascend950");
        }
        ini.get(VERSION, "NpuArch").ifPresent(architecture -> {
            if (FAMILIES.get(architecture.asText()) != named) {
                throw architecture.error(Names.quote(name) + " has the architecture "
                        + Names.quote(architecture.asText()) + ", which is not that of the family " + named);
            }
        });
        return named;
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
                        + Quantity.BANDWIDTH.format(rate(rate) * cores * frequency))
                .orElse("");
    }

    private static double megahertz(Value clock) {
        return clock.as(Quantity.NUMBER, 10, 100_000);
    }

    private static double rate(Value bytesPerCycle) {
        return bytesPerCycle.as(Quantity.NUMBER, 1, 0x1p16);
    }
}
