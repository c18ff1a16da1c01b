package aicsim.hardware.chip;

import aicsim.input.Documents;
import aicsim.input.Fields;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The chips that ship with aicsim. Each is its family's figures, the constants that {@code aicsim calibrate} wrote for
 * the family, and its own figures. */
public final class Presets {
    public static final String DEFAULT = "Ascend950PR";

    public static final List<String> NAMES = List.of(
            "Ascend950PR",
            "Ascend950PR_C28",
            "Ascend950DT",
            "Ascend950DT_C32",
            "Ascend950DT_C28",
            "Ascend910B1",
            "Ascend910B2",
            "Ascend910B3",
            "Ascend910B4");

    private static final Map<String, Chip> LOADED = new ConcurrentHashMap<>();

    private Presets() {}

    /** The preset of this name, in any case and with or without "Ascend". */
    public static Optional<Chip> find(String name) {
        return NAMES.stream()
                .filter(preset -> preset.equalsIgnoreCase(name) || preset.equalsIgnoreCase("Ascend" + name))
                .findFirst()
                .map(preset -> LOADED.computeIfAbsent(preset, Presets::load));
    }

    public static Chip get(String name) {
        return find(name).orElseThrow(() -> new IllegalArgumentException("no preset " + name));
    }

    private static Chip load(String name) {
        Fields own = resource(name);
        Family family = own.require("family").asChoice(Family.class);
        Chip common = ChipReader.overlay(new Chip.Builder(name, family).build(), resource(family.toString()));
        Chip calibrated = ChipReader.overlay(
                common, resource(family + "-calibrated").without(List.of("version", "base", "name")));
        return ChipReader.overlay(calibrated, own.without(List.of("family")));
    }

    private static Fields resource(String name) {
        return Documents.yaml(name, Documents.resource(Presets.class, name + ".yaml"))
                .asFields();
    }
}
