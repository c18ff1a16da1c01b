package aicsim.cli;

import aicsim.cli.options.PolicyOptions;
import aicsim.cli.options.RunOptions;
import aicsim.cli.options.ScenarioOptions;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Replay a scenario file, or the scenario that a result recorded.")
final class RunCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", description = "A scenario in YAML or JSON, or a result.json.")
    private Path file;

    @Mixin
    private ScenarioOptions scenario;

    @Mixin
    private RunOptions run;

    @Mixin
    private PolicyOptions policies;

    @Override
    public Integer call() {
        policies.run(
                policy -> scenario.reader(policy)
                        .findingRate(policies.findsRate())
                        .read(file),
                scenario,
                run);
        return Main.DONE;
    }
}
