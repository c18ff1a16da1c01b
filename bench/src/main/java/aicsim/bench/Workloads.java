package aicsim.bench;

import aicsim.input.Documents;
import aicsim.input.Fields;
import aicsim.scenario.Overrides;
import aicsim.scenario.Scenario;
import aicsim.scenario.ScenarioReader;
import java.nio.file.Path;

/** The scenarios that are benchmarked, by name. They are in {@code workloads.yaml}. */
final class Workloads {
    private Workloads() {}

    static Scenario named(String name) {
        Fields all = Documents.yaml("workloads.yaml", Documents.resource(Workloads.class, "workloads.yaml"))
                .asFields();
        return new ScenarioReader(Overrides.NONE).read(all.require(name).asFields(), Path.of(""));
    }
}
