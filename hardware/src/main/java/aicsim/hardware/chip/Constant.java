package aicsim.hardware.chip;

import static aicsim.input.Quantity.BANDWIDTH;
import static aicsim.input.Quantity.NUMBER;

import aicsim.input.Quantity;
import aicsim.input.Value;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A physical effect that data sheets leave out. Each has a neutral value, which is what ideal timing uses. Those of the
 * cores and the memory are declared here, and those of one kind of kernel in a class of their own.
 */
public final class Constant implements Parameter {
    private static final Group GENERAL = new Group();

    public static final Constant LAUNCH_US = GENERAL.add(
            of("launch_us", NUMBER, 0, 0, 1000, "from the start of a cube kernel to its first instruction, and back")
                    .fittedWithin(0.5, 20, 0));
    public static final Constant VECTOR_LAUNCH_US =
            GENERAL.add(of("vector_launch_us", NUMBER, 0, 0, 1000, "the same for a kernel on the vector cores alone")
                    .fittedWithin(0.5, 20, 0));
    public static final Constant MIXED_LAUNCH_US = GENERAL.add(
            of("mixed_launch_us", NUMBER, 0, 0, 1000, "added to launch_us when a kernel uses cube and vector cores")
                    .fittedWithin(0, 20, 1));
    public static final Constant GROUPED_LAUNCH_US = GENERAL.add(of(
                    "grouped_launch_us",
                    NUMBER,
                    0,
                    0,
                    1000,
                    "added to launch_us while a grouped matmul reads its list of experts")
            .fittedWithin(0, 10, 1));
    public static final Constant MATMUL_START_CYCLES = GENERAL.add(of(
            "matmul_start_cycles",
            NUMBER,
            0,
            0,
            1_000_000,
            "scalar time in which each core of a matmul reads its tiling and sets up its buffers"));
    public static final Constant QUANT_START_CYCLES = GENERAL.add(of(
                    "quant_start_cycles",
                    NUMBER,
                    0,
                    0,
                    1_000_000,
                    "added to that when the weights are integers, whose scales are fetched first")
            .fittedWithin(0, 30_000, 2000));
    public static final Constant MATMUL_TILE_CYCLES = GENERAL.add(of(
            "matmul_tile_cycles",
            NUMBER,
            0,
            0,
            100_000,
            "scalar time in which a matmul works out the addresses of a tile"));

    public static final Constant QUEUE_DEPTH =
            GENERAL.add(of("queue_depth", NUMBER, 32, 2, 1024, "entries in a pipe's queue, sets and waits included")
                    .whole());
    public static final Constant ISSUE_CYCLES =
            GENERAL.add(of("issue_cycles", NUMBER, 0, 0, 1000, "scalar time to issue one queue entry"));
    public static final Constant FLAG_CYCLES =
            GENERAL.add(of("flag_cycles", NUMBER, 0, 0, 10_000, "from a set until the waiting pipe sees it"));
    public static final Constant CROSS_CORE_FLAG_CYCLES =
            GENERAL.add(of("cross_core_flag_cycles", NUMBER, 0, 0, 100_000, "the same between cores"));
    public static final Constant MMAD_CYCLES =
            GENERAL.add(of("mmad_cycles", NUMBER, 0, 0, 1000, "Cube time added to each MMAD"));
    public static final Constant MMAD_LATENCY_CYCLES = GENERAL.add(of(
            "mmad_latency_cycles",
            NUMBER,
            0,
            0,
            1000,
            "until an MMAD's result lands in L0C; the next MMAD may overlap it"));
    public static final Constant ON_CHIP_LATENCY_CYCLES = GENERAL.add(of(
            "on_chip_latency_cycles",
            NUMBER,
            0,
            0,
            1000,
            "start-up of a copy inside a core; the next copy may overlap it"));
    public static final Constant VECTOR_CYCLES =
            GENERAL.add(of("vector_cycles", NUMBER, 0, 0, 10_000, "Vector time added to each function call"));
    public static final Constant VECTOR_EFFICIENCY = GENERAL.add(
            of("vector_efficiency", NUMBER, 1, 0.05, 1, "share of the data-sheet rate that Vector sustains"));
    public static final Constant HBM_EFFICIENCY =
            GENERAL.add(of("hbm_efficiency", NUMBER, 1, 0.05, 1, "share of bw_hbm that is sustained")
                    .fittedWithin(0.6, 1, 0));
    public static final Constant HBM_WRITE_EFFICIENCY = GENERAL.add(
            of("hbm_write_efficiency", NUMBER, 1, 0.05, 1, "share of that sustained rate at which HBM takes writes")
                    .fittedWithin(0.5, 1, 0));
    public static final Constant L2_READ_EFFICIENCY = GENERAL.add(
            of("l2_read_efficiency", NUMBER, 1, 0.05, 1, "share of bw_l2, and of bw_core_port, that reads sustain")
                    .fittedWithin(0.6, 1, 0));
    public static final Constant L2_WRITE_EFFICIENCY = GENERAL.add(
            of("l2_write_efficiency", NUMBER, 1, 0.05, 1, "the same for writes").fittedWithin(0.4, 1, 0));
    public static final Constant L2_USABLE =
            GENERAL.add(of("l2_usable", NUMBER, 1, 0.05, 1, "share of l2_size that behaves as an LRU cache")
                    .fittedWithin(0.5, 1, 0));
    public static final Constant BW_CORE_PORT = GENERAL.add(of(
                    "bw_core_port",
                    BANDWIDTH,
                    Double.POSITIVE_INFINITY,
                    1e9,
                    1e18,
                    "the most that one core takes of a pooled L2 port")
            .fittedWithin(150e9, 400e9, 0));
    public static final Constant BW_CORE_MISS = GENERAL.add(of(
                    "bw_core_miss",
                    BANDWIDTH,
                    Double.POSITIVE_INFINITY,
                    1e9,
                    1e18,
                    "the most that one engine draws from HBM")
            .fittedWithin(50e9, 400e9, 0));
    public static final Constant BW_SHARED_MISS = GENERAL.add(of(
            "bw_shared_miss",
            BANDWIDTH,
            Double.POSITIVE_INFINITY,
            1e9,
            1e18,
            "what that rises to while other engines ask for the same data"));
    public static final Constant L2_LATENCY_CYCLES = GENERAL.add(of(
                    "l2_latency_cycles",
                    NUMBER,
                    0,
                    0,
                    10_000,
                    "until a transfer's data lands; the next transfer may overlap it")
            .fittedWithin(40, 800, 0));
    public static final Constant MISS_LATENCY_CYCLES =
            GENERAL.add(of("miss_latency_cycles", NUMBER, 0, 0, 10_000, "added to that when the data comes from HBM")
                    .fittedWithin(40, 800, 0));
    public static final Constant TRANSFER_CYCLES = GENERAL.add(
            of("transfer_cycles", NUMBER, 0, 0, 10_000, "the least time for which a load or store holds its pipe"));
    public static final Constant REQUEST_BYTES = GENERAL.add(of(
                    "request_bytes",
                    NUMBER,
                    1,
                    1,
                    4096,
                    "each row of a strided load is asked for in aligned requests of this size")
            .whole());
    public static final Constant PORT_ROW_BYTES =
            GENERAL.add(of("port_row_bytes", NUMBER, 0, 0, 10_000, "port time, in bytes, for each row of a load")
                    .fittedWithin(0, 600, 30));
    public static final Constant ALIASED_ROW_BYTES = GENERAL.add(
            of("aliased_row_bytes", NUMBER, 0, 0, 10_000, "more for each row whose pitch is a multiple of 32 KiB")
                    .fittedWithin(0, 1500, 100));
    public static final Constant MISS_ROW_SHARE = GENERAL.add(of(
                    "miss_row_share",
                    NUMBER,
                    0,
                    0,
                    1,
                    "share of the port time of rows that also counts against bw_core_miss")
            .fittedWithin(0, 1, 1));
    public static final Constant HBM_ROW_BYTES =
            GENERAL.add(of("hbm_row_bytes", NUMBER, 0, 0, 10_000, "HBM time, in bytes, for each row of a strided miss")
                    .fittedWithin(0, 200, 10));
    public static final Constant UNEVEN_PITCH_COST = GENERAL.add(of(
                    "uneven_pitch_cost",
                    NUMBER,
                    0,
                    0,
                    1,
                    "share of a missed row's first line that is paid again if its pitch is large and no power of two")
            .fittedWithin(0, 0.6, 0.1));
    public static final Constant REFETCH_SHARE = GENERAL.add(of(
                    "refetch_share",
                    NUMBER,
                    0,
                    0,
                    1,
                    "share of a fetch's HBM time that is paid again if a second reader misses on it")
            .fittedWithin(0, 1, 0.5));
    public static final Constant SPLIT_LINE_COST = GENERAL.add(of(
                    "split_line_cost",
                    NUMBER,
                    0,
                    0,
                    1,
                    "share of the extra 512-byte lines that a misaligned row touches and pays for")
            .fittedWithin(0, 1, 0.2));
    public static final Constant UNALIGNED_STORE_ROW_BYTES = GENERAL.add(of(
                    "unaligned_store_row_bytes",
                    NUMBER,
                    0,
                    0,
                    10_000,
                    "port time for each row that Fixpipe stores at an unaligned pitch")
            .fittedWithin(0, 3000, 200));

    /**
     * The values that a fit may try, which it sees on a logarithmic scale.
     *
     * @param shift added before the logarithm, for a constant that may be zero; values below it all count as small
     */
    public record Bounds(double min, double max, double shift) {
        /** From half a value to twice it, as far as that is allowed. */
        static Bounds around(double value, double least, double most) {
            double min = Math.max(least, value / 2);
            double max = Math.min(most, 2 * value);
            return new Bounds(min, max, 0);
        }
    }

    /** Collects the constants that one class declares. */
    static final class Group {
        private final List<Constant> members = new ArrayList<>();

        Constant add(Constant constant) {
            members.add(constant);
            return constant;
        }
    }

    /** Numbers all constants, once every class that declares some has been initialised. */
    private static final class All {
        static final List<Constant> LIST = Stream.of(
                        GENERAL, VectorConstants.GROUP, AttentionConstants.GROUP, CollectiveConstants.GROUP)
                .flatMap(group -> group.members.stream())
                .toList();

        static {
            IntStream.range(0, LIST.size()).forEach(index -> LIST.get(index).index = index);
        }

        private All() {}
    }

    private final String key;
    private final Quantity quantity;
    private final double neutral;
    private final double min;
    private final double max;
    private final String meaning;
    private boolean isWhole;
    private Optional<Bounds> bounds = Optional.empty();
    private int index;

    private Constant(String key, Quantity quantity, double neutral, double min, double max, String meaning) {
        this.key = key;
        this.quantity = quantity;
        this.neutral = neutral;
        this.min = min;
        this.max = max;
        this.meaning = meaning;
    }

    /** A value outside {@code min} to {@code max} is refused. */
    static Constant of(String key, Quantity quantity, double neutral, double min, double max, String meaning) {
        return new Constant(key, quantity, neutral, min, max, meaning);
    }

    Constant whole() {
        isWhole = true;
        return this;
    }

    /** Without this it is never fitted: it is documented, or read off one pipe's time, which a fit would blur. */
    Constant fittedWithin(double least, double most, double shift) {
        bounds = Optional.of(new Bounds(least, most, shift));
        return this;
    }

    public static List<Constant> all() {
        return All.LIST;
    }

    public double neutral() {
        return neutral;
    }

    /** Empty if it is never fitted. */
    public Optional<Bounds> bounds() {
        return bounds;
    }

    @Override
    public Bounds plausible(double value) {
        return bounds.orElse(Bounds.around(value, min, max));
    }

    /** Whether more of it makes kernels faster, as with a bandwidth or an efficiency. The others are costs. */
    public boolean speedsUp() {
        return neutral >= max || this == QUEUE_DEPTH;
    }

    @Override
    public String meaning() {
        return meaning;
    }

    @Override
    public String key() {
        return key;
    }

    @Override
    public Quantity quantity() {
        return quantity;
    }

    /** Constants are kept to six digits, so that what a result records is exactly what ran. */
    @Override
    public double read(Value value) {
        double given = isWhole ? value.asInt((int) min, (int) max) : value.as(quantity, min, max);
        if (this == REQUEST_BYTES && Integer.bitCount((int) given) != 1) {
            throw value.error("must be a power of two, such as 128");
        }
        return new BigDecimal(given).round(new MathContext(6)).doubleValue();
    }

    /** Its position in {@link #all}. */
    int index() {
        return index;
    }

    @Override
    public String toString() {
        return key;
    }
}
