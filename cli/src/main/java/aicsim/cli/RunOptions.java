package aicsim.cli;

import aicsim.cli.json.Json;
import aicsim.cli.json.ResultJson;
import aicsim.cli.text.ResultText;
import aicsim.replay.Probes;
import aicsim.replay.Window;
import aicsim.result.Result;
import aicsim.scenario.Scenario;
import aicsim.study.Contention;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What {@code run} and {@code matmul} share: the replay, and the choice of outputs. */
final class RunOptions {
    private static final int TIMELINE_BINS = 64;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(names = "--json", description = "Print the result as JSON.")
    private boolean json;

    void replay(Scenario scenario) {
        Result result = Contention.study(scenario, Probes.NONE.with(Window.wholeRun(TIMELINE_BINS)));
        command.commandLine().getOut().print(json ? Json.text(ResultJson.of(result)) : ResultText.of(result));
    }
}
