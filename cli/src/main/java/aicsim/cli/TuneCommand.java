package aicsim.cli;

import aicsim.cli.files.OutputFile;
import aicsim.cli.json.Json;
import aicsim.cli.json.TuningJson;
import aicsim.cli.options.ReportOption;
import aicsim.cli.options.ScenarioOptions;
import aicsim.cli.options.ShapeArgument;
import aicsim.cli.options.ThreadsOption;
import aicsim.cli.report.TuneReport;
import aicsim.cli.terminal.Progress;
import aicsim.cli.terminal.Terminal;
import aicsim.cli.text.TuningText;
import aicsim.scenario.Overrides;
import aicsim.scenario.Scenario;
import aicsim.scenario.ScenarioReader;
import aicsim.tune.Tuner;
import aicsim.tune.Tuning;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "tune",
        description = "Find faster tilings of a matmul, or of any kernel in a scenario. A key in --set is held fixed.")
final class TuneCommand implements Callable<Integer> {
    @Mixin
    private Terminal terminal;

    @Parameters(
            index = "0",
            paramLabel = ShapeArgument.OR_FILE,
            description = "A matmul's shape, such as 4096x4096x4096, or a scenario file.")
    private String subject;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "KERNEL",
            description = "The kernel's name, or STREAM.KERNEL; needless if the file has only one.")
    private @Nullable String kernel;

    @Mixin
    private ScenarioOptions scenario;

    @Mixin
    private ReportOption report;

    @Mixin
    private ThreadsOption threads;

    @Option(names = "--json", description = "Print the ranking as JSON.")
    private boolean json;

    @Override
    public Integer call() {
        // A shape has no kernel to choose, so a word before a kernel's name was meant for a file.
        boolean isFile = ShapeArgument.isFile(subject) || (kernel != null && !ShapeArgument.hasOnlyNumbers(subject));
        ScenarioReader reader = scenario.reader();
        Scenario read = isFile ? reader.read(Path.of(subject)) : reader.readKernel(ShapeArgument.read(subject));
        Tuning tuning;
        try (OutputFile page = report.open()) {
            tuning = tune(read, reader.overrides());
            if (page != null) {
                TuneReport.write(page, tuning);
            }
        }
        terminal.print(json ? Json.text(TuningJson.of(tuning)) : TuningText.of(tuning));
        return Main.DONE;
    }

    private Tuning tune(Scenario read, Overrides overrides) {
        try (Progress progress = terminal.progress("tilings", Progress.UNKNOWN)) {
            return new Tuner(threads.parallel(), progress::step).tune(read, overrides, Optional.ofNullable(kernel));
        }
    }
}
