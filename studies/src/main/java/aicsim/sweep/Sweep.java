package aicsim.sweep;

import aicsim.core.HorizonException;
import aicsim.core.pipe.DeadlockException;
import aicsim.input.Documents;
import aicsim.input.InputException;
import aicsim.input.Warnings;
import aicsim.scenario.Scenario;
import aicsim.scenario.ScenarioReader;
import aicsim.study.Parallel;
import aicsim.table.TableWriter;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The numbered cases of a table or of a scenario's {@code sweep:} block, each of which gives one line of CSV. A line
 * depends on its case alone, so any range of them may be run at any time, on any thread or machine.
 */
public final class Sweep {
    /**
     * A finished case.
     *
     * @param line of CSV, with its line end
     * @param failure the case and why it could not run, for a person
     */
    public record Outcome(String line, Optional<String> failure) {}

    private final Path file;
    private final ScenarioReader reader;
    private final Cases cases;

    private Sweep(Path file, ScenarioReader reader, Cases cases) {
        this.file = file;
        this.reader = reader;
        this.cases = cases;
    }

    /** A file whose name ends in {@code .yaml}, {@code .yml} or {@code .json} is a scenario, and any other a table. */
    public static Sweep open(Path file, ScenarioReader reader) {
        if (CaseTable.isScenarioFile(file.toString())) {
            return new Sweep(file, reader, new CrossedCases(file, reader));
        }
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new InputException(
                    file + ": is a folder, a pipe or a device; a sweep reads its table twice, so name a file");
        }
        return new Sweep(file, reader, new TableCases(file, reader));
    }

    public long count() {
        return cases.count();
    }

    /** The columns of the output that were swept or that set keys, as its header spells them. */
    public List<String> keys() {
        return cases.keys();
    }

    /** Those that are known before any case runs. */
    public List<String> warnings() {
        return cases.warnings();
    }

    /** Those of the cases that this process has read so far. */
    public Warnings warningsOfCases() {
        return reader.log().all();
    }

    /** Reads a sample of the cases for their warnings alone. One that is refused says why when it runs. */
    public void survey(int size) {
        sample(size).forEach(drawn -> plan(drawn).ifPresent(read -> reader.log().add(read.warnings())));
    }

    /** The first line of the output. */
    public String header() {
        return line(cases.columns(), cases.results().names());
    }

    /** Changes if anything does that the lines depend on: the file, the chips that it names, or the overrides. */
    public String fingerprint() {
        Fingerprint fingerprint = new Fingerprint();
        fingerprint.add(List.of(header(), reader.maxInstructions()));
        reader.overrides().values().forEach(value -> fingerprint.add(List.of(value.key(), value.toPlain())));
        cases.describeTo(fingerprint);
        return fingerprint.finish();
    }

    /** Runs the cases from number {@code first} up to but without {@code end}, and gives their outcomes in order. */
    public void run(long first, long end, Parallel parallel, Consumer<Outcome> outcomes) {
        cases.visit(
                LongStream.range(first, end).iterator(),
                (Iterator<Case> range) -> parallel.map(range, this::run, outcomes));
    }

    /** Reads the cases of these ascending numbers without running them. One that is refused has no scenario. */
    public void plan(LongStream numbers, Parallel parallel, Consumer<Optional<Scenario>> scenarios) {
        cases.visit(numbers.iterator(), (Iterator<Case> chosen) -> parallel.map(chosen, Sweep::plan, scenarios));
    }

    private static Optional<Scenario> plan(Case next) {
        try {
            return Optional.of(next.scenario().get());
        } catch (InputException refused) {
            return Optional.empty();
        }
    }

    /** Up to so many different cases, drawn evenly from all, in random order. */
    public List<Case> sample(int size) {
        Random random = new Random(1);
        LongStream numbers = count() <= size
                ? LongStream.range(0, count())
                : random.longs(0, count()).distinct().limit(size).sorted();
        List<Case> sample = new ArrayList<>();
        cases.visit(numbers.iterator(), drawn -> drawn.forEachRemaining(sample::add));
        Collections.shuffle(sample, random);
        return sample;
    }

    /** No failure of one case stops the others, not even a fault of ours. */
    public Outcome run(Case next) {
        try {
            return new Outcome(
                    line(next.cells(), cases.results().simulate(next.scenario().get())), Optional.empty());
        } catch (InputException | HorizonException | DeadlockException e) {
            return failed(next, String.valueOf(e.getMessage()));
        } catch (RuntimeException e) {
            return failed(
                    next,
                    "internal error; please report it with this row: "
                            + e.getClass().getName());
        }
    }

    private Outcome failed(Case next, String message) {
        return new Outcome(
                line(next.cells(), cases.results().failed(withoutPath(message))),
                Optional.of(message.startsWith(next.label()) ? message : next.label() + ": " + message));
    }

    /** A row names neither the file nor its folder, which may differ when the same sweep runs elsewhere. */
    private String withoutPath(String message) {
        String source = file + ":";
        if (message.startsWith(source)) {
            return "line " + message.substring(source.length());
        }
        String folder = Documents.folderOf(file) + File.separator;
        return file.getParent() != null && message.startsWith(folder) ? message.substring(folder.length()) : message;
    }

    private static String line(List<String> input, List<String> results) {
        return TableWriter.line(Stream.concat(input.stream(), results.stream()).toList());
    }
}
