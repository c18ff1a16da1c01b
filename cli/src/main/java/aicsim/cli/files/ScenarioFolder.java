package aicsim.cli.files;

import aicsim.cli.json.Json;
import aicsim.hardware.chip.Presets;
import aicsim.scenario.Scenario;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** A folder of scenario files, each of which replays by itself. */
public final class ScenarioFolder {
    private static final Pattern WORST_CASE = Pattern.compile("worst-\\d+\\.yaml");

    private final OutputFolder folder;

    public ScenarioFolder(Path folder) {
        this.folder = new OutputFolder(folder);
        this.folder.reserveExisting(WORST_CASE);
    }

    public void write(String name, Scenario scenario) {
        Map<String, Object> plain = scenario.toPlain();
        Presets.find(scenario.chip().name())
                .filter(scenario.chip()::equals)
                .ifPresent(preset -> plain.put("chip", preset.name()));
        DumperOptions options = new DumperOptions();
        options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        Yaml yaml = new Yaml(options);
        // By way of JSON, whose numbers are plain; the library would tag ours with their Java types.
        Object tree = yaml.load(Json.text(plain));
        folder.write(name + ".yaml", out -> out.write(yaml.dump(tree)));
    }
}
