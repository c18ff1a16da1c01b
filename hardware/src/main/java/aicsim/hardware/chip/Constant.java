package aicsim.hardware.chip;

import static aicsim.input.Quantity.BANDWIDTH;
import static aicsim.input.Quantity.NUMBER;

import aicsim.input.Names;
import aicsim.input.Quantity;
import aicsim.input.Value;
import java.math.BigDecimal;
import java.math.MathContext;

/** A physical effect that data sheets leave out. Each has a neutral value, which is what ideal timing uses. */
public enum Constant implements Parameter {
    LAUNCH_US(NUMBER, 0, 0, 1000, "from the start of a cube kernel to its first instruction, and back"),
    VECTOR_LAUNCH_US(NUMBER, 0, 0, 1000, "the same for a kernel on the vector cores alone"),
    MIXED_LAUNCH_US(NUMBER, 0, 0, 1000, "added to launch_us when a kernel uses cube and vector cores"),
    GROUPED_LAUNCH_US(NUMBER, 0, 0, 1000, "added to launch_us while a grouped matmul reads its list of experts"),
    QUEUE_DEPTH(NUMBER, 32, 2, 1024, "entries in a pipe's queue, sets and waits included"),
    ISSUE_CYCLES(NUMBER, 0, 0, 1000, "scalar time to issue one queue entry"),
    FLAG_CYCLES(NUMBER, 0, 0, 10_000, "from a set until the waiting pipe sees it"),
    CROSS_CORE_FLAG_CYCLES(NUMBER, 0, 0, 100_000, "the same between cores"),
    MMAD_CYCLES(NUMBER, 0, 0, 1000, "Cube time added to each MMAD"),
    MMAD_LATENCY_CYCLES(NUMBER, 0, 0, 1000, "until an MMAD's result lands in L0C; the next MMAD may overlap it"),
    ON_CHIP_LATENCY_CYCLES(NUMBER, 0, 0, 1000, "start-up of a copy inside a core; the next copy may overlap it"),
    VECTOR_CYCLES(NUMBER, 0, 0, 10_000, "Vector time added to each function call"),
    VECTOR_EFFICIENCY(NUMBER, 1, 0.05, 1, "share of the data-sheet rate that Vector sustains"),
    HBM_EFFICIENCY(NUMBER, 1, 0.05, 1, "share of bw_hbm that is sustained"),
    HBM_WRITE_EFFICIENCY(NUMBER, 1, 0.05, 1, "share of that sustained rate at which HBM takes writes"),
    L2_READ_EFFICIENCY(NUMBER, 1, 0.05, 1, "share of bw_l2, and of bw_core_port, that reads sustain"),
    L2_WRITE_EFFICIENCY(NUMBER, 1, 0.05, 1, "the same for writes"),
    L2_USABLE(NUMBER, 1, 0.05, 1, "share of l2_size that behaves as an LRU cache"),
    BW_CORE_PORT(BANDWIDTH, Double.POSITIVE_INFINITY, 1e9, 1e18, "the most that one core takes of a pooled L2 port"),
    BW_CORE_MISS(BANDWIDTH, Double.POSITIVE_INFINITY, 1e9, 1e18, "the most that one engine draws from HBM"),
    L2_LATENCY_CYCLES(NUMBER, 0, 0, 10_000, "until a transfer's data lands; the next transfer may overlap it"),
    MISS_LATENCY_CYCLES(NUMBER, 0, 0, 10_000, "added to that when the data comes from HBM"),
    TRANSFER_CYCLES(NUMBER, 0, 0, 10_000, "the least time for which a load or store holds its pipe"),
    REQUEST_BYTES(NUMBER, 1, 1, 4096, "each row of a strided load is asked for in aligned requests of this size"),
    PORT_ROW_BYTES(NUMBER, 0, 0, 10_000, "port time, in bytes, for each row of a load"),
    ALIASED_ROW_BYTES(NUMBER, 0, 0, 10_000, "more for each row whose pitch is a multiple of 32 KiB"),
    MISS_ROW_SHARE(NUMBER, 0, 0, 1, "share of the port time of rows that also counts against bw_core_miss"),
    HBM_ROW_BYTES(NUMBER, 0, 0, 10_000, "HBM time, in bytes, for each row of a strided miss"),
    SPLIT_LINE_COST(NUMBER, 0, 0, 1, "share of the extra 512-byte lines that a misaligned row touches and pays for"),
    UNALIGNED_STORE_ROW_BYTES(NUMBER, 0, 0, 10_000, "port time for each row that Fixpipe stores at an unaligned pitch");

    private final Quantity quantity;
    private final double neutral;
    private final double min;
    private final double max;
    private final String meaning;

    Constant(Quantity quantity, double neutral, double min, double max, String meaning) {
        this.quantity = quantity;
        this.neutral = neutral;
        this.min = min;
        this.max = max;
        this.meaning = meaning;
    }

    public double neutral() {
        return neutral;
    }

    @Override
    public String meaning() {
        return meaning;
    }

    @Override
    public String key() {
        return Names.of(this);
    }

    @Override
    public Quantity quantity() {
        return quantity;
    }

    /** Constants are kept to six digits, so that what a result records is exactly what ran. */
    @Override
    public double read(Value value) {
        boolean whole = this == QUEUE_DEPTH || this == REQUEST_BYTES;
        double given = whole ? value.asInt((int) min, (int) max) : value.as(quantity, min, max);
        if (this == REQUEST_BYTES && Integer.bitCount((int) given) != 1) {
            throw value.error("must be a power of two, such as 128");
        }
        return new BigDecimal(given).round(new MathContext(6)).doubleValue();
    }
}
