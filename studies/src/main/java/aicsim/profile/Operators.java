package aicsim.profile;

import aicsim.input.Documents;
import aicsim.input.Fields;
import aicsim.input.Value;
import aicsim.table.Header;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the kernel of a row, by the table in {@code operators.yaml}. */
final class Operators {
    private static final String TABLE = "operators.yaml";

    /** MatMulV2 and MatMulV3 take the same operands as MatMul, and Triton numbers the builds of a kernel. */
    private static final Pattern VERSION = Pattern.compile("(?i)_?v\\d$|_\\d+$");

    /** Kernels that compute and communicate, in parts that cannot be told apart. */
    private static final Pattern FUSED_COLLECTIVE =
            Pattern.compile("dispatchffncombine|allreduce|allgather|reducescatter|all(to|2)all");

    private static final Set<String> COLLECTIVE_CORES = Set.of("hccl", "communication");

    /** What the table's {@code as} may say, besides {@code copy}. */
    private static final Map<String, Operator> READERS = Map.of(
            "matmul", MatmulOperator.DENSE,
            "permuted_matmul", MatmulOperator.PERMUTED,
            "grouped_matmul", MatmulOperator.GROUPED,
            "attention", AttentionOperator.FORWARD,
            "attention_gradient", AttentionOperator.BACKWARD,
            "serving_attention", ServingAttention::read,
            "dispatch", ExchangeOperator.DISPATCH,
            "combine", ExchangeOperator.COMBINE);

    private static final Map<String, Operator> BY_TYPE = table();

    private Operators() {}

    static TaskKernel read(Cells cells, Evidence evidence) {
        String core = cells.core();
        String type = Header.fold(VERSION.matcher(cells.text(Column.TYPE)).replaceFirst(""));
        if (COLLECTIVE_CORES.contains(core) || type.startsWith("hcom")) {
            throw Omitted.collective("the export gives no size for a collective");
        }
        if (core.equals("aicpu") || core.startsWith("dsa") || core.equals("dvpp")) {
            throw Omitted.unsupported("it does not run on the AI Cores", cells.text(Column.CORE));
        }
        Operator operator = BY_TYPE.get(type);
        if (operator != null) {
            return operator.read(cells, evidence);
        }
        if (FUSED_COLLECTIVE.matcher(type).find()) {
            throw Omitted.collective("the export does not tell its collective from its computing");
        }
        if (!cells.ranOnVectorCores()) {
            throw Omitted.unsupported("the operator is not modelled", "");
        }
        return UnknownOperator.read(cells, evidence);
    }

    private static Map<String, Operator> table() {
        Map<String, Operator> table = new HashMap<>();
        Fields rows = Documents.yaml(TABLE, Documents.resource(Operators.class, TABLE))
                .asFields();
        for (Value row : rows.values()) {
            Operator operator = operatorOf(row.asFields());
            for (String type : row.key().split(" ", -1)) {
                table.put(Header.fold(type), operator);
            }
        }
        return table;
    }

    private static Operator operatorOf(Fields row) {
        if (!row.has("as")) {
            return VectorOperator.of(row);
        }
        return row.require("as").asText().equals("copy")
                ? new CopyOperator(row.text("guess"))
                : row.require("as").asChoice(READERS);
    }
}
