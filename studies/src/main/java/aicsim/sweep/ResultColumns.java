package aicsim.sweep;

import aicsim.result.Decimals;
import aicsim.result.Result;
import aicsim.result.StreamResult;
import aicsim.result.field.Field;
import aicsim.result.field.Output;
import aicsim.result.field.RunFields;
import aicsim.result.field.StreamFields;
import aicsim.scenario.Scenario;
import aicsim.study.Contention;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The columns that a sweep adds: the fields of a result that are declared for sweeps, and {@code error}. */
final class ResultColumns {
    /** Without columns for streams. */
    static final ResultColumns PLAIN = new ResultColumns(List.of());

    private final Map<String, Function<Result, String>> columns = new LinkedHashMap<>();

    /** With columns of their own for these streams: all of the scenario's, in order, or none. */
    ResultColumns(List<String> streams) {
        add("", RunFields.TABLE.in(Output.SWEEP), run -> run);
        for (int i = 0; i < streams.size(); i++) {
            int index = i;
            Function<Result, StreamResult> stream = run -> run.streams().get(index);
            add(streams.get(i) + ".", StreamFields.TABLE.in(Output.SWEEP), stream);
            if (streams.size() > 1) {
                add(streams.get(i) + ".", StreamFields.TABLE.in(Output.CONTENTION_SWEEP), stream);
            }
        }
    }

    /** The last is {@code error}, which {@link Checkpoint} relies on. */
    List<String> names() {
        return Stream.concat(columns.keySet().stream(), Stream.of("error")).toList();
    }

    List<String> simulate(Scenario scenario) {
        Result result = Contention.withoutCauses(scenario);
        return Stream.concat(columns.values().stream().map(column -> column.apply(result)), Stream.of(""))
                .toList();
    }

    List<String> failed(String reason) {
        return Stream.concat(Collections.nCopies(columns.size(), "").stream(), Stream.of(reason))
                .toList();
    }

    private <T> void add(String prefix, List<Field<T>> fields, Function<Result, T> subject) {
        for (Field<T> field : fields) {
            columns.put(prefix + field.name(), run -> field.of(subject.apply(run), Output.SWEEP)
                    .map(ResultColumns::cell)
                    .orElse(""));
        }
    }

    private static String cell(Object value) {
        if (value instanceof Double number) {
            return Double.isFinite(number) ? Decimals.plain(number) : "";
        }
        return value.toString();
    }
}
