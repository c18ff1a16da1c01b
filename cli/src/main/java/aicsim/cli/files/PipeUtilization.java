package aicsim.cli.files;

import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.Unit;
import aicsim.hardware.chip.Figure;
import aicsim.input.Names;
import aicsim.result.Decimals;
import aicsim.result.KernelResult;
import aicsim.result.Result;
import aicsim.result.StreamResult;
import aicsim.result.UnitTimes;
import aicsim.table.TableWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A row for each core of each kernel, under the column names of {@code msprof op}. */
final class PipeUtilization {
    private static final String ABSENT = "NA";

    private record Column(String prefix, PipeKind pipe) {}

    private static final List<Column> CUBE_CORE = List.of(
            new Column("aic_cube", PipeKind.CUBE),
            new Column("aic_mte1", PipeKind.MTE1),
            new Column("aic_mte2", PipeKind.MTE2),
            new Column("aic_fixpipe", PipeKind.FIXPIPE),
            new Column("aic_scalar", PipeKind.SCALAR));

    private static final List<Column> VECTOR_CORE = List.of(
            new Column("aiv_vec", PipeKind.VECTOR),
            new Column("aiv_mte2", PipeKind.VECTOR_MTE2),
            new Column("aiv_mte3", PipeKind.MTE3),
            new Column("aiv_scalar", PipeKind.VECTOR_SCALAR));

    private PipeUtilization() {}

    static void write(Result result, Writer out) throws IOException {
        out.write(line(
                List.of("block_id", "sub_block_id"),
                header("aic", CUBE_CORE),
                header("aiv", VECTOR_CORE),
                List.of("stream", "kernel")));
        double cyclesPerUs = result.scenario().chip().get(Figure.FREQUENCY) / 1e6;
        for (StreamResult stream : result.streams()) {
            for (KernelResult kernel : stream.kernels()) {
                for (UnitTimes times : onCores(kernel)) {
                    Unit unit = times.unit();
                    out.write(line(
                            List.of(
                                    Integer.toString(unit.core()),
                                    unit.kind() == Unit.Kind.CUBE ? "cube0" : Names.of(unit.kind())),
                            cells(times, CUBE_CORE, cyclesPerUs),
                            cells(times, VECTOR_CORE, cyclesPerUs),
                            List.of(stream.name(), kernel.name())));
                }
            }
        }
    }

    private static List<UnitTimes> onCores(KernelResult kernel) {
        return kernel.units().stream()
                .filter(times -> times.unit().kind() != Unit.Kind.DMA)
                .sorted(Comparator.comparing(
                        UnitTimes::unit, Comparator.comparingInt(Unit::core).thenComparing(Unit::kind)))
                .toList();
    }

    private static List<String> header(String core, List<Column> columns) {
        List<String> names = new ArrayList<>(List.of(core + "_time(us)", core + "_total_cycles"));
        columns.forEach(column -> names.addAll(List.of(column.prefix() + "_time(us)", column.prefix() + "_ratio")));
        return names;
    }

    private static List<String> cells(UnitTimes times, List<Column> columns, double cyclesPerUs) {
        if (!times.unit().has(columns.get(0).pipe())) {
            return Collections.nCopies(2 + 2 * columns.size(), ABSENT);
        }
        double active = times.activeUs();
        List<String> cells =
                new ArrayList<>(List.of(Decimals.fixed(active, 6), Decimals.fixed(active * cyclesPerUs, 0)));
        for (Column column : columns) {
            double busy = times.profiledUs(column.pipe());
            cells.addAll(List.of(Decimals.fixed(busy, 6), Decimals.fixed(active == 0 ? 0 : busy / active, 6)));
        }
        return cells;
    }

    private static String line(List<String> ids, List<String> cube, List<String> vector, List<String> names) {
        return TableWriter.line(
                Stream.of(ids, cube, vector, names).flatMap(List::stream).toList());
    }
}
