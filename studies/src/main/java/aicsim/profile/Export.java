package aicsim.profile;

import aicsim.hardware.chip.Chip;
import aicsim.input.InputException;
import aicsim.input.Names;
import aicsim.table.TableReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A profiler's export, which is read in one pass and in constant memory.
 *
 * @param step if given, only its rows are read; likewise {@code device}
 */
public record Export(Path file, Optional<String> step, Optional<String> device, GivenWork given) {
    private static final String NEEDED =
            "kernel_details.csv (in torch_npu's ASCEND_PROFILER_OUTPUT, with record_shapes=True) or op_summary_*.csv (in msprof's mindstudio_profiler_output)";

    private static final String OF_ONE_KERNEL = ". For what 'msprof op' wrote, use 'triage FOLDER --scenario FILE'";

    /** The other files that the profilers write. */
    private static final Pattern OTHER_FILES = Pattern.compile(
            "(?i)(OpBasicInfo|PipeUtilization|ArithmeticUtilization|Memory(L0|UB)?|L2_?Cache|ResourceConflictRatio"
                    + "|(op|api|communication)_statistic|operator_(details|memory)|memory_record|step_trace(_time)?|task_time|trace(_view)?|msprof)(_\\d+)*\\.(csv|json)");

    /** What a pass found, besides the rows that it handed on. */
    public record Pass(Coverage coverage, ChipClues clues, List<String> warnings) {}

    /** Names the file that is needed, if this is the profiler's folder or one of its files that have no shapes. */
    public Optional<String> advice() {
        if (Files.isDirectory(file)) {
            return Optional.of(file + " is a folder; name its " + NEEDED + OF_ONE_KERNEL);
        }
        boolean shapeless = Files.isRegularFile(file) && lacksShapes();
        return shapeless
                ? Optional.of(file + " does not have the shapes of the kernels; aicsim needs " + NEEDED + OF_ONE_KERNEL)
                : Optional.empty();
    }

    private boolean lacksShapes() {
        try (TableReader rows = open()) {
            return !Column.INPUT_SHAPES.isIn(rows.header());
        } catch (InputException noExport) {
            return OTHER_FILES.matcher(String.valueOf(file.getFileName())).matches();
        }
    }

    /** Hands each selected row to one of the two, in the file's order. Work that the shapes hide is inferred for this chip. */
    public Pass read(Chip chip, Consumer<Task> tasks, Consumer<Omission> omissions) {
        Omissions omitted = new Omissions();
        ChipClues clues = new ChipClues();
        DoubleSummaryStatistics imported = new DoubleSummaryStatistics();
        DoubleSummaryStatistics exchanges = new DoubleSummaryStatistics();
        Evidence evidence = new Evidence(chip, given);
        long unselected = 0;
        try (TableReader rows = open()) {
            Map<Column, String> names = Cells.namesIn(rows.header());
            while (rows.hasNext()) {
                Cells cells = new Cells(rows.next(), names);
                TaskLabel label = TaskLabel.read(cells);
                if (!selects(label)) {
                    unselected++;
                    continue;
                }
                clues.add(cells);
                taskOf(label, cells, evidence, omissions.andThen(omitted::add)).ifPresent(task -> {
                    imported.accept(task.durationUs());
                    exchanges.accept(task.kernel().isExchange() ? task.durationUs() : 0);
                    tasks.accept(task);
                });
            }
        }
        Coverage coverage =
                new Coverage(imported.getCount(), imported.getSum(), exchanges.getSum(), omitted.groups(), unselected);
        if (coverage.rows() == unselected) {
            throw new InputException(file + ": "
                    + (unselected == 0 ? "there are no rows under the header" : "no row is of " + selection()));
        }
        return new Pass(coverage, clues, evidence.warnings());
    }

    private TableReader open() {
        return TableReader.open(
                file,
                "the columns Type and Duration(us) of kernel_details.csv, or OP Type and Task Duration(us) of"
                        + " op_summary_*.csv ('aicsim sweep' reads tables of shapes)",
                header -> Column.TYPE.isIn(header) && Column.DURATION.isIn(header));
    }

    private static Optional<Task> taskOf(
            TaskLabel label, Cells cells, Evidence evidence, Consumer<Omission> omissions) {
        if (label.type().isEmpty() && cells.text(Column.CORE).isEmpty()) {
            // A total that was added in a spreadsheet would count the time twice.
            omissions.accept(new Omission(
                    label, Optional.empty(), "it names no operator, so it is no task", "", Omission.Kind.UNSUPPORTED));
            return Optional.empty();
        }
        Omitted omitted;
        try {
            return Optional.of(Task.read(label, cells, evidence));
        } catch (Omitted e) {
            omitted = e;
        } catch (InputException e) {
            omitted = Omitted.fault("a cell cannot be read", Omission.detailOf(label, e));
        }
        omissions.accept(omitted.of(label, cells.numberIfReadable(Column.DURATION)));
        return Optional.empty();
    }

    private boolean selects(TaskLabel label) {
        return step.map(label.step()::equals).orElse(true)
                && device.map(label.device()::equals).orElse(true);
    }

    private String selection() {
        return Stream.concat(
                        step.map(id -> "step " + Names.quote(id)).stream(),
                        device.map(id -> "device " + Names.quote(id)).stream())
                .collect(Collectors.joining(" and "));
    }
}
