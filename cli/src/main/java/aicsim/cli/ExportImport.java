package aicsim.cli;

import aicsim.cli.files.OutputFile;
import aicsim.cli.files.ScenarioYaml;
import aicsim.cli.files.ScratchFile;
import aicsim.cli.options.ExportOptions;
import aicsim.cli.terminal.Progress;
import aicsim.cli.terminal.Terminal;
import aicsim.cli.text.CoverageText;
import aicsim.cli.text.Text;
import aicsim.hardware.chip.Chip;
import aicsim.input.InputException;
import aicsim.profile.CaseRows;
import aicsim.profile.DistinctTasks;
import aicsim.profile.Export;
import aicsim.profile.Omission;
import aicsim.profile.ProfiledStep;
import aicsim.profile.Task;
import aicsim.table.TableWriter;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** {@code import} of a profiler's export. */
record ExportImport(Export export, ImportTarget target, Terminal terminal) {
    private static final int KINDS_SHOWN = 10;

    /** Where the rows of a table go. */
    private interface Rows {
        void add(List<String> cells);
    }

    int run(boolean distinct) {
        target.allowSettings();
        if (distinct && target.isScenario()) {
            throw new InputException("--distinct is for a table of cases; a scenario keeps every kernel in its order");
        }
        Chip chip = target.chip();
        Export.Pass pass = target.out().map(out -> write(out, distinct)).orElseGet(() -> print(distinct));

        PrintWriter summary = target.out().isPresent() ? terminal.out() : terminal.err();
        summary.print(CoverageText.summary(pass.coverage(), "imported"));
        summary.print(
                CoverageText.skipped(pass.coverage(), target.out().isPresent() ? KINDS_SHOWN : Integer.MAX_VALUE));
        summary.flush();
        Optional<String> warning = target.namesChip()
                ? pass.clues().against(chip)
                : Optional.of(ExportOptions.askForChip(pass.clues()) + ". Until then it runs on " + chip.name());
        warning.ifPresent(terminal::warn);
        pass.warnings().forEach(terminal::warn);
        return pass.coverage().isSound() ? Main.DONE : Main.FAILED;
    }

    /** Nothing is printed until the export has been read to its end, which may be where it is broken. */
    private Export.Pass print(boolean distinct) {
        try (ScratchFile text = new ScratchFile()) {
            Export.Pass pass = table(cells -> text.append(TableWriter.line(cells)), omission -> {}, distinct);
            text.copyTo(terminal.out());
            return pass;
        }
    }

    private Export.Pass write(Path out, boolean distinct) {
        Path beside = out.resolveSibling(stem(out) + ".skipped.csv");

        try (OutputFile imported = new OutputFile(out);
                OutputFile skipped = new OutputFile(beside)) {
            Rows skippedRows = rowsOf(skipped);
            skippedRows.add(CaseRows.OMISSION_HEADER);
            Consumer<Omission> omissions = omission -> skippedRows.add(CaseRows.of(omission));
            Export.Pass pass =
                    target.isScenario() ? scenario(imported, omissions) : table(rowsOf(imported), omissions, distinct);
            skipped.finish(rest -> {});
            if (pass.coverage().imported() > 0) {
                imported.finish(rest -> {});
            }
            terminal.out()
                    .println(
                            Text.printable((pass.coverage().imported() > 0 ? "Wrote " : "There is nothing to write to ")
                                    + out + "; the skipped rows are in " + beside));
            return pass;
        }
    }

    private Export.Pass table(Rows rows, Consumer<Omission> omissions, boolean distinct) {
        Object chip = target.chipEntry();
        String chipCell = chip instanceof Map ? ScenarioYaml.flow(chip) : target.namesChip() ? chip.toString() : "";
        CaseRows cases = new CaseRows(stem(export.file()), chipCell);
        rows.add(CaseRows.HEADER);
        if (!distinct) {
            return read(task -> rows.add(cases.of(task, 1)), omissions);
        }
        DistinctTasks tasks = new DistinctTasks();
        Export.Pass pass = read(tasks::add, omissions);
        tasks.all().forEach(repeats -> rows.add(cases.of(repeats.mean(), repeats.count())));
        return pass;
    }

    private Export.Pass scenario(OutputFile file, Consumer<Omission> omissions) {
        ProfiledStep step = new ProfiledStep();
        Export.Pass pass = read(step::add, omissions.andThen(step::add));
        ScenarioYaml yaml = target.scenario(
                        "The kernels of " + export.file().getFileName() + ", without the gaps between them.")
                .line("", "guess: a kernel reads the output of the one before it where their sizes agree (tensor_a).")
                .line("streams:", "");
        step.streams(target.chip()).forEach((name, entries) -> {
            if (entries.stream().allMatch(entry -> entry.keys().isEmpty())) {
                yaml.line("  ", name + " has no kernel that could be imported");
            } else {
                yaml.line("  - name: " + ScenarioYaml.flow(name), "").line("    kernels:", "");
            }
            for (ProfiledStep.Entry entry : entries) {
                yaml.line(
                        "      "
                                + (entry.keys().isEmpty()
                                        ? ""
                                        : "- " + ScenarioYaml.flow(entry.keys().toPlain())),
                        entry.remark());
            }
        });
        file.append(yaml.toString());
        return pass;
    }

    private Export.Pass read(Consumer<Task> tasks, Consumer<Omission> omissions) {
        try (Progress progress = terminal.progress("import", Progress.UNKNOWN)) {
            return export.read(
                    target.chip(),
                    tasks.andThen(task -> progress.step()),
                    omissions.andThen(omission -> progress.step()));
        }
    }

    private static Rows rowsOf(OutputFile file) {
        return cells -> file.append(TableWriter.line(cells));
    }

    private static String stem(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst("\\.[^.]*$", "");
    }
}
