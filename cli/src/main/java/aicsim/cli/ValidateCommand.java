package aicsim.cli;

import aicsim.cli.files.OutputFile;
import aicsim.cli.files.ScenarioFolder;
import aicsim.cli.files.ValidationCsv;
import aicsim.cli.json.Json;
import aicsim.cli.json.ValidationJson;
import aicsim.cli.options.ReportOption;
import aicsim.cli.options.ScenarioOptions;
import aicsim.cli.options.ThreadsOption;
import aicsim.cli.report.ValidationReport;
import aicsim.cli.terminal.Progress;
import aicsim.cli.terminal.Terminal;
import aicsim.cli.text.AccuracyText;
import aicsim.cli.text.AgreementText;
import aicsim.input.InputException;
import aicsim.input.Place;
import aicsim.input.Value;
import aicsim.scenario.Scenario;
import aicsim.scenario.ScenarioReader;
import aicsim.validate.Accuracy;
import aicsim.validate.Agreement;
import aicsim.validate.Tables;
import aicsim.validate.Threshold;
import aicsim.validate.Validation;
import aicsim.validate.ValidationCase;
import aicsim.validate.ValidationCases;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "validate",
        description = "Judge the closed form, or your model, by the simulator; or the simulator by measured times.")
final class ValidateCommand implements Callable<Integer> {
    private static final int BAD_ROWS_SHOWN = 20;
    private static final int MAX_WORST = 1000;

    @Mixin
    private Terminal terminal;

    @Parameters(
            paramLabel = "FILE",
            description = "CSV tables of cases, perhaps with a measured_us or a predicted_us column"
                    + " (default: built-in cases).")
    private List<Path> files = new ArrayList<>();

    @Option(names = "--random", paramLabel = "N", description = "Draw N matmuls instead.")
    private @Nullable String random;

    @Option(names = "--seed", paramLabel = "S", description = "The seed of --random (default: 1).")
    private @Nullable String seed;

    @Option(
            names = "--fail-above",
            paramLabel = "STAT=PERCENT",
            description = "Exit with 1 if the median, mean, p90 or max error is larger, as in p90=15%%.")
    private List<String> thresholds = new ArrayList<>();

    @Option(names = "--worst", paramLabel = "N", description = "Show the N largest errors (default: 5).")
    private String worst = "5";

    @Option(
            names = "--save-worst",
            paramLabel = "DIR",
            description = "Write those cases as scenarios: DIR/worst-1.yaml and so on.")
    private @Nullable Path worstFolder;

    @Option(names = "--out", paramLabel = "OUT", description = "Write a CSV with a row for each case.")
    private @Nullable Path out;

    @Option(names = "--json", description = "Print JSON instead of text.")
    private boolean json;

    @Mixin
    private ThreadsOption threads;

    @Mixin
    private ScenarioOptions scenario;

    @Mixin
    private ReportOption report;

    @Override
    public Integer call() {
        List<Threshold> gate = thresholds.stream()
                .map(text -> Threshold.parse(Place.of("--fail-above"), text))
                .toList();
        int shown = Value.ofOption("--worst", worst).asInt(0, MAX_WORST);
        ScenarioFolder folder = worstFolder == null ? null : new ScenarioFolder(worstFolder);
        Validation validation;
        try (OutputFile table = out == null ? null : new OutputFile(out);
                OutputFile page = report.open()) {
            validation = validate(scenario.reader());
            if (table != null) {
                table.finish(writer -> ValidationCsv.write(validation, writer));
            }
            if (page != null) {
                ValidationReport.write(page, validation, validation.failures(gate));
            }
        }
        if (folder != null) {
            List<Scenario> scenarios = validation.worstScenarios(shown);
            for (int i = 0; i < scenarios.size(); i++) {
                folder.write("worst-" + (i + 1), scenarios.get(i));
            }
        }
        List<String> failures = validation.failures(gate);
        if (!gate.isEmpty() && validation.errors(validation.subject()).isEmpty()) {
            terminal.warn("--fail-above has no effect, since the model on trial has a time for no case");
        }
        if (folder != null && shown == 0) {
            terminal.warn("--save-worst has no effect with --worst 0");
        }
        print(validation, shown, failures);
        return failures.isEmpty() ? Main.DONE : Main.FAILED;
    }

    private Validation validate(ScenarioReader reader) {
        if (random != null && !files.isEmpty()) {
            throw new InputException("give either tables or --random, not both");
        }
        if (random == null && seed != null) {
            throw new InputException("--seed needs --random");
        }
        if (files.isEmpty()) {
            return judgeOwnCases(new ValidationCases(reader));
        }
        Tables tables = Tables.read(files, reader);
        tables.warnings().forEach(terminal::warn);
        if (!tables.areMeasured()) {
            return judge(new ValidationCases(reader).of(tables));
        }
        try (Progress progress = terminal.progress("validate", tables.size())) {
            return Accuracy.of(tables, threads.parallel(), progress::step);
        }
    }

    private Agreement judgeOwnCases(ValidationCases source) {
        long drawSeed = seed == null ? 1 : Value.ofOption("--seed", seed).asLong(Long.MIN_VALUE, Long.MAX_VALUE);
        Agreement agreement = judge(
                random == null
                        ? source.builtIn()
                        : source.random(Value.ofOption("--random", random).asInt(1, Tables.MAX_ROWS), drawSeed));
        // These cases are sound, so it is the command line that is not.
        if (agreement.points().isEmpty()) {
            throw new InputException(agreement.badRows().get(0).reason());
        }
        return agreement;
    }

    private Agreement judge(List<ValidationCase> cases) {
        try (Progress progress = terminal.progress("validate", cases.size())) {
            return Agreement.of(cases, threads.parallel(), progress::step);
        }
    }

    private void print(Validation validation, int shown, List<String> failures) {

        if (json) {
            terminal.print(Json.text(ValidationJson.of(validation, shown, failures)));
        } else if (!validation.points().isEmpty()) {
            terminal.print(
                    validation instanceof Accuracy accuracy
                            ? AccuracyText.of(accuracy, shown)
                            : AgreementText.of((Agreement) validation, shown));
        }

        validation.badRows().stream().limit(BAD_ROWS_SHOWN).forEach(row -> terminal.tell(row.toString()));
        if (validation.badRows().size() > BAD_ROWS_SHOWN) {
            terminal.tell("and more; --out and --json have all");
        }
        failures.forEach(terminal::tell);
    }
}
