package aicsim.cli;

import static java.util.Objects.requireNonNull;

import aicsim.cli.options.ExportOptions;
import aicsim.cli.options.ModelOptions;
import aicsim.cli.options.ScenarioOptions;
import aicsim.cli.terminal.Terminal;
import aicsim.input.InputException;
import aicsim.input.Names;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "import",
        description = "Turn a profiler export into cases or a scenario, or time a model from its config.json.",
        sortOptions = false)
final class ImportCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Mixin
    private Terminal terminal;

    @Parameters(
            paramLabel = "FILE",
            description = "A kernel_details.csv, an op_summary_*.csv, or a model's config.json or its folder.")
    private Path file;

    @Option(
            names = "--out",
            paramLabel = "OUT",
            description = "Write a scenario here if the name ends in .yaml, and otherwise a table of cases.")
    private @Nullable Path out;

    @Option(names = "--distinct", description = "Of an export, write equal kernels as one case, with mean times.")
    private boolean distinct;

    @Mixin
    private ExportOptions export;

    @Mixin
    private ModelOptions model;

    @Mixin
    private ScenarioOptions scenario;

    @Override
    public Integer call() {
        Path config = file.resolve("config.json");
        Path input = Files.isRegularFile(config) ? config : file;
        boolean isModel = Names.lower(input.toString()).endsWith(".json");
        if (isModel) {
            refuse(optionsOf("export"), "a profiler export");
            refuse(List.of(command.findOption("--distinct")), "a profiler export");
        } else {
            refuse(optionsOf("model"), "a model's config.json");
        }
        ImportTarget target = new ImportTarget(input, Optional.ofNullable(out), scenario.reader());
        return isModel
                ? new ModelImport(model, target, terminal).run()
                : new ExportImport(export.export(input), target, terminal).run(distinct);
    }

    private List<OptionSpec> optionsOf(String mixin) {
        return requireNonNull(command.mixins().get(mixin)).options();
    }

    private void refuse(List<OptionSpec> options, String meantFor) {
        for (OptionSpec option : options) {
            if (command.commandLine().getParseResult().hasMatchedOption(option)) {
                throw new InputException(option.longestName() + " is for " + meantFor + ", which " + file + " is not");
            }
        }
    }
}
