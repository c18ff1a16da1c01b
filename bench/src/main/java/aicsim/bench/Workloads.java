package aicsim.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import aicsim.input.Documents;
import aicsim.input.Fields;
import aicsim.scenario.Overrides;
import aicsim.scenario.Scenario;
import aicsim.scenario.ScenarioReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** The scenarios that are benchmarked, by name. They are in {@code workloads.yaml}. */
final class Workloads {
    private Workloads() {}

    static Scenario named(String name) {
        try (InputStream in = requireNonNull(Workloads.class.getResourceAsStream("workloads.yaml"))) {
            Fields all = Documents.yaml("workloads.yaml", new String(in.readAllBytes(), UTF_8))
                    .asFields();
            return new ScenarioReader(Overrides.NONE).read(all.require(name).asFields(), Path.of(""));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
