package aicsim.sweep;

import aicsim.result.Decimals;
import aicsim.result.Result;
import aicsim.result.ServeResult;
import aicsim.result.StreamResult;
import aicsim.result.field.Field;
import aicsim.result.field.Output;
import aicsim.result.field.RunFields;
import aicsim.result.field.ServeColumns;
import aicsim.result.field.StreamFields;
import aicsim.scenario.Scenario;
import aicsim.study.Contention;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The columns that a sweep adds: the fields of a result that are declared for sweeps, and {@code error}. */
final class ResultColumns {
    /** The run's other columns are about kernels, and a served model has none to show. */
    private static final Set<String> OF_ANY_RUN = Set.of("time_us", "bound", "simulated_share", "check_error");

    /** Without columns for streams. */
    static final ResultColumns PLAIN = new ResultColumns(List.of());

    /** For cases that all serve a model. */
    static final ResultColumns SERVED = new ResultColumns(List.of()).withServe(false);

    /** For cases of which any may. */
    static final ResultColumns MIXED = new ResultColumns(List.of()).withServe(true);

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

    private ResultColumns withServe(boolean keepsKernels) {
        columns.keySet().removeIf(name -> !keepsKernels && !OF_ANY_RUN.contains(name));
        columns.replaceAll((name, column) ->
                OF_ANY_RUN.contains(name) ? column : run -> run.serve().isPresent() ? "" : column.apply(run));
        for (Field<ServeResult> field : ServeColumns.TABLE.in(Output.SWEEP)) {
            columns.put(
                    "serve." + field.name(),
                    run -> run.serve().map(served -> cell(field, served)).orElse(""));
        }
        return this;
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
            columns.put(prefix + field.name(), run -> cell(field, subject.apply(run)));
        }
    }

    private static <T> String cell(Field<T> field, T subject) {
        return field.of(subject, Output.SWEEP).map(ResultColumns::spell).orElse("");
    }

    private static String spell(Object value) {
        if (value instanceof Double number) {
            return Double.isFinite(number) ? Decimals.plain(number) : "";
        }
        return value.toString();
    }
}
