package aicsim.cli;

import aicsim.cli.files.OutputFile;
import aicsim.cli.files.ScenarioYaml;
import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.Presets;
import aicsim.hardware.chip.Timing;
import aicsim.input.Documents;
import aicsim.input.Formats;
import aicsim.input.Names;
import aicsim.input.Place;
import aicsim.input.Value;
import aicsim.scenario.Overrides;
import aicsim.scenario.ScenarioKeys;
import aicsim.scenario.ScenarioReader;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Where an import is written, and for which chip. */
record ImportTarget(Path input, Optional<Path> out, ScenarioReader reader) {
    ImportTarget {
        reader.overrides().requireKnown();
        if (out.isPresent()) {
            // A model's file is written last, so try the path now, once the chip's files are known.
            reader.chip();
            new OutputFile(out.get()).close();
        }
    }

    /** Refuses any setting but these and the chip's, since the written file would lack it. */
    void allowSettings(String... keys) {
        for (Value value : reader.overrides().values()) {
            if (!value.key().equals("chip")
                    && !Overrides.isChipKey(value.key())
                    && !List.of(keys).contains(value.key())) {
                throw value.error("import does not take this key; set it when you run what import writes");
            }
        }
    }

    boolean isScenario() {
        return out.filter(path -> Names.lower(path.toString()).matches("(?s).*\\.ya?ml"))
                .isPresent();
    }

    Chip chip() {
        return reader.chip();
    }

    boolean namesChip() {
        return reader.overrides().get("chip").isPresent();
    }

    /** The chip as the written file has to name it: a preset, a path from that file's folder, or a mapping. */
    Object chipEntry() {

        Value given = reader.overrides().get("chip").orElse(Value.text(Place.of(""), "chip", Presets.DEFAULT));
        if (given.isMapping()) {
            return chip().toPlain();
        }
        Map<String, Object> changes = new LinkedHashMap<>();
        Object base = Presets.find(given.asText()).map(Chip::name).orElseGet(() -> pathOf(given));
        changes.put("base", base);
        reader.overrides().values().stream()
                .filter(value -> Overrides.isChipKey(value.key()))
                .forEach(value -> changes.put(value.key().substring(value.key().indexOf('.') + 1), value.toPlain()));
        return changes.size() == 1 ? base : changes;
    }

    private String pathOf(Value chipFile) {
        Path file = Documents.resolve(Path.of(""), chipFile);
        return file.isAbsolute() || out.isEmpty()
                ? file.toAbsolutePath().toString()
                : Documents.folderOf(out.get())
                        .toAbsolutePath()
                        .normalize()
                        .relativize(file.toAbsolutePath().normalize())
                        .toString();
    }

    /** The start of a scenario file. */
    ScenarioYaml scenario(String title) {
        ScenarioYaml yaml = new ScenarioYaml()
                .line("", title)
                .line("version: " + Formats.VERSION, "")
                .line("chip: " + ScenarioYaml.flow(chipEntry()), "");
        reader.overrides()
                .get("timing")
                .ifPresent(timing -> yaml.line("timing: " + Names.of(timing.asChoice(Timing.class)), ""));
        reader.overrides()
                .get(ScenarioKeys.FIDELITY)
                .ifPresent(fidelity -> yaml.line("fidelity: " + Names.of(fidelity), ""));
        return yaml;
    }
}
