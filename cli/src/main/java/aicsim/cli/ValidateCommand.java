package aicsim.cli;

import aicsim.cli.files.OutputFile;
import aicsim.cli.files.ScenarioFolder;
import aicsim.cli.files.ValidationCsv;
import aicsim.cli.json.Json;
import aicsim.cli.json.ServingAccuracyJson;
import aicsim.cli.json.ValidationJson;
import aicsim.cli.options.ReportOption;
import aicsim.cli.options.ScenarioOptions;
import aicsim.cli.options.ThreadsOption;
import aicsim.cli.report.ValidationReport;
import aicsim.cli.terminal.Progress;
import aicsim.cli.terminal.Terminal;
import aicsim.cli.text.AccuracyText;
import aicsim.cli.text.AgreementText;
import aicsim.cli.text.ServingAccuracyText;
import aicsim.input.Documents;
import aicsim.input.InputException;
import aicsim.input.Place;
import aicsim.input.Value;
import aicsim.scenario.Scenario;
import aicsim.scenario.ScenarioReader;
import aicsim.validate.Accuracy;
import aicsim.validate.Agreement;
import aicsim.validate.BadRow;
import aicsim.validate.ChipNames;
import aicsim.validate.ConfigFolder;
import aicsim.validate.ServingAccuracy;
import aicsim.validate.ServingPrediction;
import aicsim.validate.ServingTables;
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
            description = "CSV tables of cases, perhaps with a measured_us or a predicted_us column,"
                    + " or of measured serving runs (default: built-in cases).")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = "--configs",
            paramLabel = "DIR",
            description = "For serving runs: the folder of the models' configs (default: the first table's).")
    private @Nullable Path configs;

    @Option(
            names = "--chip-for",
            paramLabel = "NAME=CHIP",
            description = "For serving runs: the chip of the rows whose chip is NAME, as in A3=Ascend910_9382.")
    private List<String> chipNames = new ArrayList<>();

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
        if (random != null && !files.isEmpty()) {
            throw new InputException("give either tables or --random, not both");
        }
        if (random == null && seed != null) {
            throw new InputException("--seed needs --random");
        }
        boolean serves =
                configs != null || !chipNames.isEmpty() || files.stream().anyMatch(ServingTables::recognises);
        List<String> failures = serves ? judgeServing(gate, shown, folder) : judgeKernels(gate, shown, folder);
        if (folder != null && shown == 0) {
            terminal.warn("--save-worst has no effect with --worst 0");
        }
        failures.forEach(terminal::tell);
        return failures.isEmpty() ? Main.DONE : Main.FAILED;
    }

    /** Returns why the run fails, if it does. */
    private List<String> judgeKernels(List<Threshold> gate, int shown, @Nullable ScenarioFolder folder) {
        Validation validation;
        List<String> failures;
        try (OutputFile table = out == null ? null : new OutputFile(out);
                OutputFile page = report.open()) {
            validation = validate(scenario.reader());
            failures = validation.failures(gate);
            if (table != null) {
                table.finish(writer -> ValidationCsv.write(validation, writer));
            }
            if (page != null) {
                ValidationReport.write(page, validation, failures);
            }
        }
        if (folder != null) {
            save(validation.worstScenarios(shown), folder);
        }
        if (!gate.isEmpty() && validation.errors(validation.subject()).isEmpty()) {
            terminal.warn("--fail-above has no effect, since the model on trial has a time for no case");
        }
        print(validation, shown, failures);
        return failures;
    }

    private List<String> judgeServing(List<Threshold> gate, int shown, @Nullable ScenarioFolder folder) {
        if (files.isEmpty()) {
            throw new InputException("--configs and --chip-for need a table of serving runs");
        }
        ServingAccuracy accuracy;
        try (OutputFile table = out == null ? null : new OutputFile(out);
                OutputFile page = report.open()) {
            if (page != null) {
                throw new InputException("--report: there is no page for serving runs; use --out or --json");
            }
            accuracy = validateServing(scenario.reader());
            if (table != null) {
                table.finish(writer -> ValidationCsv.write(accuracy, writer));
            }
        }
        if (folder != null) {
            save(accuracy.worst(shown).stream().map(ServingPrediction::scenario).toList(), folder);
        }
        List<String> failures = accuracy.failures(gate);
        terminal.print(
                json
                        ? Json.text(ServingAccuracyJson.of(accuracy, shown, failures))
                        : ServingAccuracyText.of(accuracy, shown));
        tell(accuracy.badRows());
        return failures;
    }

    private ServingAccuracy validateServing(ScenarioReader reader) {
        ConfigFolder models = new ConfigFolder(
                configs == null ? Documents.folderOf(files.get(0).toAbsolutePath()) : configs);
        ServingTables tables = ServingTables.read(files, reader, models, new ChipNames(chipNames, reader.chips()));
        tables.warnings().forEach(terminal::warn);
        try (Progress progress = terminal.progress("validate", tables.cases().size())) {
            return ServingAccuracy.of(tables, threads.parallel(), progress::step);
        }
    }

    private static void save(List<Scenario> worstFirst, ScenarioFolder folder) {
        for (int i = 0; i < worstFirst.size(); i++) {
            folder.write("worst-" + (i + 1), worstFirst.get(i));
        }
    }

    private Validation validate(ScenarioReader reader) {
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

        tell(validation.badRows());
    }

    private void tell(List<BadRow> badRows) {
        badRows.stream().limit(BAD_ROWS_SHOWN).forEach(row -> terminal.tell(row.toString()));
        if (badRows.size() > BAD_ROWS_SHOWN) {
            terminal.tell("and more; --out and --json have all");
        }
    }
}
