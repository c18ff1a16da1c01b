package aicsim.profile;

import static java.util.Objects.requireNonNull;

import aicsim.hardware.aicore.PipeKind;
import aicsim.input.InputException;
import aicsim.table.TableReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What {@code msprof op} wrote about one launch of one kernel.
 *
 * @param name empty without OpBasicInfo.csv, like {@code durationUs}
 * @param blocks cube cores or, if there are none, vector cores
 * @param longestCoreUs the time of the core that took longest
 * @param pipes those that were collected
 */
public record KernelProfile(
        Path file,
        String name,
        Optional<Double> durationUs,
        Optional<Double> clockHz,
        int blocks,
        double longestCoreUs,
        Map<PipeKind, Busy> pipes) {
    private static final String PIPES = "PipeUtilization";
    private static final String BASICS = "OpBasicInfo";

    /** With several kernels or launches, the files lie in KERNEL/LAUNCH, and have a time in their names. */
    private static final int DEPTH = 4;

    private static final int MAX_ROWS = 200_000;
    private static final double MEGA = 1e6;

    /** A pipe's time over the cores that have it. */
    public record Busy(double meanUs, double mostUs) {}

    /** Reads the folder, or its PipeUtilization.csv. */
    public static KernelProfile read(Path given) {
        Path file = Files.isDirectory(given) ? onlyIn(given) : given;
        List<Cells> cores =
                rows(file, "block_id and sub_block_id, as 'msprof op' writes in " + PIPES + ".csv", Column.SUB_BLOCK);
        requireOneKernel(cores);
        DoubleSummaryStatistics cube = over(cores, Column.CUBE_CORE_TIME);
        DoubleSummaryStatistics vector = over(cores, Column.VECTOR_CORE_TIME);
        double coreUs = cube.getSum() + vector.getSum();
        if (coreUs == 0) {
            throw new InputException(file + ": no row has a time in aic_time(us) or aiv_time(us)");
        }
        Map<PipeKind, Busy> pipes = new EnumMap<>(PipeKind.class);
        for (PipeKind pipe : Task.PIPES) {
            DoubleSummaryStatistics busy = over(cores, Column.of(pipe));
            if (busy.getCount() > 0 && (pipe.isOnCubeCore() ? cube : vector).getSum() > 0) {
                pipes.put(pipe, new Busy(busy.getAverage(), busy.getMax()));
            }
        }
        Optional<Cells> basics = basicsBeside(file);
        double cycles = over(cores, Column.CUBE_CORE_CYCLES).getSum()
                + over(cores, Column.VECTOR_CORE_CYCLES).getSum();
        return new KernelProfile(
                file,
                basics.map(row -> row.text(Column.NAME)).orElse(""),
                basics.flatMap(row -> row.positive(Column.DURATION)),
                basics.flatMap(row -> row.positive(Column.CLOCK))
                        .or(() -> Optional.of(cycles / coreUs).filter(megahertz -> megahertz > 0))
                        .map(megahertz -> megahertz * MEGA),
                (int) (cube.getSum() > 0 ? cube : vector).getCount(),
                Math.max(cube.getMax(), vector.getMax()),
                pipes);
    }

    private static Path onlyIn(Path folder) {
        List<Path> files = find(folder, PIPES, DEPTH);
        if (files.isEmpty()) {
            throw new InputException(
                    folder + " has no " + PIPES + ".csv; 'msprof op' writes one unless --aic-metrics leaves it out");
        }
        if (files.size() > 1) {
            throw new InputException(folder + " has " + files.size() + " launches; name one, such as " + files.get(0));
        }
        return files.get(0);
    }

    private static Optional<Cells> basicsBeside(Path pipes) {
        List<Path> files = find(pipes.resolveSibling("."), BASICS, 1);
        String own = String.valueOf(pipes.getFileName()).replace(PIPES, BASICS);
        return files.stream()
                .filter(file -> files.size() == 1 || file.endsWith(own))
                .findFirst()
                .map(file -> rows(file.normalize(), "Op Name and Task Duration(us)", Column.DURATION))
                .map(rows -> {
                    if (rows.size() > 1) {
                        throw rows.get(1).row().place().error("a second launch, but " + pipes + " is of one");
                    }
                    return rows.get(0);
                });
    }

    private static List<Path> find(Path folder, String stem, int depth) {
        Pattern name = Pattern.compile("(?i)" + stem + "(_\\d+)*\\.csv");
        try (Stream<Path> all = Files.walk(folder, depth, FileVisitOption.FOLLOW_LINKS)) {
            return all.filter(file ->
                            name.matcher(String.valueOf(file.getFileName())).matches())
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw InputException.of(folder, e);
        } catch (UncheckedIOException e) {
            throw InputException.of(folder, requireNonNull(e.getCause()));
        }
    }

    private static List<Cells> rows(Path file, String expected, Column needed) {
        List<Cells> rows = new ArrayList<>();
        try (TableReader table = TableReader.open(file, expected, needed::isIn)) {
            Map<Column, String> names = Cells.namesIn(table.header());
            table.forEachRemaining(row -> {
                if (rows.size() == MAX_ROWS) {
                    throw row.place().error("more than the limit of " + MAX_ROWS + " rows");
                }
                row.refuseIfSummary();
                rows.add(new Cells(row, names));
            });
        }
        if (rows.isEmpty()) {
            throw new InputException(file + ": there are no rows under the header");
        }
        return rows;
    }

    private static void requireOneKernel(List<Cells> cores) {
        Set<List<String>> seen = new HashSet<>();
        for (Cells core : cores) {
            if (!seen.add(List.of(core.id(Column.BLOCK), core.text(Column.SUB_BLOCK)))
                    || !core.text(Column.KERNEL).equals(cores.get(0).text(Column.KERNEL))) {
                throw core.row().place().error("the rows of a second kernel or launch begin here; keep those of one");
            }
        }
    }

    private static DoubleSummaryStatistics over(List<Cells> cores, Column column) {
        return cores.stream()
                .flatMap(core -> core.number(column).stream())
                .mapToDouble(Double::doubleValue)
                .summaryStatistics();
    }
}
