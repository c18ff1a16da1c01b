package aicsim.profile;

import aicsim.input.Key;
import aicsim.input.Names;
import aicsim.kernel.attention.AttentionOp;
import aicsim.kernel.collective.Interconnect;
import aicsim.kernel.collective.MoeExchangeOp;
import aicsim.kernel.matmul.MatmulOp;
import aicsim.kernel.matmul.spec.TilingKeys;
import aicsim.kernel.vector.VectorFunctionOp;
import aicsim.op.Ops;
import aicsim.result.Decimals;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Tasks as the rows of a table of cases, and omissions as those of a table beside it.
 *
 * @param source what the cases call the export
 * @param chip a cell; empty for the default
 */
public record CaseRows(String source, String chip) {
    private static final List<Key<?>> KEYS = List.of(
            Ops.OP,
            VectorFunctionOp.FN,
            MatmulOp.BATCH,
            MatmulOp.M,
            MatmulOp.N,
            MatmulOp.K,
            MatmulOp.BROADCAST,
            MatmulOp.GROUP_LIST,
            AttentionOp.HEADS,
            AttentionOp.KV_HEADS,
            AttentionOp.Q_LEN,
            AttentionOp.KV_LEN,
            AttentionOp.HEAD_DIM,
            AttentionOp.CAUSAL,
            MatmulOp.DTYPE,
            MatmulOp.DTYPE_B,
            MatmulOp.DTYPE_OUT,
            MatmulOp.TRANS_A,
            MatmulOp.TRANS_B,
            MatmulOp.FORMAT_B,
            MatmulOp.EPILOGUE);

    /** These follow the note, so that the columns before it keep their places. */
    private static final List<Key<?>> FURTHER_KEYS = List.of(
            VectorFunctionOp.INPUT_B,
            TilingKeys.ND2NZ,
            AttentionOp.Q_LENS,
            AttentionOp.V_HEAD_DIM,
            AttentionOp.LATENT,
            AttentionOp.DTYPE_KV,
            AttentionOp.PAGE_TOKENS,
            AttentionOp.BACKWARD,
            MoeExchangeOp.TOKENS,
            MoeExchangeOp.HIDDEN,
            MoeExchangeOp.TOP_K,
            Interconnect.RANKS);

    /** The column that is {@code true} where the work was inferred from the row's own times. */
    public static final String INFERRED = "x_inferred";

    /** The column with the blocks that the measured times of pipes are means over. */
    public static final String BLOCK_DIM = "x_block_dim";

    public static final List<String> HEADER = Stream.of(
                    Stream.of("id", "source", "name", "chip"),
                    KEYS.stream().map(Key::name),
                    Stream.of("measured_us"),
                    Task.PIPES.stream().map(pipe -> "measured_" + Names.of(pipe) + "_us"),
                    Stream.of("x_count", "x_type", "x_step", "x_stream", BLOCK_DIM, "note", INFERRED),
                    FURTHER_KEYS.stream().map(Key::name))
            .flatMap(Function.identity())
            .toList();

    public static final List<String> OMISSION_HEADER = List.of("line", "name", "type", "measured_us", "reason");

    /** The row of a task that stands for {@code count} equal ones. */
    public List<String> of(Task task, long count) {
        TaskLabel label = task.label();
        List<String> cells =
                new ArrayList<>(List.of(source + ":" + label.place().line(), source, label.name(), chip));
        Map<String, Object> keys = task.kernel().toPlain();
        Consumer<Key<?>> addCell =
                key -> cells.add(keys.getOrDefault(key.name(), "").toString());
        KEYS.forEach(addCell);
        cells.add(Decimals.plain(task.durationUs()));
        Task.PIPES.forEach(
                pipe -> cells.add(cell(Optional.ofNullable(task.pipeUs().get(pipe)))));
        cells.addAll(List.of(Long.toString(count), label.type(), label.step(), label.stream(), task.blockDim()));
        cells.add(task.kernel().note());
        cells.add(task.kernel().basis() == TaskKernel.Basis.OWN_TIMES ? "true" : "");
        FURTHER_KEYS.forEach(addCell);
        return cells;
    }

    public static List<String> of(Omission omission) {
        TaskLabel label = omission.label();
        return List.of(
                Long.toString(label.place().line()),
                label.name(),
                label.type(),
                cell(omission.durationUs()),
                omission.reason());
    }

    private static String cell(Optional<Double> timeUs) {
        return timeUs.map(Decimals::plain).orElse("");
    }
}
