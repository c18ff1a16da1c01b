package aicsim.hardware.chip;

import static aicsim.input.Quantity.NUMBER;

import aicsim.input.Documents;
import aicsim.input.Fields;
import aicsim.input.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/** The constants of vector kernels: some for every function, and those that the table gives to single functions. */
public final class VectorConstants {
    /** The table of functions, by name. */
    public static final Fields FUNCTIONS = Documents.yaml(
                    "vector-functions.yaml", Documents.resource(VectorConstants.class, "vector-functions.yaml"))
            .asFields();

    /** The key under which a row of the table lists the constants that are its own. */
    public static final String FITTED = "fitted";

    static final Constant.Group GROUP = new Constant.Group();

    public static final Constant BLOCK_US = GROUP.add(Constant.of(
            "vector_block_us",
            NUMBER,
            0,
            0,
            100,
            "added to vector_launch_us for each further vector core that a function or a copy starts"));
    public static final Constant TURN_CYCLES = GROUP.add(Constant.of(
                    "vector_turn_cycles",
                    NUMBER,
                    0,
                    0,
                    100_000,
                    "from when one core can begin a function that works by rows until the next can")
            .fittedWithin(0, 1000, 30));
    public static final Constant SETUP_CYCLES = GROUP.add(Constant.of(
            "vector_setup_cycles",
            NUMBER,
            0,
            0,
            100_000,
            "scalar time before the first load of a vector function or a copy"));
    public static final Constant ROW_SETUP_CYCLES = GROUP.add(
            Constant.of("vector_row_setup_cycles", NUMBER, 0, 0, 100_000, "added to that if the function works by rows")
                    .fittedWithin(0, 5000, 300));
    public static final Constant TILE_CYCLES = GROUP.add(
            Constant.of("vector_tile_cycles", NUMBER, 0, 0, 100_000, "scalar time for each tile of a vector function"));
    public static final Constant ROUND_TRIP_CYCLES = GROUP.add(Constant.of(
                    "vector_round_trip_cycles",
                    NUMBER,
                    0,
                    0,
                    100_000,
                    "Vector's wait while a row's sum or maximum passes through the scalar unit")
            .fittedWithin(0, 1000, 30));
    public static final Constant CONFLICT_CYCLES = GROUP.add(Constant.of(
            "vector_conflict_cycles",
            NUMBER,
            0,
            0,
            100,
            "added to each register of an arithmetic step, whose operands meet in UB's banks"));
    public static final Constant UNALIGNED_ROW_CYCLES = GROUP.add(Constant.of(
            "vector_unaligned_row_cycles",
            NUMBER,
            0,
            0,
            10_000,
            "MTE2 time to pad each row that is not whole 32-byte blocks of UB"));

    private static final Map<String, Constant> COSTS = own("cost", (key, function) -> Constant.of(
                    key,
                    NUMBER,
                    1,
                    0.1,
                    100,
                    "Vector time of the library's " + function + ", as a multiple of its steps' time")
            .fittedWithin(0.5, 10, 0));
    private static final Map<String, Constant> SETUPS = own("setup", (key, function) -> Constant.of(
                    key, NUMBER, 0, 0, 100_000, "cycles added to vector_setup_cycles for the library's " + function)
            .fittedWithin(0, 20_000, 1000));

    private VectorConstants() {}

    /** The factor on a function's Vector time, if its row has one. */
    public static Optional<Constant> costOf(String function) {
        return Optional.ofNullable(COSTS.get(function));
    }

    /** The scalar cycles that a function adds to the usual set-up, if its row has them. */
    public static Optional<Constant> setupOf(String function) {
        return Optional.ofNullable(SETUPS.get(function));
    }

    private static Map<String, Constant> own(String kind, BiFunction<String, String, Constant> ofKeyAndFunction) {
        Map<String, Constant> byFunction = new HashMap<>();
        for (Value row : FUNCTIONS.values()) {
            List<Value> kinds = row.asFields().get(FITTED).map(Value::asList).orElse(List.of());
            if (kinds.stream().map(Value::asText).anyMatch(kind::equals)) {
                String key = "vector_" + kind + "_" + row.key();
                byFunction.put(row.key(), GROUP.add(ofKeyAndFunction.apply(key, row.key())));
            }
        }
        return byFunction;
    }
}
