package aicsim.cli;

import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "import", description = "Turn a profiler export into cases or a scenario.")
final class ImportCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Parameters(paramLabel = "FILE", description = "A kernel_details.csv or an op_summary_*.csv.")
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
    private ScenarioOptions scenario;

    @Override
    public Integer call() {
        ImportTarget target = new ImportTarget(file, Optional.ofNullable(out), scenario.reader());
        return new ExportImport(export.export(file), target, command.commandLine()).run(distinct);
    }
}
