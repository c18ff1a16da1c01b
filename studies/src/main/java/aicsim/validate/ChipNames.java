package aicsim.validate;

import aicsim.input.Documents;
import aicsim.input.Names;
import aicsim.input.Place;
import aicsim.input.Value;
import aicsim.scenario.ChipCache;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The chips that the user says a table's names stand for. Names match in any case, with or without "Ascend". */
public final class ChipNames {
    private static final Place OPTION = Place.of("--chip-for");

    private final Map<String, Value> chips = new LinkedHashMap<>();

    /** Reads {@code NAME=CHIP} arguments, and refuses a chip that there is not. */
    public ChipNames(List<String> arguments, ChipCache cache) {
        for (String argument : arguments) {
            String[] parts = argument.split("=", 2);
            if (parts.length < 2 || parts[0].isBlank() || parts[1].isBlank()) {
                throw OPTION.error("expected NAME=CHIP, such as A3=Ascend910_9382, not " + Names.quote(argument));
            }
            Value chip = Documents.structured(Value.text(OPTION, parts[0].strip(), parts[1]));
            cache.read(chip, Path.of(""));
            if (chips.put(fold(parts[0]), chip) != null) {
                throw chip.error("is given twice");
            }
        }
    }

    Optional<Value> chipFor(String name) {
        return Optional.ofNullable(chips.get(fold(name))).map(chip -> chip.under(ServingColumns.CHIP));
    }

    /** One for each name that is none of these. */
    List<String> warnings(List<String> namesInTables) {
        Map<String, Value> idle = new LinkedHashMap<>(chips);
        namesInTables.forEach(name -> idle.remove(fold(name)));
        return idle.values().stream()
                .map(chip -> OPTION + " has no effect for " + Names.quote(chip.key()) + ", which is no row's chip")
                .toList();
    }

    private static String fold(String name) {
        return Measurement.fold(name).replaceAll("ascend|\\s", "");
    }
}
