package aicsim.validate;

import static aicsim.validate.ServingColumns.CHIP;
import static aicsim.validate.ServingColumns.CONCURRENCY;
import static aicsim.validate.ServingColumns.COUNT;
import static aicsim.validate.ServingColumns.GRAPH;
import static aicsim.validate.ServingColumns.INPUT;
import static aicsim.validate.ServingColumns.MODE;
import static aicsim.validate.ServingColumns.MODEL;
import static aicsim.validate.ServingColumns.OUTPUT;
import static aicsim.validate.ServingColumns.RATE;
import static aicsim.validate.ServingColumns.SERVE;
import static aicsim.validate.ServingColumns.SPECULATIVE;
import static aicsim.validate.ServingColumns.TRACE;

import aicsim.hardware.chip.Presets;
import aicsim.input.Documents;
import aicsim.input.Fields;
import aicsim.input.Names;
import aicsim.input.Value;
import aicsim.scenario.Overrides;
import aicsim.scenario.Scenario;
import aicsim.scenario.ScenarioReader;
import aicsim.serve.ServeKeys;
import aicsim.table.Row;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A row of a table of serving runs, whose cells are sound. It may still say too little to be simulated.
 *
 * @param cells the row's settings, by their keys in {@code --set}
 * @param folder where its paths start from
 */
record ServingRow(ServingMeasurement measurement, Row row, Map<String, Value> cells, Path folder) {
    private static final Set<String> NO = Set.of("", "no", "none", "false", "off", "0");

    /** The row's scenario. An InputException gives every reason why it has none. */
    Scenario scenario(ScenarioReader reader, ConfigFolder configs, ChipNames chips) {
        Overrides given = reader.overrides()
                .and(new Overrides(chips.chipFor(row.text(CHIP)).stream().toList()));
        List<String> reasons = new ArrayList<>(notModelled());
        Map<String, Value> own = new LinkedHashMap<>(cells);
        if (given.sets(TRACE)) {
            own.keySet().removeAll(Set.of(INPUT, OUTPUT));
        }
        Value model = own.get(MODEL);
        if (model != null && !given.sets(MODEL) && !isSpeltOut(model)) {
            List<Path> found = configs.find(model.asText());
            if (found.size() == 1) {
                own.put(
                        MODEL,
                        Value.text(
                                model.place(),
                                MODEL,
                                found.get(0).toAbsolutePath().toString()));
            } else {
                reasons.add((found.isEmpty() ? "no config" : "several configs") + " for " + Names.quote(model.asText())
                        + " in " + configs);
            }
        }
        Value chip = own.get(CHIP);
        if (chip != null
                && !given.sets(CHIP)
                && !isSpeltOut(chip)
                && Presets.find(chip.asText()).isEmpty()) {
            reasons.add("chip " + Names.quote(chip.asText()) + " is no single preset (give --chip-for)");
        }
        List<String> missing = missing(given);
        if (!missing.isEmpty()) {
            reasons.add("no " + String.join(", ", missing));
        }
        if (!reasons.isEmpty()) {
            throw row.place().error(String.join("; ", reasons));
        }
        return read(own, reader.with(given));
    }

    private List<String> notModelled() {
        List<String> reasons = new ArrayList<>();
        String mode = row.text(MODE).strip();
        if (!mode.isEmpty() && !ServingColumns.GRAPH_BY_MODE.containsKey(Names.lower(mode))) {
            reasons.add("mode " + Names.quote(mode) + " is not modelled, only eager and graph");
        }
        if (!NO.contains(Names.lower(row.text(SPECULATIVE).strip()))) {
            reasons.add("speculative decoding is not modelled");
        }
        return reasons;
    }

    /** What no default can stand in for. */
    private List<String> missing(Overrides given) {
        List<String> missing = new ArrayList<>();
        boolean hasRequests = has(TRACE, given) || given.sets(SERVE + ServeKeys.REQUESTS);
        Stream.concat(
                        Stream.of(MODEL, CHIP, SERVE + ServeKeys.TP),
                        hasRequests ? Stream.empty() : Stream.of(INPUT, OUTPUT, COUNT))
                .filter(key -> !has(key, given))
                .map(ServingColumns::usualName)
                .forEach(missing::add);
        if (!hasRequests && !has(RATE, given) && !has(CONCURRENCY, given)) {
            missing.add("concurrency or rate");
        }
        if (!has(GRAPH, given) && row.text(MODE).isBlank()) {
            missing.add(MODE);
        }
        if (measurement.figures().isEmpty()) {
            missing.add("measured figure");
        }
        return missing;
    }

    private boolean has(String key, Overrides given) {
        return given.sets(key) ? given.get(key).isPresent() : cells.containsKey(key);
    }

    /** As a mapping or a file, and not by a name. */
    private boolean isSpeltOut(Value value) {
        if (!value.isText()) {
            return true;
        }
        Path path = Documents.resolve(folder, value);
        return Files.isRegularFile(path) || Files.isRegularFile(path.resolve(ConfigFolder.CONFIG));
    }

    private Scenario read(Map<String, Value> settings, ScenarioReader reader) {
        Fields document = Fields.of(row.place(), Map.of("serve", Map.of()));
        List<Value> chipChanges = new ArrayList<>();
        for (Value setting : settings.values()) {
            if (Overrides.isChipKey(setting.key())) {
                chipChanges.add(setting);
            } else {
                document = document.withAt(setting.key(), setting);
            }
        }
        return reader.with(new Overrides(chipChanges).and(reader.overrides())).read(document, folder);
    }
}
