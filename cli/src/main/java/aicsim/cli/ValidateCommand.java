package aicsim.cli;

import aicsim.cli.files.OutputFile;
import aicsim.cli.files.ValidationCsv;
import aicsim.cli.json.Json;
import aicsim.cli.json.ValidationJson;
import aicsim.cli.text.AccuracyText;
import aicsim.cli.text.Text;
import aicsim.input.InputException;
import aicsim.input.Place;
import aicsim.input.Value;
import aicsim.validate.Accuracy;
import aicsim.validate.Tables;
import aicsim.validate.Threshold;
import aicsim.validate.Validation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "validate", description = "Judge the simulator by measured times.")
final class ValidateCommand implements Callable<Integer> {
    private static final int BAD_ROWS_SHOWN = 20;
    private static final int MAX_WORST = 1000;

    @Spec
    private CommandSpec command;

    @Parameters(paramLabel = "FILE", arity = "1..*", description = "CSV tables of cases with a measured_us column.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = "--fail-above",
            paramLabel = "STAT=PERCENT",
            description = "Exit with 1 if the median, mean, p90 or max error is larger, as in p90=15%%.")
    private List<String> thresholds = new ArrayList<>();

    @Option(names = "--worst", paramLabel = "N", description = "Show the N largest errors (default: 5).")
    private String worst = "5";

    @Option(names = "--out", paramLabel = "OUT", description = "Write a CSV with a row for each case.")
    private @Nullable Path out;

    @Option(names = "--json", description = "Print JSON instead of text.")
    private boolean json;

    @Mixin
    private ThreadsOption threads;

    @Mixin
    private ScenarioOptions scenario;

    @Override
    public Integer call() {
        List<Threshold> gate = thresholds.stream()
                .map(text -> Threshold.parse(Place.of("--fail-above"), text))
                .toList();
        int shown = Value.text(Place.of("--worst"), "", worst).asInt(0, MAX_WORST);
        Tables tables = Tables.read(files, scenario.reader());
        tables.warnings().forEach(warning -> tell("warning: " + warning));
        Accuracy accuracy;
        try (OutputFile table = out == null ? null : open(out)) {
            try (Progress progress = new Progress(command.commandLine().getErr(), "validate", tables.size())) {
                accuracy = Accuracy.of(tables, threads.parallel(), progress::step);
            }
            if (table != null) {
                table.finish(writer -> ValidationCsv.write(accuracy, writer));
            }
        }
        List<String> failures = failures(accuracy, gate);
        command.commandLine()
                .getOut()
                .print(
                        json
                                ? Json.text(ValidationJson.of(accuracy, shown, failures))
                                : AccuracyText.of(accuracy, shown));
        command.commandLine().getOut().flush();
        accuracy.badRows().stream().limit(BAD_ROWS_SHOWN).forEach(row -> tell(row.toString()));
        failures.forEach(this::tell);
        return failures.isEmpty() ? Main.DONE : Main.FAILED;
    }

    private static List<String> failures(Validation validation, List<Threshold> gate) {
        List<String> failures = new ArrayList<>();
        if (!validation.badRows().isEmpty()) {
            failures.add(Text.count(validation.badRows().size(), "case") + " could not run; --out lists all");
        }
        validation
                .errors(validation.subject())
                .ifPresent(errors -> gate.forEach(limit -> limit.breach(errors).ifPresent(failures::add)));
        return failures;
    }

    private OutputFile open(Path target) {
        try {
            for (Path file : files) {
                if (Files.exists(target) && Files.isSameFile(file, target)) {
                    throw new InputException(target + ": is an input; give --out another name");
                }
            }
        } catch (IOException e) {
            throw InputException.of(target, e);
        }
        return new OutputFile(target);
    }

    private void tell(String message) {
        command.commandLine().getErr().println("aicsim: " + Text.printable(message));
    }
}
