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
import aicsim.tune.Tuner;
import aicsim.tune.Tuning;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "tune", description = "Find the fastest tilings of a matmul. A tiling key in --set is held fixed.")
final class TuneCommand implements Callable<Integer> {
    @Mixin
    private Terminal terminal;

    @Parameters(paramLabel = ShapeArgument.LABEL, description = ShapeArgument.DESCRIPTION)
    private String shape;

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
        Tuning tuning;
        try (OutputFile page = report.open()) {
            tuning = tune();
            if (page != null) {
                TuneReport.write(page, tuning);
            }
        }
        terminal.print(json ? Json.text(TuningJson.of(tuning)) : TuningText.of(tuning));
        return Main.DONE;
    }

    private Tuning tune() {
        try (Progress progress = terminal.progress("tilings", Progress.UNKNOWN)) {
            return new Tuner(scenario.reader(), threads.parallel(), progress::step).tune(ShapeArgument.read(shape));
        }
    }
}
