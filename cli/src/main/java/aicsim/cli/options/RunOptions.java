package aicsim.cli.options;

import aicsim.cli.files.OutputFile;
import aicsim.cli.files.ResultFolder;
import aicsim.cli.json.Json;
import aicsim.cli.json.RateLimitJson;
import aicsim.cli.json.ResultJson;
import aicsim.cli.report.RunReport;
import aicsim.cli.terminal.Progress;
import aicsim.cli.terminal.RunProgress;
import aicsim.cli.terminal.Terminal;
import aicsim.cli.text.ExplanationText;
import aicsim.cli.text.RateLimitText;
import aicsim.cli.text.ReplicationsText;
import aicsim.cli.text.ResultText;
import aicsim.cli.trace.TraceWriter;
import aicsim.core.Picos;
import aicsim.explain.Explainer;
import aicsim.explain.Explanation;
import aicsim.input.InputException;
import aicsim.input.Value;
import aicsim.replay.Probes;
import aicsim.result.Result;
import aicsim.result.Window;
import aicsim.scenario.Scenario;
import aicsim.serve.ServeSpec;
import aicsim.study.RateLimit;
import aicsim.study.Replications;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What {@code run}, {@code matmul} and {@code serve} share: the replay, and the choice of outputs. */
public final class RunOptions {
    private static final int TIMELINE_BINS = 64;
    private static final int MAX_REPLICATIONS = 10_000;

    /** They are about one run, and a search has many. */
    private static final List<String> NOT_OF_A_SEARCH = List.of(
            "--explain",
            "--out",
            "--report",
            "--replications",
            "--trace",
            "--trace-cores",
            "--trace-from",
            "--trace-to");

    private record Findings(Replications study, Optional<Explanation> explanation) {}

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Mixin
    private Terminal terminal;

    @Option(names = "--json", description = "Print the result as JSON.")
    private boolean json;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description =
                    "Write result.json, the latency histograms, and PipeUtilization.csv or requests.csv to this folder.")
    private @Nullable Path out;

    @Option(
            names = "--replications",
            paramLabel = "N",
            description = "Run N seeds, merge their histograms and give confidence intervals.")
    private String replications = "1";

    @Option(
            names = "--explain",
            description =
                    "Add the critical path, changes that would help, and the assumptions that the answer rests on.")
    private boolean explain;

    @Mixin
    private ThreadsOption threads;

    @Mixin
    private TraceOptions traceOptions;

    @Mixin
    private ReportOption reportOption;

    public void replay(Scenario scenario) {
        int seeds = Value.ofOption("--replications", replications).asInt(1, MAX_REPLICATIONS);
        if (seeds > 1 && !scenario.isRandom()) {
            terminal.warn("--replications: no size, load or arrival is drawn, so every seed gives the same result");
        }
        Optional<ResultFolder> folder = Optional.ofNullable(out).map(path -> new ResultFolder(path, scenario));
        Findings found = study(scenario, seeds);
        folder.ifPresent(files -> files.write(found.study, found.explanation));
        if (json) {
            Json.print(ResultJson.of(found.study, found.explanation), terminal.out());
        } else {
            terminal.print(ResultText.of(found.study.merged())
                    + ReplicationsText.of(found.study)
                    + found.explanation.map(ExplanationText::of).orElse(""));
        }
    }

    /** @param policies one scenario under each policy */
    void findRate(List<Scenario> policies, double share) {
        for (String option : NOT_OF_A_SEARCH) {
            if (command.commandLine().getParseResult().hasMatchedOption(option)) {
                throw new InputException(option
                        + " is for one run, and does not go with --find-rate; run again at the rate that it finds");
            }
        }
        ServeSpec spec = policies.get(0)
                .serve()
                .orElseThrow(() -> new InputException("--find-rate: the scenario serves no model"));
        if (spec.sloPicos().isEmpty()) {
            throw new InputException("--find-rate needs an SLO, such as "
                    + (command.findOption("--slo") == null ? "--set serve.slo.ttft=2s" : "--slo ttft=2s,tpot=50ms"));
        }
        if (spec.requests().concurrency().isPresent()) {
            terminal.warn("concurrency has no effect with --find-rate, which sends the requests at a rate");
        }
        List<RateLimit> limits;
        try (Progress progress = terminal.progress("searching", Progress.UNKNOWN)) {
            limits = threads.parallel().map(policies, policy -> RateLimit.find(policy, share, progress::step));
        }
        terminal.print(
                json ? Json.text(RateLimitJson.of(share, limits)) : RateLimitText.of(policies.get(0), share, limits));
    }

    private Findings study(Scenario scenario, int seeds) {
        try (TraceWriter trace = traceOptions.open(scenario);
                OutputFile page = reportOption.open()) {
            Probes probes = Probes.NONE.with(Window.wholeRun(TIMELINE_BINS));
            if (trace != null) {
                probes = probes.with(trace).with(trace.window());
            }
            RunReport report = page == null ? null : new RunReport(page, scenario);
            if (report != null) {
                probes = probes.and(report.probes());
            }
            Replications study;
            try (RunProgress progress = new RunProgress(terminal, scenario, seeds)) {
                study = Replications.run(scenario, seeds, threads.parallel(), probes, progress::probes);
            }
            long marksFrom = trace != null ? trace.window().fromPicos() : report != null ? 0 : Picos.HORIZON;
            Optional<Explanation> explanation =
                    explain ? Optional.of(explain(study.merged(), marksFrom)) : Optional.empty();
            if (trace != null) {
                explanation.ifPresent(found -> trace.mark(found.path().marks()));
                trace.finish(study.merged().timeline(trace.window()));
            }
            if (report != null) {
                report.finish(study, explanation);
            }
            return new Findings(study, explanation);
        }
    }

    private Explanation explain(Result result, long marksFrom) {
        try (Progress progress = terminal.progress("replays", Progress.UNKNOWN)) {
            return new Explainer(threads.parallel(), progress::step).explain(result, marksFrom);
        }
    }
}
