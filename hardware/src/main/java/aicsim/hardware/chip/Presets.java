package aicsim.hardware.chip;

import aicsim.input.Documents;
import aicsim.input.Fields;
import aicsim.input.Names;
import aicsim.input.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The chips that ship with aicsim, which {@code families.yaml} lists. Each is its family's figures, the constants that
 * {@code aicsim calibrate} wrote for the family, and its own figures. A file is read when it is first needed.
 */
public final class Presets {
    public static final String DEFAULT = "Ascend950PR";

    private static final String LIKE = "like";
    private static final Map<String, String> FAMILY_BY_PRESET = index();

    public static final List<String> NAMES = List.copyOf(FAMILY_BY_PRESET.keySet());

    private static final Map<String, Family> FAMILIES = new ConcurrentHashMap<>();
    private static final Map<String, Chip> CHIPS = new ConcurrentHashMap<>();

    private Presets() {}

    /** The preset of this name, in any case and with or without "Ascend". */
    public static Optional<Chip> find(String name) {
        return NAMES.stream()
                .filter(preset -> preset.equalsIgnoreCase(name) || preset.equalsIgnoreCase("Ascend" + name))
                .findFirst()
                .map(preset -> CHIPS.computeIfAbsent(preset, Presets::load));
    }

    public static Chip get(String name) {
        return find(name).orElseThrow(() -> new IllegalArgumentException("no preset " + name));
    }

    public static List<Family> families() {
        return NAMES.stream().map(Presets::familyOf).distinct().toList();
    }

    /** The end of a message about a name that is no preset's. Another architecture's name is no slip, however near. */
    static String hint(String name) {
        for (Value other : resource("other-architectures").values()) {
            if (Names.lower(name).replaceAll("ascend|[\\s_-]", "").matches(other.key())) {
                return "that is " + other.asText() + ", another architecture, which aicsim does not model; it has "
                        + String.join(", ", NAMES);
            }
        }
        return Names.hint(name, NAMES);
    }

    static List<Chip> of(Family family) {
        return NAMES.stream()
                .filter(preset -> familyOf(preset).equals(family))
                .map(Presets::get)
                .toList();
    }

    private static Family familyOf(String preset) {
        return FAMILIES.computeIfAbsent(
                Objects.requireNonNull(FAMILY_BY_PRESET.get(preset)), name -> new Family(name, resource(name)));
    }

    private static Chip load(String name) {
        Family family = familyOf(name);
        Chip common = ChipReader.overlay(new Chip.Builder(name, family).build(), family.figures());
        Chip calibrated = ChipReader.overlay(
                common, resource(family + "-calibrated").without(List.of("version", "base", "name")));
        return withOwnFigures(calibrated, name);
    }

    private static Chip withOwnFigures(Chip common, String preset) {
        Fields own = resource(preset);
        Chip base = own.text(LIKE).map(other -> withOwnFigures(common, other)).orElse(common);
        return ChipReader.overlay(base, own.without(List.of(LIKE)));
    }

    private static Map<String, String> index() {
        Map<String, String> familyByPreset = new LinkedHashMap<>();
        for (Value family : resource("families").values()) {
            family.asList().forEach(preset -> familyByPreset.put(preset.asText(), family.key()));
        }
        return familyByPreset;
    }

    private static Fields resource(String name) {
        String file = name + ".yaml";
        return Documents.yaml(file, Documents.resource(Presets.class, file)).asFields();
    }
}
