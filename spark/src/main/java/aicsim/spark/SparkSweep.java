package aicsim.spark;

import aicsim.input.InputException;
import aicsim.input.Quantity;
import aicsim.input.Value;
import aicsim.scenario.ScenarioReader;
import aicsim.study.Parallel;
import aicsim.sweep.Sweep;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.hadoop.mapred.FileAlreadyExistsException;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.LongAccumulator;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParseResult;

/**
 * {@code aicsim sweep} on Spark. A task simulates a range of case numbers and writes its own part of the output, so the
 * driver holds no rows, and a task that is lost is simply run again.
 */
@Command(
        name = "spark-submit aicsim-spark.jar",
        description = "Simulate every row of a table, or every point of a scenario's sweep block, on Spark.")
public final class SparkSweep implements Callable<Integer> {
    private static final int FAILED = 1;
    private static final int BAD_INPUT = 2;

    /** A task holds its rows in memory, some 200 bytes each. */
    private static final int MAX_CASES_PER_TASK = 100_000;

    /** Parts have five-digit numbers, and past those their names would not sort in order. */
    private static final int MAX_TASKS = 100_000;

    @Parameters(paramLabel = "FILE", description = "A CSV table of cases, or a scenario with a sweep block.")
    private Path file;

    @Option(
            names = "--out",
            required = true,
            paramLabel = "FOLDER",
            description = "A new folder, on any file system that Spark writes.")
    private String out;

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "As for aicsim sweep.")
    private List<String> settings = new ArrayList<>();

    @Option(names = "--max-instructions", paramLabel = "N", description = "As for aicsim sweep.")
    private String maxInstructions = Long.toString(ScenarioReader.DEFAULT_MAX_INSTRUCTIONS);

    @Option(names = "--tasks", paramLabel = "N", description = "Split the cases into N tasks and files (default: 200).")
    private String tasks = "200";

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    @SuppressWarnings("UnusedVariable") // Picocli reads it.
    private boolean help;

    public static void main(String[] args) {
        int status = new CommandLine(new SparkSweep())
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler(SparkSweep::explain)
                .execute(args);
        // YARN takes any exit of a driver that it hosts for a failure.
        if (status != 0) {
            System.exit(status);
        }
    }

    @Override
    public Integer call() {
        int wanted = Value.ofOption("--tasks", tasks).asInt(1, MAX_TASKS);
        double limit = Value.ofOption("--max-instructions", maxInstructions).as(Quantity.NUMBER, 1, Double.MAX_VALUE);
        Sweep sweep = SweepJob.open(file, settings, limit);
        sweep.warnings().forEach(SparkSweep::warn);
        long count = sweep.count();
        int parts = (int) Math.min(count, Math.max(wanted, (count - 1) / MAX_CASES_PER_TASK + 1));
        long failures = run(SweepJob.of(file, settings, limit, sweep), parts, out);
        System.out.println("Wrote " + count + " rows to " + out);
        if (failures > 0) {
            System.err.println("aicsim: " + failures + " of " + count + " cases failed; the error column says why");
        }
        return failures == 0 ? 0 : FAILED;
    }

    private static long run(SweepJob job, int parts, String out) {
        try (JavaSparkContext spark =
                new JavaSparkContext(new SparkConf().setIfMissing("spark.app.name", "aicsim sweep"))) {
            // Spark counts a result task's updates once, however often it runs.
            LongAccumulator failures = spark.sc().longAccumulator("failed cases");
            WarningsAccumulator warnings = new WarningsAccumulator();
            spark.sc().register(warnings);
            spark.parallelize(IntStream.range(0, parts).boxed().toList(), parts)
                    .flatMap(part ->
                            lines(job.here(), part, parts, failures, warnings).iterator())
                    .saveAsTextFile(out);
            warnings.value().messages().forEach(SparkSweep::warn);
            return failures.sum();
        }
    }

    private static void warn(String warning) {
        System.err.println("aicsim: warning: " + warning);
    }

    /** Each part has the header, as Spark's own CSV reader expects. Spark adds the line ends. */
    private static List<String> lines(
            Sweep sweep, int part, int parts, LongAccumulator failures, WarningsAccumulator warnings) {
        List<String> lines = new ArrayList<>(List.of(sweep.header()));
        sweep.run(sweep.count() * part / parts, sweep.count() * (part + 1) / parts, new Parallel(1), outcome -> {
            lines.add(outcome.line());
            outcome.failure().ifPresent(failure -> failures.add(1));
        });
        warnings.add(sweep.warningsOfCases());
        lines.replaceAll(line -> line.substring(0, line.length() - 1));
        return lines;
    }

    private static int explain(Exception failure, CommandLine command, ParseResult parsed) {
        Throwable cause = failure.getCause() instanceof InputException ? failure.getCause() : failure;
        command.getErr()
                .println("aicsim: "
                        + String.valueOf(cause.getMessage()).lines().findFirst().orElse(""));
        return cause instanceof InputException || cause instanceof FileAlreadyExistsException ? BAD_INPUT : FAILED;
    }
}
