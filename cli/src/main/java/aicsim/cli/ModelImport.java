package aicsim.cli;

import aicsim.cli.files.OutputFile;
import aicsim.cli.files.ScenarioYaml;
import aicsim.cli.json.Json;
import aicsim.cli.json.StepTimeJson;
import aicsim.cli.options.ModelOptions;
import aicsim.cli.terminal.Terminal;
import aicsim.cli.text.StepTimeText;
import aicsim.input.InputException;
import aicsim.kernel.matmul.MatmulOp;
import aicsim.llm.ConfigFile;
import aicsim.llm.Deployment;
import aicsim.llm.Layer;
import aicsim.llm.Precision;
import aicsim.llm.Rank;
import aicsim.study.StepTime;
import java.util.List;
import java.util.stream.Stream;

/** {@code import} of a model's {@code config.json}. */
record ModelImport(ModelOptions options, ImportTarget target, Terminal terminal) {
    int run() {
        target.allowSettings("timing", "fidelity", MatmulOp.FORMAT_B.name());
        if (target.out().isPresent() && !target.isScenario()) {
            throw new InputException("--out: a model gives a scenario, so the name must end in .yaml");
        }
        Deployment deployment = options.deployment();
        ConfigFile config = new ConfigFile(target.input());
        Rank rank = new Rank(
                target.input().toString(),
                config.model(),
                deployment,
                new Precision(config, options.types()),
                target.reader().overrides().get(MatmulOp.FORMAT_B),
                target.chip());
        StepTime step = StepTime.simulate(rank, target.reader());
        List<String> warnings = Stream.concat(config.warnings().stream(), step.warnings().stream())
                .toList();

        target.out().ifPresent(out -> {
            try (OutputFile file = new OutputFile(out)) {
                file.finish(text -> text.write(layer(step, warnings)));
            }
        });
        warnings.forEach(terminal::warn);
        if (!deployment.link().isEmpty() && Math.max(deployment.tensorRanks(), deployment.expertRanks()) == 1) {
            terminal.warn("the options of the links have no effect on one rank; give --tp or --ep");
        }
        terminal.print(options.json() ? Json.text(StepTimeJson.of(step, warnings)) : StepTimeText.of(step));
        return Main.DONE;
    }

    private String layer(StepTime step, List<String> warnings) {
        Layer layer = step.layers().get(0).layer();
        ScenarioYaml yaml = target.scenario(
                "One " + layer.name() + " of " + layer.count() + ". " + StepTimeText.title(step.rank()));
        warnings.forEach(warning -> yaml.line("", "warning: " + warning));
        yaml.line("kernels:", "");
        layer.kernels().forEach(kernel -> yaml.line("  - " + ScenarioYaml.flow(kernel.toPlain()), ""));
        return yaml.toString();
    }
}
