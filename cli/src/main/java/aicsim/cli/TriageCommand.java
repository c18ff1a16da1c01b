package aicsim.cli;

import aicsim.cli.files.OutputFile;
import aicsim.cli.json.Json;
import aicsim.cli.json.PipeComparisonJson;
import aicsim.cli.json.TriageJson;
import aicsim.cli.options.ExportOptions;
import aicsim.cli.options.ReportOption;
import aicsim.cli.options.ScenarioOptions;
import aicsim.cli.options.ThreadsOption;
import aicsim.cli.report.TriageReport;
import aicsim.cli.terminal.Progress;
import aicsim.cli.terminal.Terminal;
import aicsim.cli.text.PipeComparisonText;
import aicsim.cli.text.TriageText;
import aicsim.input.InputException;
import aicsim.input.Value;
import aicsim.profile.KernelProfile;
import aicsim.scenario.ScenarioReader;
import aicsim.study.Parallel;
import aicsim.triage.PipeComparison;
import aicsim.triage.Triage;
import aicsim.triage.TriageRun;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "triage", description = "Rank the kernels of a profiler export by the time that could be recovered.")
final class TriageCommand implements Callable<Integer> {
    private static final int USUAL_TOP = 15;
    private static final List<String> OF_AN_EXPORT =
            List.of("--top", "--step", "--device", "--kv-len", "--expert-rows", "--threads", "--report");

    @Spec
    private CommandSpec command;

    @Mixin
    private Terminal terminal;

    @Parameters(
            paramLabel = "FILE",
            description = "A kernel_details.csv, an op_summary_*.csv or, with --scenario, a folder of 'msprof op'.")
    private Path file;

    @Option(
            names = "--scenario",
            paramLabel = "FILE",
            description = "Set what 'msprof op' wrote beside this scenario, pipe by pipe.")
    private @Nullable Path beside;

    @Option(names = "--json", description = "Print every kernel as JSON.")
    private boolean json;

    @Option(
            names = "--top",
            paramLabel = "N",
            description = "Show N kernels, and N kinds of skipped rows (default: 15).")
    private @Nullable String top;

    @Mixin
    private ExportOptions export;

    @Mixin
    private ThreadsOption threads;

    @Mixin
    private ScenarioOptions scenario;

    @Mixin
    private ReportOption report;

    @Override
    public Integer call() {
        return beside == null ? rank() : compare(beside);
    }

    private int compare(Path scenarioFile) {
        for (String option : OF_AN_EXPORT) {
            if (command.commandLine().getParseResult().hasMatchedOption(option)) {
                throw new InputException(option + " is for an export of many kernels, and does not go with --scenario");
            }
        }
        PipeComparison comparison = PipeComparison.of(
                KernelProfile.read(file), scenario.reader().read(scenarioFile).ofKernels("triage"));
        comparison.warnings().forEach(terminal::warn);
        terminal.print(json ? Json.text(PipeComparisonJson.of(comparison)) : PipeComparisonText.of(comparison));
        return Main.DONE;
    }

    private int rank() {
        int shown = top == null ? USUAL_TOP : Value.ofOption("--top", top).asInt(1, Integer.MAX_VALUE);
        if (top != null && json) {
            terminal.warn("--top has no effect with --json, which has every kernel");
        }
        Triage triage;
        try (OutputFile page = report.open()) {
            triage = triage();
            if (page != null) {
                TriageReport.write(page, triage);
            }
        }

        triage.warnings().forEach(terminal::warn);
        terminal.print(json ? Json.text(TriageJson.of(triage)) : TriageText.of(triage, shown));
        return triage.coverage().isSound() ? Main.DONE : Main.FAILED;
    }

    private Triage triage() {
        Parallel parallel = threads.parallel();
        ScenarioReader reader = scenario.reader();
        TriageRun run = new TriageRun(export.export(file), reader);
        if (reader.overrides().get("chip").isEmpty()) {
            throw new InputException(file + ": " + ExportOptions.askForChip(run.clues()));
        }
        try (Progress progress = terminal.progress("triage", run.kernels())) {
            return run.finish(parallel, progress::step);
        }
    }
}
