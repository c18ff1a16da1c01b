package aicsim.bench;

import aicsim.input.Documents;
import aicsim.input.Fields;
import aicsim.input.Value;
import aicsim.scenario.Overrides;
import aicsim.scenario.Scenario;
import aicsim.scenario.ScenarioReader;
import java.nio.file.Path;

/** The scenarios that are benchmarked, by name. Each is in {@code workloads.yaml}, or in a file that it names. */
final class Workloads {
    private Workloads() {}

    static Scenario named(String name) {
        Fields all = Documents.yaml("workloads.yaml", Documents.resource(Workloads.class, "workloads.yaml"))
                .asFields();
        Value scenario = all.require(name);
        ScenarioReader reader = new ScenarioReader(Overrides.NONE);
        return scenario.isText()
                ? reader.read(Path.of(scenario.asText()))
                : reader.read(scenario.asFields(), Path.of(""));
    }
}
