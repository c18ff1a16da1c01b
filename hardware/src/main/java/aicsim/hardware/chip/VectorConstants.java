package aicsim.hardware.chip;

import static aicsim.input.Quantity.NUMBER;

import aicsim.input.Documents;
import aicsim.input.Fields;
import aicsim.input.Names;
import aicsim.input.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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
    public static final Constant SHARED_ROW_CYCLES = GROUP.add(Constant.of(
                    "vector_shared_row_cycles",
                    NUMBER,
                    0,
                    0,
                    100_000,
                    "added to that if every core loads the same row, such as a norm's weights")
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
                    "Vector time added to each row that is not whole 32-byte blocks of UB")
            .fittedWithin(0, 500, 30));

    private static final Map<String, Constant> OWN_BY_KEY = ownConstants();

    private VectorConstants() {}

    /** A kind of constant that the library's kernel for a function may have to itself. */
    public enum Own {
        COST(1),
        SETUP(0),
        TRIP(1);

        private final double neutral;

        Own(double neutral) {
            this.neutral = neutral;
        }

        /** The function's value on this chip, which is neutral unless its row of the table lists this kind. */
        public double of(String function, Chip chip) {
            Constant constant = OWN_BY_KEY.get(key(function));
            return constant == null ? neutral : chip.get(constant);
        }

        private String key(String function) {
            return "vector_" + Names.lower(name()) + "_" + function;
        }

        private Constant declare(String function) {
            String key = key(function);
            String kernel = "the library's " + function;
            return switch (this) {
                case COST ->
                    Constant.of(
                                    key,
                                    NUMBER,
                                    neutral,
                                    0.1,
                                    100,
                                    "Vector time of " + kernel + ", as a multiple of its steps' time")
                            .fittedWithin(0.5, 10, 0);
                case SETUP ->
                    Constant.of(key, NUMBER, neutral, 0, 100_000, "cycles added to vector_setup_cycles for " + kernel)
                            .fittedWithin(0, 20_000, 1000);
                case TRIP ->
                    Constant.of(
                                    key,
                                    NUMBER,
                                    neutral,
                                    0.1,
                                    100,
                                    "a round trip of " + kernel + ", as a multiple of vector_round_trip_cycles")
                            .fittedWithin(0.5, 10, 0);
            };
        }
    }

    private static Map<String, Constant> ownConstants() {
        Map<String, Constant> byKey = new HashMap<>();
        for (Own kind : Own.values()) {
            for (Value row : FUNCTIONS.values()) {
                List<Value> listed =
                        row.asFields().get(FITTED).map(Value::asList).orElse(List.of());
                if (listed.stream().map(Value::asText).anyMatch(kind.name()::equalsIgnoreCase)) {
                    byKey.put(kind.key(row.key()), GROUP.add(kind.declare(row.key())));
                }
            }
        }
        return byKey;
    }
}
