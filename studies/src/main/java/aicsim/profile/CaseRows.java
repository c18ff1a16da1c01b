package aicsim.profile;

import aicsim.input.Names;
import aicsim.result.Decimals;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Tasks as the rows of a table of cases, and omissions as those of a table beside it.
 *
 * @param source what the cases call the export
 * @param chip a cell; empty for the default
 */
public record CaseRows(String source, String chip) {
    private static final List<String> KEYS = List.of(
            "op",
            "fn",
            "batch",
            "m",
            "n",
            "k",
            "broadcast",
            "group_list",
            "heads",
            "kv_heads",
            "q_len",
            "kv_len",
            "head_dim",
            "causal",
            "dtype",
            "dtype_b",
            "dtype_out",
            "trans_a",
            "trans_b",
            "format_b",
            "epilogue");

    public static final List<String> HEADER = Stream.of(
                    Stream.of("id", "source", "name", "chip"),
                    KEYS.stream(),
                    Stream.of("measured_us"),
                    Task.PIPES.stream().map(pipe -> "measured_" + Names.of(pipe) + "_us"),
                    Stream.of("x_count", "x_type", "x_step", "x_stream", "x_block_dim", "note"))
            .flatMap(Function.identity())
            .toList();

    public static final List<String> OMISSION_HEADER = List.of("line", "name", "type", "measured_us", "reason");

    /** The row of a task that stands for so many. */
    public List<String> of(Task task, long count) {
        TaskLabel origin = task.origin();
        List<String> cells =
                new ArrayList<>(List.of(source + ":" + origin.place().line(), source, origin.name(), chip));
        KEYS.forEach(
                key -> cells.add(task.workload().keys().getOrDefault(key, "").toString()));
        cells.add(Decimals.plain(task.durationUs()));
        Task.PIPES.forEach(
                pipe -> cells.add(cell(Optional.ofNullable(task.pipeUs().get(pipe)))));
        cells.addAll(List.of(Long.toString(count), origin.type(), origin.step(), origin.stream(), task.blocks()));
        cells.add(task.workload().note());
        return cells;
    }

    public static List<String> of(Omission omission) {
        TaskLabel origin = omission.origin();
        return List.of(
                Long.toString(origin.place().line()),
                origin.name(),
                origin.type(),
                cell(omission.durationUs()),
                omission.reason());
    }

    private static String cell(Optional<Double> timeUs) {
        return timeUs.map(Decimals::plain).orElse("");
    }
}
