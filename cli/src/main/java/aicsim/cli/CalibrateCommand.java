package aicsim.cli;

import aicsim.calibrate.Calibration;
import aicsim.calibrate.Calibrator;
import aicsim.calibrate.TrainingSet;
import aicsim.cli.files.ChipFile;
import aicsim.cli.files.OutputFile;
import aicsim.cli.json.CalibrationJson;
import aicsim.cli.json.Json;
import aicsim.cli.options.ScenarioOptions;
import aicsim.cli.options.ThreadsOption;
import aicsim.cli.terminal.Progress;
import aicsim.cli.terminal.Terminal;
import aicsim.cli.text.CalibrationText;
import aicsim.cli.text.Text;
import aicsim.hardware.chip.ChipKeys;
import aicsim.hardware.chip.ChipReader;
import aicsim.input.InputException;
import aicsim.input.Names;
import aicsim.input.Value;
import aicsim.result.Decimals;
import aicsim.scenario.ScenarioReader;
import aicsim.study.Parallel;
import aicsim.validate.Attempts;
import aicsim.validate.Measurement;
import aicsim.validate.Tables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "calibrate", description = "Fit a chip's constants to measured times.")
final class CalibrateCommand implements Callable<Integer> {
    private static final int BAD_ROWS_SHOWN = 20;

    @Mixin
    private Terminal terminal;

    @Parameters(paramLabel = "FILE", arity = "1..*", description = "CSV tables of cases with a measured_us column.")
    private List<Path> files = new ArrayList<>();

    @Option(names = "--out", paramLabel = "OUT", description = "Write the fitted chip here, as a file for --chip.")
    private @Nullable Path out;

    @Option(
            names = "--base",
            paramLabel = "CHIP",
            description = "Start from this chip, and fit only the rows of its family (default: the rows' chip).")
    private @Nullable String base;

    @Option(
            names = "--harness",
            paramLabel = "SOURCE",
            description = "This source's times hold an overhead of its own: fit it, and keep it out of the chip.")
    private List<String> harnessed = new ArrayList<>();

    @Option(names = "--keep", paramLabel = "KEY", description = "This constant is known: leave it as it is.")
    private List<String> kept = new ArrayList<>();

    @Option(names = "--prune", description = "Make neutral each constant that does not pay under cross-validation.")
    private boolean prunes;

    @Option(names = "--json", description = "Print JSON instead of text.")
    private boolean json;

    @Mixin
    private ThreadsOption threads;

    @Mixin
    private ScenarioOptions scenario;

    @Override
    public Integer call() {
        ScenarioReader reader = scenario.reader();
        Parallel parallel = threads.parallel();
        Tables tables = Tables.read(files, reader);
        tables.warnings().forEach(terminal::warn);
        Attempts<Measurement> rows = tables.measurements();
        if (rows.results().isEmpty()) {
            throw new InputException(rows.badRows().get(0) + "; no row can run");
        }
        requireSources(rows.results());
        Calibrator calibrator = new Calibrator(
                trainingSet(rows.results()),
                new Calibrator.Options(harnessed, keptConstants(), prunes, reader.maxInstructions()));
        if (calibrator.instructionEstimate() > reader.maxInstructions()) {
            throw new InputException(
                    "the fit would simulate about " + Decimals.fixed(calibrator.instructionEstimate(), 0)
                            + " instructions; leave out the longest kernels, or raise --max-instructions");
        }
        rows.badRows().stream().limit(BAD_ROWS_SHOWN).forEach(row -> terminal.tell(row.toString()));

        Calibration calibration;
        try (OutputFile file = out == null ? null : new OutputFile(out)) {
            try (Progress progress = terminal.progress("calibrate", calibrator.simulations())) {
                calibration = calibrator.run(parallel, progress::step);
            }
            if (file != null) {
                file.finish(writer -> writer.write(ChipFile.text(calibration.chip())));
            }
        }
        terminal.print(
                json ? Json.text(CalibrationJson.of(calibration, rows.badRows())) : CalibrationText.of(calibration));

        if (rows.badRows().isEmpty()) {
            return Main.DONE;
        }
        terminal.tell(Text.count(rows.badRows().size(), "row")
                + " could not run, and had no part in the fit; --json lists all");
        return Main.FAILED;
    }

    private Set<String> keptConstants() {
        List<String> known = ChipKeys.CONSTANTS.names();
        for (String key : kept) {
            if (!known.contains(key)) {
                throw new InputException("--keep: no constant is called " + Names.quote(key)
                        + Names.nearest(key, known)
                                .map(near -> "; did you mean '" + near + "'?")
                                .orElse(""));
            }
        }
        return Set.copyOf(kept);
    }

    private void requireSources(List<Measurement> rows) {
        for (String source : harnessed) {
            if (rows.stream().noneMatch(row -> Measurement.fold(row.source()).equals(Measurement.fold(source)))) {
                throw new InputException("--harness: no row has " + Names.quote(source) + " in its column 'source'");
            }
        }
    }

    private TrainingSet trainingSet(List<Measurement> rows) {
        if (base == null) {
            return TrainingSet.of(rows);
        }
        TrainingSet trainingSet = TrainingSet.of(rows, ChipReader.read(Value.ofOption("--base", base), Path.of("")));
        if (ChipKeys.CONSTANTS.names().stream()
                .map("chip."::concat)
                .anyMatch(scenario.reader().overrides()::sets)) {
            terminal.warn("--set: a constant has no effect beside --base, from which the fit takes them all");
        }
        if (trainingSet.rows().size() < rows.size()) {
            terminal.tell(
                    "leaving out " + Text.count(rows.size() - trainingSet.rows().size(), "row") + " from outside the "
                            + trainingSet.base().family() + " family");
        }
        return trainingSet;
    }
}
