package aicsim.cli.options;

import aicsim.cli.files.OutputFile;
import aicsim.cli.files.ResultFolder;
import aicsim.cli.json.Json;
import aicsim.cli.json.ResultJson;
import aicsim.cli.report.RunReport;
import aicsim.cli.terminal.RunProgress;
import aicsim.cli.terminal.Terminal;
import aicsim.cli.text.ReplicationsText;
import aicsim.cli.text.ResultText;
import aicsim.cli.trace.TraceWriter;
import aicsim.input.Value;
import aicsim.replay.Probes;
import aicsim.result.Window;
import aicsim.scenario.Scenario;
import aicsim.scenario.StreamSpec;
import aicsim.study.Replications;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code run} and {@code matmul} share: the replay, and the choice of outputs. */
public final class RunOptions {
    private static final int TIMELINE_BINS = 64;
    private static final int MAX_REPLICATIONS = 10_000;

    @Mixin
    private Terminal terminal;

    @Option(names = "--json", description = "Print the result as JSON.")
    private boolean json;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Write result.json, PipeUtilization.csv and the latency histograms to this folder.")
    private @Nullable Path out;

    @Option(
            names = "--replications",
            paramLabel = "N",
            description = "Run N seeds, merge their histograms and give confidence intervals.")
    private String replications = "1";

    @Mixin
    private ThreadsOption threads;

    @Mixin
    private TraceOptions traceOptions;

    @Mixin
    private ReportOption reportOption;

    public void replay(Scenario scenario) {
        int seeds = Value.ofOption("--replications", replications).asInt(1, MAX_REPLICATIONS);
        if (seeds > 1 && scenario.streams().stream().noneMatch(StreamSpec::isRandom)) {
            terminal.warn("--replications: no size, load or arrival is drawn, so every seed gives the same result");
        }
        Optional<ResultFolder> folder = Optional.ofNullable(out).map(path -> new ResultFolder(path, scenario));
        Replications study = study(scenario, seeds);
        folder.ifPresent(files -> files.write(study));
        if (json) {
            Json.print(ResultJson.of(study), terminal.out());
        } else {
            terminal.print(ResultText.of(study.merged()) + ReplicationsText.of(study));
        }
    }

    private Replications study(Scenario scenario, int seeds) {
        try (TraceWriter trace = traceOptions.open(scenario);
                OutputFile page = reportOption.open();
                RunProgress progress = new RunProgress(terminal, scenario, seeds)) {
            Probes probes = Probes.NONE.with(Window.wholeRun(TIMELINE_BINS));
            if (trace != null) {
                probes = probes.with(trace).with(trace.window());
            }
            RunReport report = page == null ? null : new RunReport(page, scenario);
            if (report != null) {
                probes = probes.and(report.probes());
            }
            Replications study = Replications.run(scenario, seeds, threads.parallel(), probes, progress::probes);
            if (trace != null) {
                trace.finish(study.merged().timeline(trace.window()));
            }
            if (report != null) {
                report.finish(study);
            }
            return study;
        }
    }
}
