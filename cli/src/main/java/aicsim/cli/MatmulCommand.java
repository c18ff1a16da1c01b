package aicsim.cli;

import aicsim.cli.options.RunOptions;
import aicsim.cli.options.ScenarioOptions;
import aicsim.cli.options.ShapeArgument;
import aicsim.scenario.Scenario;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "matmul", description = "Simulate one matmul, with no file.")
final class MatmulCommand implements Callable<Integer> {
    @Parameters(paramLabel = ShapeArgument.LABEL, description = ShapeArgument.DESCRIPTION)
    private String shape;

    @Mixin
    private ScenarioOptions scenario;

    @Mixin
    private RunOptions run;

    @Override
    public Integer call() {
        Scenario read = scenario.reader().readKernel(ShapeArgument.read(shape));
        scenario.warn();
        run.replay(read);
        return Main.DONE;
    }
}
