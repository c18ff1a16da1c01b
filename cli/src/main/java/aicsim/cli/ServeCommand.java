package aicsim.cli;

import aicsim.cli.options.PolicyOptions;
import aicsim.cli.options.RunOptions;
import aicsim.cli.options.ScenarioOptions;
import aicsim.cli.options.ServeOptions;
import aicsim.input.Fields;
import aicsim.input.Place;
import aicsim.scenario.Overrides;
import aicsim.scenario.Scenario;
import aicsim.scenario.ScenarioReader;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "serve",
        description = "Serve a model under load, and give its TTFT, TPOT and throughput.",
        footer = "%nAny other key of the engine is set as in --set serve.max_num_seqs=64.",
        sortOptions = false)
final class ServeCommand implements Callable<Integer> {
    @Parameters(paramLabel = "MODEL", description = "A Hugging Face config.json, or its folder.")
    private Path model;

    @Mixin
    private ServeOptions serve;

    @Mixin
    private PolicyOptions policies;

    @Mixin
    private ScenarioOptions scenario;

    @Mixin
    private RunOptions run;

    @Override
    public Integer call() {
        policies.run(this::read, scenario, run);
        return Main.DONE;
    }

    private Scenario read(Overrides policy) {
        ScenarioReader reader = scenario.reader(serve.overrides().and(policy)).findingRate(policies.findsRate());
        ServeOptions.requireRequests(reader.overrides(), reader.findsRate());
        Map<String, ?> keys = Map.of("model", model, "requests", Map.of());
        return reader.read(Fields.of(Place.of("serve"), Map.of("serve", keys)), Path.of(""));
    }
}
