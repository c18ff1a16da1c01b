package aicsim.cli;

import aicsim.cli.files.OutputFile;
import aicsim.cli.files.ScratchFile;
import aicsim.cli.json.Build;
import aicsim.cli.options.ReportOption;
import aicsim.cli.options.ScenarioOptions;
import aicsim.cli.options.ThreadsOption;
import aicsim.cli.report.SweepReport;
import aicsim.cli.terminal.Progress;
import aicsim.cli.terminal.Terminal;
import aicsim.cli.text.Text;
import aicsim.input.FileLedger;
import aicsim.input.InputException;
import aicsim.study.Parallel;
import aicsim.sweep.Checkpoint;
import aicsim.sweep.Sweep;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "sweep", description = "Simulate every row of a table, or every point of a scenario's sweep block.")
final class SweepCommand implements Callable<Integer> {
    private static final int FAILURES_SHOWN = 10;
    private static final int CASES_SURVEYED = 256;

    @Mixin
    private Terminal terminal;

    @Parameters(paramLabel = "FILE", description = "A CSV table of cases, or a scenario with a sweep block.")
    private Path file;

    @Option(names = "--out", paramLabel = "OUT", description = "Write the CSV of results here (default: print it).")
    private @Nullable Path out;

    @Option(names = "--resume", description = "Keep the rows that an interrupted sweep left in OUT.partial.")
    private boolean resume;

    @Option(names = "--dry-run", description = "Only count the cases, and estimate the time from a sample of them.")
    private boolean dryRun;

    @Mixin
    private ThreadsOption threads;

    @Mixin
    private ScenarioOptions scenario;

    @Mixin
    private ReportOption report;

    private long newFailures;

    @Override
    public Integer call() {
        if (resume && out == null) {
            throw new InputException("--resume needs the --out of the sweep that was interrupted");
        }
        Parallel parallel = threads.parallel();
        Sweep sweep = Sweep.open(file, scenario.reader());
        sweep.warnings().forEach(terminal::warn);
        if (dryRun) {
            sweep.survey(CASES_SURVEYED);
            scenario.warn(sweep.count() > CASES_SURVEYED ? ", in a sample of " + CASES_SURVEYED + " cases" : "");
            terminal.print(SweepForecast.of(sweep, parallel.threads()));
            return Main.DONE;
        }
        long failures = runAndReport(sweep, parallel);
        if (failures > 0) {
            terminal.tell(failures + " of " + Text.count(sweep.count(), "case") + " failed; the error column says why");
        }
        return failures == 0 ? Main.DONE : Main.FAILED;
    }

    /** Returns the number of failures. A page is made from the results, so printed ones are also copied to a file. */
    private long runAndReport(Sweep sweep, Parallel parallel) {
        // This reads the files that the cases name, so an output that is one of them is refused before any case runs.
        String input = identity(sweep);
        try (OutputFile page = report.open()) {
            if (page == null) {
                return out == null ? print(sweep, parallel, line -> {}) : write(sweep, input, parallel, out);
            }
            if (out != null) {
                long failures = write(sweep, input, parallel, out);
                SweepReport.write(page, file, sweep, parallel, out);
                return failures;
            }
            try (ScratchFile copy = new ScratchFile()) {
                long failures = print(sweep, parallel, copy::append);
                SweepReport.write(page, file, sweep, parallel, copy.flushed());
                return failures;
            }
        }
    }

    private long print(Sweep sweep, Parallel parallel, Consumer<String> copy) {
        PrintWriter stdout = terminal.out();
        copy.accept(sweep.header());
        stdout.print(sweep.header());
        sweep.run(0, sweep.count(), parallel, outcome -> {
            FileLedger.check();
            stdout.print(outcome.line());
            copy.accept(outcome.line());
            if (stdout.checkError()) {
                throw new InputException("the output could not be written");
            }
            outcome.failure().ifPresent(failure -> tellFailure(failure, () -> {}));
        });
        return newFailures;
    }

    private long write(Sweep sweep, String input, Parallel parallel, Path target) {
        try (Checkpoint output = new Checkpoint(target)) {
            if (resume) {
                output.resume(input, sweep.header());
                terminal.tell("resuming after " + output.rows() + " of " + Text.count(sweep.count(), "case"));
            } else {
                output.start(input, sweep.header());
            }
            try (Progress progress = terminal.progress("sweep", sweep.count() - output.rows())) {
                sweep.run(output.rows(), sweep.count(), parallel, outcome -> {
                    output.add(outcome);
                    outcome.failure().ifPresent(failure -> tellFailure(failure, progress::erase));
                    progress.step();
                });
            }
            output.finish();
            terminal.out().println("Wrote " + Text.count(output.rows(), "row") + " to " + target);
            return output.failures();
        }
    }

    /** Rows of another release are not kept either, since its model may differ. */
    static String identity(Sweep sweep) {
        return Checkpoint.MARK + Build.version() + " " + sweep.fingerprint() + "\n";
    }

    private void tellFailure(String failure, Runnable clearLine) {
        if (newFailures++ < FAILURES_SHOWN) {
            clearLine.run();
            terminal.tell(failure);
        }
    }
}
